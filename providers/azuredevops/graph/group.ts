import { AS_JSON_PATCH, type AzureDevOps } from "../../../clients/azuredevops";
import { path } from "../../../clients/http";
import { set, string } from "../../core";
import { guid, notBlank } from "../fields";
import { sameName } from "../names";
import { azuredevops } from "../vendor";
import { GROUPS, groupsIn, projectOf, scopeDescriptorOf } from "./groups";
import { changeMembers, membersOf } from "./memberships";
import { changesTo } from "./roster";
import { storageKeyOf, type Subject } from "./subjects";

const fromDirectory = { ...notBlank, ignoreCase: true, replaceOnChange: true, serverDefault: true } as const;

/** A group of the organization or of a project, or a Microsoft Entra group that is brought into the organization. */
export const group = azuredevops.resource({
  type: "Group",
  inputs: {
    /** The name of a new group, unique in its scope. */
    displayName: string({ ...notBlank, serverDefault: true }),
    /** The id of the project that the new group belongs to. Unset, it belongs to the organization. */
    scope: string({ ...guid, replaceOnChange: true, inBody: false }),
    /** The mail address of the Entra group to bring in. */
    mail: string({ ...fromDirectory, wire: "mailAddress" }),
    /** The object id of the Entra group to bring in. */
    originId: string(fromDirectory),
    /** What the group is for. */
    description: string(),
    /** The descriptors of all its members. Leave it unset when a `GroupMembership` manages them. */
    members: set(string(notBlank), { serverDefault: true, inBody: false }),
  },
  exactlyOne: [["displayName", "mail", "originId"]],
  atMostOne: [["scope", "mail", "originId"]],
  outputs: {
    /** The name that memberships and permissions know it by. The same as `id`. */
    descriptor: string(),
    /** Its storage key, a GUID. */
    groupId: string(),
    /** The URI of its scope. */
    domain: string(),
    /** Where it comes from: `vsts` or `aad`. */
    origin: string(),
    /** Its name after that of its scope, such as `[Shop]\Readers`. */
    principalName: string(),
    /** Always `group`. */
    subjectKind: string(),
    /** Its address in the API. */
    url: string(),
  },
  identity: ["displayName", "scope", "mail", "originId"],
  importId: "{id}",
  lock: (_inputs, id) => id,

  async find({ client, inputs: { displayName, scope, mail, originId } }) {
    const matches = (other: Subject): boolean => {
      if (displayName) return other.origin === "vsts" && sameName(other.displayName, displayName);
      return mail ? sameName(other.mailAddress, mail) : sameName(other.originId, originId);
    };
    return (await groupsIn(client, scope, "scope")).find(matches)?.descriptor;
  },

  async read({ client, id }) {
    const found = await client.graph.find<Subject>(path`${GROUPS}/${id}`);
    if (!found || found.isDeleted) return undefined;
    const [members, groupId] = await Promise.all([membersOf(client, id), storageKeyOf(client, id)]);
    return members && groupId ? { ...found, scope: projectOf(found), members, groupId } : undefined;
  },

  async create({ client, inputs, body }) {
    const query = { scopeDescriptor: await scopeDescriptorOf(client, "scope", inputs.scope) };
    // An Entra group is named and nothing more, so its description follows in `complete`.
    const description = inputs.displayName && inputs.description;
    return (await client.graph.post<Subject>(GROUPS, { ...body, description }, { query })).descriptor;
  },

  async complete({ client, id, inputs: { description, members }, live }) {
    if (description && description !== live.description) await edit(client, id, { description });
    if (members) await changeMembers(client, id, changesTo(members, live.members));
  },

  async update({ client, id, inputs: { displayName, description = "", members }, live, changed }) {
    if (changed("displayName") && live.origin !== "vsts") {
      throw new Error("displayName: an Entra group takes its name from Entra. For a new group, replace this resource.");
    }
    await edit(client, id, {
      ...(changed("displayName") && displayName && { displayName }),
      ...(changed("description") && { description }),
    });
    if (members && changed("members")) await changeMembers(client, id, changesTo(members, live.members));
  },

  delete: ({ client, id }) => client.graph.delete(path`${GROUPS}/${id}`),
});

async function edit(client: AzureDevOps, id: string, values: Record<string, string>): Promise<void> {
  const operations = Object.entries(values).map(([name, value]) => ({ op: "replace", path: `/${name}`, value }));
  if (operations.length > 0) await client.graph.patch(path`${GROUPS}/${id}`, operations, AS_JSON_PATCH);
}
