import type { Entity } from "../../../clients/harness";
import { childrenOf } from "../../../clients/harness/gitops";
import { precaution } from "../../../operation";
import {
  STABLE,
  asObject,
  boolean,
  canonical,
  diff,
  fromWire,
  hasUnknown,
  list,
  map,
  omit,
  getOwn,
  pick,
  string,
  type Objection,
  type ValuesOf,
} from "../../core";
import { block } from "../shared/block";
import { inEveryScope } from "../shared/listing";
import { lookupOf } from "../shared/lookup";
import { expectOwnAccount } from "../shared/scope";
import { tags } from "../shared/tags";
import { SECRET } from "../shared/targets";
import { agentChild, readChild, without, type ChildOptions } from "./child";
import { clusterFields } from "./clusterFields";
import { childAddress, NEXT_WRITE, THE_DELETE, upsertField, withoutAccount } from "./fields";
import { erasing, undeclared, markingOnly } from "./hiddenCredentials";
import { agentChildrenIn } from "./listing";

const inputs = {
  ...childAddress,
  /** Whether to delete it even while applications deploy to it. */
  forceDelete: boolean({ local: THE_DELETE }),
  /** Whether to update it even while applications deploy to it. */
  forceUpdate: boolean({ local: NEXT_WRITE }),
  /** The cluster, and what Harness keeps beside it. */
  requests: block(
    {
      ...upsertField,
      /** The cluster, as Argo CD has it. */
      clusters: block(clusterFields, { wire: "cluster" }),
      /** Labels in Harness, each `key:value` or a bare `key`. */
      tags: tags({ within: (given) => ["requests", 0, "tags"].reduce(getOwn, given) }),
      /** Credentials as expressions that name Harness secrets, by field: `bearerToken`, `keyData` and so on. */
      secretExpressions: map(string({ references: SECRET }), { cleared: {} }),
      /** Fields to write in every update, besides those that changed. */
      updatedFields: list(string(), { local: NEXT_WRITE }),
    },
    { wire: "request", ...STABLE },
  ),
};

const schema = asObject(inputs);

/** The keys of a reply that hold a stand-in. */
const HIDDEN = ["password", "bearerToken"];
const HIDDEN_IN_TLS = ["certData", "keyData"];

type Cluster = Partial<ValuesOf<typeof inputs>>;

const clusterOf = ({ requests }: Cluster): Partial<ValuesOf<typeof clusterFields>> | undefined =>
  requests?.[0]?.clusters?.[0];

function mustBeWhole(inputs: Cluster): Objection {
  const cluster = clusterOf(inputs);
  if (!cluster) return { path: "requests[0].clusters", reason: "is required" };
  return (
    !!cluster.project &&
    !inputs.projectId && { path: "projectId", reason: "is required for a cluster in an Argo CD project" }
  );
}

const configChanges = (before: Cluster, after: Cluster): { kind: string; path: string }[] =>
  diff(pick(clusterFields, "configs"), clusterOf(before) ?? {}, clusterOf(after) ?? {}).changes;

const writesConfig = (state: Cluster, inputs: Cluster): boolean =>
  configChanges(state, inputs).length > 0 || !!inputs.requests?.[0]?.updatedFields?.includes("config");

/**
 * Argo CD writes only the fields that an update names, so credentials stay as they are unless `configs` changed. As in
 * the preview, it has not when a field only gains or loses an empty value, or is declared as Harness already has it.
 * https://github.com/argoproj/argo-cd/blob/37ee0097cf/server/cluster/cluster.go#L314
 */
function changedFields(prior: Cluster, inputs: Cluster, live: Cluster): string[] {
  const [before, after] = [prior, inputs].map((one) => {
    const { tags, secretExpressions } = one.requests?.[0] ?? {};
    return { ...omit(clusterOf(one) ?? {}, "configs"), tags, secretExpressions };
  });
  const names = Object.keys({ ...before, ...after });
  const lacking = configChanges(live, inputs).filter(({ kind }) => kind !== "delete");
  const isConfigChanged = configChanges(prior, inputs).some(
    ({ kind, path }) => kind !== "add" || lacking.some((one) => one.path.startsWith(path) || path.startsWith(one.path)),
  );
  return names
    .flatMap((name) => (canonical(getOwn(before, name)) === canonical(getOwn(after, name)) ? [] : name))
    .concat(isConfigChanged ? "config" : []);
}

type Config = ValuesOf<typeof clusterFields>["configs"][number];

/** No read shows a credential, so the other settings tell which ones the cluster may have. */
function markingCredentials(config: Config): Config {
  const { username, roleARN, awsClusterName, execProviderConfigs, clusterConnectionType } = config;
  const signsInOtherwise =
    !!(username || roleARN || awsClusterName || execProviderConfigs) || clusterConnectionType === "IN_CLUSTER";
  return {
    ...markingOnly(config, username ? ["password"] : signsInOtherwise ? [] : ["bearerToken"]),
    tlsClientConfigs: config.tlsClientConfigs?.map((tls) => markingOnly(tls, signsInOtherwise ? [] : HIDDEN_IN_TLS)),
  };
}

const options: ChildOptions<ValuesOf<typeof inputs>> = {
  kind: "clusters",
  holder: "cluster",
  idOf: ({ identifier }) => identifier,
  argoKey: (inputs) => clusterOf(inputs)?.server,
  upserts: ({ requests }) => requests?.[0]?.upsert,
  deleteQuery: (state) => ({ "query.server": clusterOf(state)?.server, forceDelete: state.forceDelete }),
};

/** A Kubernetes cluster that an agent deploys to. Deleting it leaves what runs there. */
export const gitOpsCluster = agentChild(options, {
  type: "platform.GitOpsCluster",
  inputs,
  validate: mustBeWhole,
  listing: inEveryScope((where) => agentChildrenIn(where, "clusters")),
  deriveInputs: (derived) => ({
    ...withoutAccount(derived),
    requests: derived.requests?.map((request) => ({
      ...request,
      clusters: request.clusters?.map((one) => ({ ...one, configs: one.configs.map(markingCredentials) })),
    })),
  }),

  afterRead(found) {
    const shown = without(getOwn(found.cluster, "config"), ...HIDDEN);
    const config = { ...shown, tlsClientConfig: without(shown?.tlsClientConfig, ...HIDDEN_IN_TLS) };
    const cluster = { ...without(found.cluster, "connectionState", "serverVersion"), config };
    return { ...found, request: { cluster, tags: found.tags, secretExpressions: found.secretExpressions } };
  },
  override: (family) => ({
    create: (context) => family.create({ ...context, body: context.body.request as Entity }),
    update({ client, id, inputs, prior, live, merged }) {
      expectOwnAccount(client, inputs);
      const shown = fromWire(schema, live) as Cluster;
      const updatedFields = [
        ...new Set([...changedFields(prior, inputs, shown), ...(inputs.requests?.[0]?.updatedFields ?? [])]),
      ];
      // When an update names no fields Argo CD writes them all, credentials included, so none is sent.
      if (updatedFields.length === 0) return Promise.resolve();
      const request = { ...(merged.request as Entity), updatedFields };
      return childrenOf(client, "clusters", inputs).update(id, request, { forceUpdate: inputs.forceUpdate });
    },
  }),

  async judge({ client, id, state, inputs, changed }) {
    if (!changed.includes("requests") || hasUnknown(inputs.requests) || !writesConfig(state, inputs)) return {};
    const live = await precaution(() => readChild(options, client, id, state));
    const config = getOwn(live?.cluster, "config");
    const declared = [inputs, state].flatMap((one) => {
      const [given] = clusterOf(one)?.configs ?? [];
      return [given, given?.tlsClientConfigs?.[0], one.requests?.[0]?.secretExpressions];
    });
    return erasing("configs", [
      ...undeclared(config, HIDDEN, declared),
      ...undeclared(getOwn(config, "tlsClientConfig"), HIDDEN_IN_TLS, declared),
    ]);
  },
});

/** Reads a GitOps cluster, without its credentials. */
export const getGitopsCluster = lookupOf(gitOpsCluster, {
  name: "platform.getGitopsCluster",
  by: ["agentId"],
  expectable: ["accountId"],
});
