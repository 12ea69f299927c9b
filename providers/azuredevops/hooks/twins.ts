import type { AzureDevOps } from "../../../clients/azuredevops";
import { path } from "../../../clients/http";
import { pick } from "../../core";
import { sameName } from "../names";

export type Settings = Record<string, string | undefined>;

export interface Subscription {
  id: string;
  publisherId: string;
  consumerId: string;
  consumerActionId: string;
  eventType: string;
  publisherInputs: Settings;
  consumerInputs: Settings;
}

export const SUBSCRIPTIONS = path`/_apis/hooks/subscriptions`;

const QUERY = { readsOnly: true, holding: "results" };

/** The publisher's inputs that best tell hooks apart, the narrowest first. */
const SOURCES = ["repository", "pipelineId", "definitionName", "areaPath", "projectId"];

/** The hooks with the same event, filters and destination. `destination` names consumer inputs, the narrowest last. */
export async function twinsOf(
  client: AzureDevOps,
  wanted: Omit<Subscription, "id">,
  destination: readonly string[],
): Promise<Subscription[]> {
  const query = {
    ...pick(wanted, "publisherId", "consumerId", "consumerActionId", "eventType"),
    publisherInputFilters: filterByFirst(SOURCES, wanted.publisherInputs),
    consumerInputFilters: filterByFirst([...destination].reverse(), wanted.consumerInputs),
  };
  const { results } = await client.hooks.post<{ results: Subscription[] }>(
    path`/_apis/hooks/subscriptionsquery`,
    query,
    QUERY,
  );
  return results.filter(
    ({ publisherInputs, consumerInputs }) =>
      destination.every((name) => consumerInputs[name] === wanted.consumerInputs[name]) &&
      sameFilters(publisherInputs, wanted.publisherInputs),
  );
}

/**
 * One condition only: the reference says that several are alternatives, so each would widen the answer.
 * https://github.com/MicrosoftDocs/vsts-rest-api-specs/blob/adb28786/specification/hooks/7.1/serviceHooks.json#L1876
 */
function filterByFirst(names: readonly string[], inputs: Settings): object[] | undefined {
  const inputId = names.find((name) => inputs[name]);
  if (!inputId) return undefined;
  return [{ conditions: [{ inputId, operator: "equals", inputValue: inputs[inputId], caseSensitive: false }] }];
}

function sameFilters(a: Settings, b: Settings): boolean {
  // The server adds an id of its own to the filters: https://github.com/microsoft/terraform-provider-azuredevops/blob/5152042c/azuredevops/internal/service/servicehook/pipelines_publisher.go#L133
  const names = Object.keys({ ...a, ...b }).filter((name) => name !== "tfsSubscriptionId");
  return names.every((name) => sameName(a[name] ?? "", b[name] ?? ""));
}
