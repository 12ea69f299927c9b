import { isRecord, plainText, string, yaml, yamlAsText, yamlLibrary } from "../../../core";
import { KUBERNETES_COST_CONNECTOR } from "../../shared/cost";
import { stoppingRule } from "./family";
import { ruleFields, ruleOutputs } from "./fields";

/** The one mapping in YAML or JSON text, if that is what it holds. */
function manifestIn(text: string): object | undefined {
  let documents: unknown[];
  try {
    // This refuses what is past the limits on size, depth and aliases.
    documents = yamlAsText(text);
  } catch {
    return undefined;
  }
  if (documents.length !== 1 || !isRecord(documents[0])) return undefined;
  return yamlLibrary().parse(plainText(text), { merge: true, maxAliasCount: -1, logLevel: "error" }) as object;
}

function asYaml(wire: unknown): unknown {
  const manifest = manifestIn(String(wire));
  return manifest ? yamlLibrary().stringify(manifest).trimEnd() : wire;
}

/** Harness keeps it as JSON, where `1.10` is `1.1`. So texts are equal when their JSON is. */
const asJson = (text: string): unknown => manifestIn(text) ?? text;

const ruleYaml = yaml({
  required: true,
  wire: "routing.k8s.RuleJson",
  validate: (text) => !manifestIn(text) && "must hold one mapping",
  encode: (text) => JSON.stringify(manifestIn(text as string)),
  decode: asYaml,
});

/** Scales a Kubernetes workload to zero while it is idle, and back when traffic comes. */
export const ruleK8s = stoppingRule({
  type: "autostopping.RuleK8s",
  kind: "k8s",
  inputs: {
    ...ruleFields,
    /** The identifier of the cluster's cost connector. */
    k8sConnectorId: string({
      required: true,
      minLength: 1,
      wire: "routing.k8s.ConnectorID",
      references: KUBERNETES_COST_CONNECTOR,
    }),
    /** The workload's namespace. */
    k8sNamespace: string({ required: true, minLength: 1, wire: "routing.k8s.Namespace" }),
    /** The manifest of the `AutoStoppingRule`. */
    ruleYaml: { ...ruleYaml, normalize: asJson, normalizeEcho: asJson },
  },
  outputs: ruleOutputs,
});
