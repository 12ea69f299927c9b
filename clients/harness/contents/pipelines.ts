// What Harness deletes together with a pipeline.
// https://github.com/vigneswara-propelo/harness-core/blob/1dcec145c5/pipeline-service/service/src/main/java/io/harness/pms/event/entitycrud/PipelineEntityCRUDStreamListener.java#L183
import { path } from "../../http";
import type { HarnessClient } from "../client";
import { scopePath, scopeQuery, type Address } from "../collection";
import { BY_PAGE, classicList, expectList, v1List } from "../listing";
import { triggers } from "../yamlEntities";
import { describeAll, type Item } from "./lists";

export const listInputSets = ({ v1 }: HarnessClient, pipeline: Address): Promise<Item[]> =>
  v1List(v1, path`${scopePath(pipeline)}/input-sets`, { pipeline: pipeline.identifier });

export const listTriggers = ({ classic }: HarnessClient, pipeline: Address): Promise<Item[]> =>
  classicList(classic, triggers.base, BY_PAGE, { ...scopeQuery(pipeline), targetIdentifier: pipeline.identifier });

export const pipelineContents = (client: HarnessClient, pipeline: Address): Promise<string[]> =>
  describeAll({ "input set": () => listInputSets(client, pipeline), trigger: () => listTriggers(client, pipeline) });

export async function hasRun({ classic }: HarnessClient, pipeline: Address): Promise<boolean> {
  const query = { ...scopeQuery(pipeline), pipelineIdentifier: pipeline.identifier, page: 0, size: 1 };
  const { data } = await classic.post<{ data?: { content?: unknown[] } }>(
    path`/pipeline/api/pipelines/execution/summary`,
    undefined,
    { query, readsOnly: true },
  );
  return expectList(data?.content, "executions").length > 0;
}
