import type { AzureDevOps } from "../../../clients/azuredevops";
import { ignoreErrors, path } from "../../../clients/http";
import { ACCOUNT, STABLE, omit, string } from "../../core";
import { GROUPS, editGroup, groupsIn } from "../graph/groups";
import { membersOf } from "../graph/memberships";
import type { Subject } from "../graph/subjects";
import { sameName } from "../names";
import { azuredevops } from "../vendor";
import { licenseFields, naming, originGoesWithId, setAccessLevel } from "./entitlement";
import { requireSuccess, type Outcome } from "./outcome";

const RULES = path`/_apis/groupentitlements`;

interface Rule {
  id: string;
  group: Subject;
}

/** Whether it is of the kind that `displayName` makes: neither a directory's nor a project's. */
const belongsToOrganization = ({ origin, domain }: Subject): boolean =>
  origin === "vsts" && !domain?.startsWith("vstfs:///Classification/TeamProject/");

/** A rule that gives the members of a group a license. Deleting it also deletes a group that `displayName` made. */
export const groupEntitlement = azuredevops.resource({
  type: "GroupEntitlement",
  inputs: {
    /** The name of a group to make in the organization. */
    displayName: string({ ...naming, wire: "group.displayName" }),
    /** The id of an existing group in the directory that `origin` names. */
    originId: string({
      ...naming,
      wire: "group.originId",
      references: [{ type: "Group", output: "originId" }, "Team"],
    }),
    /** The directory that `originId` is from, such as `aad`. */
    origin: string({ ...naming, wire: "group.origin" }),
    ...licenseFields("licenseRule"),
  },
  outputs: {
    /** The group's descriptor, by which memberships and permissions name it. */
    descriptor: string({ readFrom: "group.descriptor", ...STABLE }),
    /** The group's name, after its scope. */
    principalName: string({ readFrom: "group.principalName", changesWith: ["displayName"] }),
  },
  exactlyOne: [["displayName", "originId"]],
  validate: originGoesWithId,
  identity: ["displayName", "originId"],
  importId: "{id}",
  listing: {
    within: [ACCOUNT],
    run: async ({ client }) =>
      (await client.entitlements.list<Rule>(RULES))
        .filter(({ group }) => !group.isDeleted)
        .map(({ id, group }) => ({ id, name: `${group.displayName} license` })),
  },
  // With `displayName`, the rule would own the group, which a `Group` stands for.
  deriveInputs: (derived, { originId }) => ({ ...omit(derived, "displayName"), originId }),

  async holds({ client, id, declared }) {
    if (!declared.displayName) return false;
    const group = (await readRule(client, id))?.group;
    const members = group && belongsToOrganization(group) ? await membersOf(client, group.descriptor) : undefined;
    return !!members?.length && "its group, which has members";
  },

  // A group of the organization can be renamed.
  judge: async ({ state, inputs }) =>
    state.origin === "vsts" && inputs.displayName ? { inPlace: ["displayName"] } : {},

  async find({ client, inputs: { displayName, originId } }) {
    const isWanted = (group: Subject): boolean =>
      originId
        ? sameName(group.originId, originId)
        : belongsToOrganization(group) && sameName(group.displayName, displayName);
    const rules = await client.entitlements.list<Rule>(RULES);
    return rules.find(({ group }) => !group.isDeleted && isWanted(group))?.id;
  },

  read: ({ client, id }) => readRule(client, id),

  async create({ client, inputs: { displayName }, body }) {
    // If a group has this name already, the rule would attach to it, and deleting the rule would delete that group.
    // https://github.com/microsoft/terraform-provider-azuredevops/blob/5152042c/azuredevops/internal/service/memberentitlementmanagement/resource_group_entitlement.go#L237
    const isTaken = (group: Subject): boolean =>
      belongsToOrganization(group) && sameName(group.displayName, displayName);
    if (displayName && (await groupsIn(client)).some(isTaken)) {
      throw new Error('displayName: a group has this name. Give its originId instead, with origin "vsts".');
    }
    const reply = await client.entitlements.post<Outcome>(RULES, {
      ...body,
      group: { ...(body.group as object), subjectKind: "group" },
    });
    requireSuccess(reply);
    return reply.results?.[0]?.result?.id as string;
  },

  async update({ client, id, inputs, prior, live, body, changed }) {
    if (inputs.displayName && changed("displayName")) {
      if (!prior.displayName) {
        throw new Error("displayName: the rule did not make its group, and does not rename it. Replace this resource.");
      }
      await editGroup(client, live.group.descriptor, { displayName: inputs.displayName });
    }
    if (changed("accountLicenseType", "licensingSource")) {
      await setAccessLevel(client, path`${RULES}/${id}`, body.licenseRule);
    }
  },

  async delete({ client, id, state, declared }) {
    // State lacks the descriptor when the creation failed half way.
    const descriptor = state.descriptor || (await readRule(client, id))?.group.descriptor;
    requireSuccess(await ignoreErrors("notFound", client.entitlements.delete<Outcome>(path`${RULES}/${id}`)));
    if (!descriptor || !declared.displayName) return;
    const groupPath = path`${GROUPS}/${descriptor}`;
    const group = await client.graph.get<Subject>(groupPath);
    if (belongsToOrganization(group) && !group.isDeleted) await client.graph.delete(groupPath);
  },
});

async function readRule(client: AzureDevOps, id: string): Promise<Rule | undefined> {
  const rule = await client.entitlements.findOrNull<Rule>(path`${RULES}/${id}`);
  return rule?.group.isDeleted ? undefined : rule;
}
