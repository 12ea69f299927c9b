import type { AzureDevOps } from "../../../clients/azuredevops";
import { path } from "../../../clients/http";
import { STABLE, omit, set, string } from "../../core";
import { guid, notBlank } from "../fields";
import { sameName } from "../names";
import type { Look } from "../sharedListings";
import { azuredevops } from "../vendor";
import { KEPT_BY_THE_SERVICE } from "./builtIn";
import { isNotBroughtIn } from "./entraGroups";
import { GROUPS, editGroup, groupListings, groupsIn, projectOf, readGroup, scopeDescriptorOf } from "./groups";
import { searchGroups } from "./groupSearch";
import { groupListing } from "./listing";
import { changeMembers, memberKeys, membersOf, parentsOf } from "./memberships";
import { changesTo, person } from "./roster";
import { existsUnder, storageKeyOf, type Subject } from "./subjects";

type Telling = Pick<Look<Subject>, "matches" | "search" | "isAbsent">;

const fromDirectory = { ...notBlank, ...STABLE, ignoreCase: true, replaceOnChange: true, serverDefault: true } as const;

/** A group of the organization or of a project, or a Microsoft Entra group that is brought into the organization. */
export const group = azuredevops.resource({
  type: "Group",
  inputs: {
    /** The name of a new group, unique in its scope. */
    displayName: string({ ...notBlank, serverDefault: true, ...STABLE }),
    /** The id of the project that the new group belongs to. Unset, it belongs to the organization. */
    scope: string({ ...guid, replaceOnChange: true, inBody: false, references: "Project" }),
    /** The mail address of the Entra group to bring in. */
    mail: string({ ...fromDirectory, wire: "mailAddress" }),
    /** The object id of the Entra group to bring in. */
    originId: string(fromDirectory),
    /** What the group is for. */
    description: string(),
    /** The descriptors of all its members. Leave it unset when a `GroupMembership` manages them. */
    members: set(person, { serverDefault: true, inBody: false, ...STABLE }),
  },
  exactlyOne: [["displayName", "mail", "originId"]],
  atMostOne: [["scope", "mail", "originId"]],
  outputs: {
    /** The name that memberships and permissions know it by. The same as `id`. */
    descriptor: string(STABLE),
    /** Its storage key, a GUID. */
    groupId: string(STABLE),
    /** The URI of its scope. */
    domain: string(STABLE),
    /** Where it comes from: `vsts` or `aad`. */
    origin: string(STABLE),
    /** Its name after that of its scope, such as `[Shop]\Readers`. */
    principalName: string({ changesWith: ["displayName"] }),
    /** Always `group`. */
    subjectKind: string(STABLE),
    /** Its address in the API. */
    url: string(STABLE),
  },
  identity: ["displayName", "scope", "mail", "originId"],
  importId: "{id}",
  listing: groupListing,
  // An Entra group's name and members are Entra's.
  deriveInputs: (derived, { origin, originId, scope }) =>
    origin === "vsts"
      ? { ...omit(derived, "mail", "originId"), scope }
      : { ...omit(derived, "displayName", "mail", "members"), originId },
  lock: (_inputs, id) => id,
  holds: "the members, memberships and permissions that others gave it",
  contents: async ({ client, id, state }) => (state.origin === "vsts" ? [] : membershipsOf(client, id)),
  claims: ({ members = [] }, id) => (id ? members.map(memberKeys(id)) : []),
  // An Entra group takes its name from Entra, so another name means another group.
  judge: async ({ state, changed }) =>
    changed.includes("displayName") && state.origin && state.origin !== "vsts" ? { replaces: ["displayName"] } : {},

  async find(context) {
    const { client, inputs } = context;
    const { displayName, scope, mail, originId } = inputs;
    const own = (name: string): Telling => ({
      matches: (other) => other.origin === "vsts" && sameName(other.displayName, name),
      search: () => searchGroups(client, scope, name),
    });
    const fromEntra: Telling = {
      matches: (other) => (mail ? sameName(other.mailAddress, mail) : sameName(other.originId, originId)),
      isAbsent: (known) => isNotBroughtIn(client, inputs, known),
    };
    const [found] = await groupListings.find(context, {
      project: scope,
      list: () => groupsIn(client, scope, "scope"),
      read: (descriptor) => readGroup(client, descriptor),
      ...(displayName ? own(displayName) : fromEntra),
    });
    return found;
  },

  async read({ client, id }) {
    const found = await readGroup(client, id);
    if (!found) return undefined;
    const [members, groupId] = await Promise.all([membersOf(client, id), storageKeyOf(client, id)]);
    return members && groupId ? { ...found, scope: projectOf(found), members, groupId } : undefined;
  },

  async create(context) {
    const { client, inputs, body } = context;
    const query = { scopeDescriptor: await scopeDescriptorOf(client, "scope", inputs.scope) };
    // An Entra group is named and nothing more, so its description follows in `complete`.
    const description = inputs.displayName && inputs.description;
    const made = await groupListings.create(context, inputs.scope, () =>
      client.graph.post<Subject>(GROUPS, { ...body, description }, { query }),
    );
    // The directory may take an address for an alias, and the answer is then a group that `find` could not recognize.
    if (inputs.mail && !sameName(made.mailAddress, inputs.mail)) vetAlias(made, groupListings.listedBefore(context));
    return made.descriptor;
  },

  async complete({ client, id, inputs: { description, members }, live }) {
    if (description && description !== live.description) await editGroup(client, id, { description });
    if (members) await changeMembers(client, id, changesTo(members, live.members));
  },

  async update(context) {
    const { client, id, inputs, live, changed } = context;
    const { displayName, description = "", members } = inputs;
    const edits = {
      ...(changed("displayName") && displayName && { displayName }),
      ...(changed("description") && { description }),
    };
    await groupListings.change(context, live.scope, { ...live, ...edits }, () => editGroup(client, id, edits));
    if (members && changed("members")) await changeMembers(client, id, changesTo(members, live.members));
  },

  delete(context) {
    const { client, id, state } = context;
    return groupListings.change(context, state.scope, undefined, () => client.graph.delete(path`${GROUPS}/${id}`));
  },
});

/** Throws unless the listing from just before the create shows that the group was not in the organization. */
function vetAlias({ descriptor, mailAddress }: Subject, before: readonly Subject[] | undefined): void {
  if (before?.some((one) => one.descriptor === descriptor)) throw existsUnder("mail", mailAddress, descriptor);
  if (before) return;
  throw new Error(
    `mail: it is an alias of ${mailAddress}, with id ${descriptor}, which is in the organization now and may have been ` +
      `before, so it was not taken over. Declare it by that address with the options { import: ${JSON.stringify(descriptor)}, retainOnDelete: true }.`,
  );
}

/**
 * The delete takes a group out of its parents. The organization shares an Entra group, so others may have put it there.
 * https://github.com/MicrosoftDocs/vsts-rest-api-specs/blob/adb28786/specification/graph/7.1/graph.json#L291
 */
async function membershipsOf(client: AzureDevOps, descriptor: string): Promise<string[]> {
  const read = (parent: string): Promise<Subject | undefined> => client.graph.find(path`${GROUPS}/${parent}`);
  const parents = await Promise.all((await parentsOf(client, descriptor)).map(read));
  // Entra keeps a membership of another Entra group, so the delete does not lose that.
  return parents.flatMap((parent) =>
    parent?.origin === "vsts" && !KEPT_BY_THE_SERVICE.test(parent.displayName ?? "")
      ? `its membership of ${parent.principalName}`
      : [],
  );
}
