import type { AzureDevOps } from "../../../clients/azuredevops";
import { ACCOUNT, type Listing } from "../../core";
import { callerDescriptor } from "../core/connectionData";
import { sameName } from "../names";
import { defaultTeamId, everyTeam } from "../teams/listing";
import { within, type Inside } from "../within";
import {
  ADMINISTRATOR_GROUPS,
  DEFAULT_ADMINISTRATORS,
  KEPT_BY_THE_SERVICE,
  hasBuiltInName,
  isBuiltInGroup,
  isServiceIdentity,
  isWellKnown,
} from "./builtIn";
import { groupsIn } from "./groups";
import type { Subject } from "./subjects";

type Lister = Pick<Inside, "client" | "once">;

const everyGroup = ({ client, once }: Lister, projectId: string | undefined): Promise<Subject[]> =>
  once(`groups of ${projectId ?? ACCOUNT}`, () => groupsIn(client, projectId));

export const groupListing: Listing<AzureDevOps> = {
  within: [ACCOUNT, "Project"],
  async run(context) {
    const projectId = context.parent?.id;
    const [groups, teams] = await Promise.all([
      everyGroup(context, projectId),
      projectId ? everyTeam(context, projectId) : [],
    ]);
    // Unconfirmed: the graph lists a team as a group, whose `originId` is the team's id. `Team` stands for it.
    const teamIds = new Set(teams.map(({ id }) => id.toLowerCase()));
    return groups
      .filter(({ originId = "" }) => !teamIds.has(originId.toLowerCase()))
      .map((group) => ({ id: group.descriptor, name: group.displayName, builtIn: isBuiltInGroup(group) }));
  },
};

/** Any other group is adopted with its members. A built-in one is only referred to, so its members come out apart. */
export const ofBuiltInGroups = within<Subject & { scope?: string; members?: string[] }>("Group", async (context) => {
  const { id, state } = context.parent;
  const { scope, displayName = "", members = [] } = state;
  if (members.length === 0 || !hasBuiltInName(state) || KEPT_BY_THE_SERVICE.test(displayName)) return [];
  const isSeeded = await seededIn(context, scope);
  const added = members.filter((one) => !isSeeded(one)).sort();
  const leftOut = ADMINISTRATOR_GROUPS.includes(displayName) ? DEFAULT_ADMINISTRATORS : undefined;
  return added.length > 0 ? [{ id, at: { members: added }, name: `${displayName} members`, leftOut }] : [];
});

/** The API does not say who made a membership, so one between two of the service's own is taken for the service's. */
async function seededIn(context: Inside<unknown>, projectId?: string): Promise<(member: string) => boolean> {
  const [caller, groups, teamId] = await Promise.all([
    callerDescriptor(context),
    everyGroup(context, projectId),
    projectId && defaultTeamId(context, projectId),
  ]);
  const seeded = groups.filter((group) => isBuiltInGroup(group) || (!!teamId && sameName(group.originId, teamId)));
  const descriptors = new Set([caller, ...seeded.map(({ descriptor }) => descriptor)]);
  // A build service is in none of a project's groups until someone puts it there.
  return (member) => descriptors.has(member) || isWellKnown(member) || (!projectId && isServiceIdentity(member));
}
