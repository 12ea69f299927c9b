import type { Entity } from "../../../../clients/harness";
import { CONDITIONS } from "../../../../clients/harness/chaos";
import { list, map, object, set, string, type Values } from "../../../core";
import type { Located } from "../../shared/contents";
import { listed } from "../../shared/listedLookup";
import { inAnyScope, inProject, labels } from "../fields";
import { byId, byIdentity, guardLookup, guardObject, storeOf, type Door } from "./family";
import { updateKeepingProbeSetting } from "./probeSetting";

const GRAPHQL: Door = { kind: CONDITIONS, api: "graphql" };
const V3: Door = { kind: CONDITIONS, api: "v3" };

const comparison = {
  /** Whether it matches those listed, or all others. */
  operator: string({ required: true, oneOf: ["EQUAL_TO", "NOT_EQUAL_TO"] }),
};

const onInfrastructures = {
  /** The infrastructures that it matches. */
  infraSpec: object({
    ...comparison,
    /** Their ids. */
    infraIds: set(string(), { required: true, minItems: 1 }),
  }),
};

const fault = object({
  /** Whether `name` is that of one fault or of a group. */
  faultType: string({
    required: true,
    oneOf: ["FAULT", "FAULT_GROUP"],
    // The spec says `FAULT_NAME`, but Harness stores and matches `FAULT`.
    // https://github.com/harness/terraform-provider-harness/blob/v0.45.0/internal/service/chaos/security_governance_v3/helpers.go
    decode: (type) => (type === "FAULT_NAME" ? "FAULT" : type),
  }),
  /** The name of the fault or the group. */
  name: string({ required: true }),
});

const workload = {
  /** Its Kubernetes namespace. */
  namespace: string({ required: true }),
  /** Its kind, such as `deployment`. */
  kind: string(),
  /** A label selector. */
  label: string(),
  /** The services of the application map. */
  services: set(string()),
  /** The application map that it is in. */
  applicationMapId: string(),
};

const isKubernetes = ({ infraType }: Values): boolean => String(infraType).startsWith("Kubernetes");

const onKubernetes = {
  unusedWhen: (inputs: Values): string | false =>
    !isKubernetes(inputs) && "unless infraType is Kubernetes or KubernetesV2",
};

const kubernetes = {
  ...onInfrastructures,
  /** The service accounts that it matches. */
  chaosServiceAccountSpec: object({
    ...comparison,
    /** Their names. */
    serviceAccounts: set(string(), { required: true, minItems: 1 }),
  }),
};

const common = {
  ...inProject,
  ...labels,
  /** The kind of infrastructure that it is about. */
  infraType: string({
    required: true,
    replaceOnChange: true,
    oneOf: ["Kubernetes", "KubernetesV2", "Linux", "Windows", "CloudFoundry", "Container"],
  }),
  /** The faults that it matches. */
  faultSpec: object(
    {
      ...comparison,
      /** The faults, or groups of them. */
      faults: set(fault, { required: true, minItems: 1 }),
    },
    { required: true },
  ),
  /** What it matches on a Linux or Windows machine. */
  machineSpec: object(onInfrastructures, { unusedWhen: (inputs) => isKubernetes(inputs) && "on Kubernetes" }),
};

const inputs = {
  ...common,
  /** What it matches in a Kubernetes cluster. */
  k8sSpec: object(
    {
      ...kubernetes,
      /** The applications that it matches. */
      applicationSpec: object({
        ...comparison,
        /** Their workloads. */
        workloads: list(object(workload)),
      }),
    },
    onKubernetes,
  ),
};

const inputsV3 = {
  ...common,
  /** What it matches in a Kubernetes cluster. */
  k8sSpec: object(
    {
      ...kubernetes,
      /** The applications that it matches. */
      applicationSpec: object({
        ...comparison,
        /** Their workloads. */
        workloads: list(
          object({
            ...workload,
            /** The labels of its namespace. */
            namespaceLabels: map(string()),
          }),
        ),
      }),
    },
    onKubernetes,
  ),
};

/** Harness deletes a condition that is in use, and its rules then block less than their owners meant. */
const placesInRules =
  (door: Door) =>
  async ({ client, id, state }: Located): Promise<string[]> => {
    const rules = ((await storeOf(door, client, state).find(id))?.rules ?? []) as Entity[];
    return rules.map(({ name }) => `its place in the rule "${String(name)}"`);
  };

/** A ChaosGuard condition, through GraphQL: the faults and targets that a rule blocks. */
export const chaosCondition = guardObject(GRAPHQL, {
  type: "chaos.SecurityGovernanceCondition",
  inputs,
  contents: placesInRules(GRAPHQL),
  override: () => ({ update: (context) => updateKeepingProbeSetting(GRAPHQL, context) }),
});

/** A ChaosGuard condition: the faults and targets that a rule blocks. */
export const chaosConditionV3 = guardObject(V3, {
  type: "chaos.SecurityGovernanceConditionV3",
  inputs: inputsV3,
  contents: placesInRules(V3),
  override: () => ({ update: (context) => updateKeepingProbeSetting(V3, context) }),
});

/** Reads a ChaosGuard condition through GraphQL, by its id or its name. */
export const getChaosCondition = guardLookup(
  GRAPHQL,
  "chaos.getSecurityGovernanceCondition",
  { ...byId, ...inAnyScope },
  listed(inputs),
);

/** Reads a ChaosGuard condition by its id or its name. */
export const getChaosConditionV3 = guardLookup(
  V3,
  "chaos.getSecurityGovernanceConditionV3",
  byIdentity,
  listed(inputsV3),
);
