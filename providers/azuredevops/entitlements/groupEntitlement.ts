import { ignoreErrors, path } from "../../../clients/http";
import { ACCOUNT, STABLE, omit, string } from "../../core";
import { GROUPS, editGroup, groupListings, lookAtGroups } from "../graph/groups";
import { membersOf } from "../graph/memberships";
import type { Subject } from "../graph/subjects";
import { sameName } from "../names";
import { SharedListings } from "../sharedListings";
import { azuredevops } from "../vendor";
import { licenseFields, naming, originGoesWithId, setAccessLevel } from "./entitlement";
import { RULES, belongsToOrganization, hasNoGroup, hasNoRule, isNamed, readRule, type Rule } from "./groupRules";
import { requireSuccess, type Outcome } from "./outcome";

const ruleListings = new SharedListings<Rule>({ noun: "group rule", idOf: ({ id }) => id });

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

  find(context) {
    const { client, inputs } = context;
    const { displayName, originId } = inputs;
    const isWanted = (group: Subject): boolean =>
      originId ? sameName(group.originId, originId) : isNamed(group, displayName);
    return ruleListings.find(context, {
      parent: undefined,
      list: () => client.entitlements.list<Rule>(RULES),
      read: (id) => readRule(client, id),
      matches: ({ group }) => !group.isDeleted && isWanted(group),
      isAbsent: (known) => hasNoRule(client, inputs, known),
    });
  },

  read: ({ client, id }) => readRule(client, id),

  async create(context) {
    const { client, inputs, body } = context;
    const { displayName } = inputs;
    // If a group has this name already, the rule would attach to it, and deleting the rule would delete that group.
    // https://github.com/microsoft/terraform-provider-azuredevops/blob/5152042c/azuredevops/internal/service/memberentitlementmanagement/resource_group_entitlement.go#L237
    const namesakes = async (name: string): Promise<Subject[]> =>
      groupListings.existing(context, {
        ...lookAtGroups(client),
        matches: (group) => isNamed(group, name),
        isAbsent: (known) => hasNoGroup(client, name, known),
      });
    if (displayName && (await namesakes(displayName)).length > 0) {
      throw new Error('displayName: a group has this name. Give its originId instead, with origin "vsts".');
    }
    const made = await ruleListings.create(context, undefined, async () => {
      const group = { ...(body.group as object), subjectKind: "group" };
      const reply = await client.entitlements.post<Outcome>(RULES, { ...body, group });
      requireSuccess(reply);
      return { group: body.group as Subject, ...(reply.results?.[0]?.result as Pick<Rule, "id">) };
    });
    return made.id;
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

  async delete(context) {
    const { client, id, state, declared } = context;
    // State lacks the descriptor when the creation failed half way.
    const descriptor = state.descriptor || (await readRule(client, id))?.group.descriptor;
    await ruleListings.change(context, undefined, undefined, async () =>
      requireSuccess(await ignoreErrors("notFound", client.entitlements.delete<Outcome>(path`${RULES}/${id}`))),
    );
    if (!descriptor || !declared.displayName) return;
    const groupPath = path`${GROUPS}/${descriptor}`;
    const group = await client.graph.get<Subject>(groupPath);
    if (!belongsToOrganization(group) || group.isDeleted) return;
    await groupListings.change({ ...context, id: descriptor }, undefined, undefined, () =>
      client.graph.delete(groupPath),
    );
  },
});
