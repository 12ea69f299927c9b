// The API lists checks by what they protect. Each goes to its kind, and one kind reports those that have none.
import { unlessUnsupported, type AzureDevOps } from "../../../clients/azuredevops";
import { path } from "../../../clients/http";
import type { Listed, Listing } from "../../core";
import { inBatches } from "../batches";
import { listInProject, type ListedProject } from "../pipelines/listInProject";
import { protectedResources } from "../pipelines/protectedResources";
import { checksOn, EXPANDED, kindName, type Configuration } from "./configurations";

/** The API names no limit. */
const TARGETS_PER_REQUEST = 100;

type Test = (check: Configuration) => boolean;

/** Each kind adds itself as it is declared. */
const kinds: Test[] = [];

const checksOf = (project: ListedProject): Promise<Configuration[]> =>
  project.once(`checks of ${project.projectId}`, async () => {
    const route = path`/${project.projectId}/_apis/pipelines/checks/queryconfigurations`;
    const options = { query: EXPANDED, readsOnly: true, holding: "value" };
    return inBatches(await protectedResources(project), TARGETS_PER_REQUEST, async (targets) => {
      const asking = project.client.checks.post<{ value: Configuration[] }>(route, targets, options);
      const reply = await unlessUnsupported(asking);
      if (reply) return reply.value;
      // Unconfirmed: Server 2019.1 has checks, but not this query.
      return (await Promise.all(targets.map((target) => checksOn(project.client, project.projectId, target)))).flat();
    });
  });

/** A kind's listing. `noun` follows the name of what a check protects, to name the check. */
export function registerKind(isOfThisKind: Test, noun: string, reportsOthers: boolean): Listing<AzureDevOps> {
  kinds.push(isOfThisKind);
  return listInProject(async (project) =>
    (await checksOf(project)).flatMap((check): Listed[] => {
      const [id, target] = [String(check.id), check.resource?.name ?? check.resource?.type];
      if (isOfThisKind(check)) return [{ id, name: `${target} ${noun}` }];
      if (!reportsOthers || kinds.some((isOfKind) => isOfKind(check))) return [];
      return [
        { id, name: `on ${target}`, unsupported: `No resource stands for a check of the kind ${kindName(check)}.` },
      ];
    }),
  );
}
