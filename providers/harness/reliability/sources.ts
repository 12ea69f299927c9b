// Where a monitored service gets its health and its changes from, and what it depends on.
import { boolean, getOwn, object, set, string } from "../../core";
import { alwaysWithSpec, spec } from "./specs";

const source = {
  /** Unique among the monitored service's sources of its kind. */
  identifier: string({ required: true, minLength: 1 }),
  /** The name that Harness displays. */
  name: string({ required: true }),
};

export const healthSources = set(
  object({
    ...source,
    /** The monitoring tool, such as `Prometheus`, `DatadogMetrics` or `ElasticSearch`. */
    type: string({ required: true }),
    /** The form of `spec`: `v2` for the types that have `queryDefinitions`. */
    version: string(),
    /** Its connector and queries, as JSON. */
    spec: spec({ required: true }),
  }),
  { key: "identifier", wire: "sources.healthSources", cleared: [] },
);

export const changeSources = set(
  object(
    {
      ...source,
      /** Where the changes come from, such as `PagerDuty`, `K8sCluster` or `CustomDeploy`. */
      type: string({ required: true }),
      /** The kind of change, such as `Deployment`, `Infrastructure`, `Alert` or `FeatureFlag`. */
      category: string({ required: true }),
      /** Whether its changes are recorded. */
      enabled: boolean(),
      /** Its settings, as JSON. */
      spec: spec(),
    },
    alwaysWithSpec,
  ),
  { key: "identifier", wire: "sources.changeSources", cleared: [] },
);

const KUBERNETES = "KUBERNETES";

export const dependencies = set(
  object(
    {
      /** The identifier of another monitored service in the project. */
      monitoredServiceIdentifier: string({ required: true, references: "platform.MonitoredService" }),
      /** The kind of `dependencyMetadata`. */
      type: string({ required: true, oneOf: [KUBERNETES] }),
      /** The `namespace` and `workload` that it runs as, as JSON. */
      dependencyMetadata: spec(),
    },
    {
      // Harness may hold a dependency with neither type nor metadata, which a program cannot say. It is left so.
      decode: (item) => ({ ...(item as object), type: getOwn(item, "type") ?? KUBERNETES }),
      encode(item, live) {
        if (getOwn(item, "dependencyMetadata")) return item;
        return live && !getOwn(live, "type") ? live : { ...(item as object), dependencyMetadata: {} };
      },
    },
  ),
  { key: "monitoredServiceIdentifier", cleared: [] },
);
