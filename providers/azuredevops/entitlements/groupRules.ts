// To add a rule twice is no error, and changes its license, so a create must know that there is none. The listing has no
// filter. No text promises that a narrow read finds what it shows, so each is first tried on something that it does show.
import type { AzureDevOps } from "../../../clients/azuredevops";
import { path } from "../../../clients/http";
import { memoPerClient } from "../../../operation";
import { isGuid } from "../fields";
import { descriptorFor } from "../graph/entraGroups";
import { searchGroups } from "../graph/groupSearch";
import { descriptorOf, storageKeyOf, type Subject } from "../graph/subjects";
import { sameName } from "../names";
import { narrowly } from "../narrowly";

export const RULES = path`/_apis/groupentitlements`;

export interface Rule {
  id: string;
  group: Subject;
}

type GroupReference = Pick<Subject, "displayName" | "origin" | "originId">;

/** Whether it is of the kind that `displayName` makes: neither a directory's nor a project's. */
export const belongsToOrganization = ({ origin, domain }: Subject): boolean =>
  origin === "vsts" && !domain?.startsWith("vstfs:///Classification/TeamProject/");

export const isNamed = (group: Subject, name: string | undefined): boolean =>
  belongsToOrganization(group) && sameName(group.displayName, name);

export async function readRule(client: AzureDevOps, id: string): Promise<Rule | undefined> {
  const rule = await client.entitlements.findOrNull<Rule>(path`${RULES}/${id}`);
  return rule?.group.isDeleted ? undefined : rule;
}

const findsSample = memoPerClient<boolean>();

/** Whether narrow reads show for certain that the group has no rule. */
export async function hasNoRule(client: AzureDevOps, wanted: GroupReference, known: readonly Rule[]): Promise<boolean> {
  const { displayName, origin, originId } = wanted;
  if (!originId)
    return hasNoGroup(
      client,
      displayName ?? "",
      known.map(({ group }) => group),
    );
  const sample = known.find(({ group }) => !group.isDeleted && sameName(group.origin, origin));
  if (!sample || !isGuid(originId)) return false;
  const works = async (): Promise<boolean> => (await ruleOf(client, sample.group))?.id === sample.id;
  return !!(await narrowly(
    async () => (await findsSample(client).get(`rule ${sample.id}`, works)) && !(await ruleOf(client, wanted)),
  ));
}

/** Whether a search shows for certain that no group of the organization has this name. */
export async function hasNoGroup(client: AzureDevOps, name: string, known: readonly Subject[]): Promise<boolean> {
  const isFound = async (text = ""): Promise<boolean | undefined> =>
    (await searchGroups(client, undefined, text))?.some((group) => isNamed(group, text));
  const sample = known.find((group) => !group.isDeleted && belongsToOrganization(group));
  if (!sample) return false;
  const works = async (): Promise<boolean> => !!(await isFound(sample.displayName));
  return (await findsSample(client).get(`group ${sample.descriptor}`, works)) && (await isFound(name)) === false;
}

/** A rule is read by its group's id: https://learn.microsoft.com/rest/api/azure/devops/memberentitlementmanagement/group-entitlements/get */
async function ruleOf(client: AzureDevOps, { origin, originId = "" }: GroupReference): Promise<Rule | undefined> {
  if (!isGuid(originId)) return undefined;
  const descriptor = sameName(origin, "aad") ? descriptorFor(originId) : await descriptorOf(client, originId);
  const id = descriptor && (await storageKeyOf(client, descriptor));
  return id ? readRule(client, id) : undefined;
}
