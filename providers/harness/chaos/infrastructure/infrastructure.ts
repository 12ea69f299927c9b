import { Infrastructures } from "../../../../clients/harness/chaos";
import { boolean, integer, objectLookup, omit, string } from "../../../core";
import { block } from "../../shared/block";
import { PROJECT } from "../../shared/targets";
import { harness } from "../../vendor";
import { INFRASTRUCTURE, inProject, labels, textTimes } from "../fields";
import { listedInChaos } from "../select";
import { environment, infrastructure, readInfrastructure } from "./family";
import { podBlocks, podEnvironment, podSettings, scopeIdentifiers } from "./podFields";

const MAX_NAME = 63;

/** A name as a Kubernetes label, which is how the bridged package stores it. */
const asLabel = (name: string): string =>
  name
    .toLowerCase()
    .replace(/[^a-z0-9-]/gu, "-")
    .replace(/^-+|(?<!-)-+$/g, "")
    .slice(0, MAX_NAME) || "infra";

const fixedChoice = { replaceOnChange: true, ignoreCase: true, encode: (text: unknown) => String(text).toUpperCase() };

const address = {
  ...inProject,
  ...environment,
  /** The identifier of the environment's infrastructure definition that it runs in, and the resource's id. */
  infraId: string({
    required: true,
    minLength: 1,
    replaceOnChange: true,
    wire: "identity",
    references: "platform.Infrastructure",
  }),
};

const settings = {
  ...labels,
  ...podSettings,
  ...podBlocks,
  /** The name that Harness displays. It is sent in lower case, with hyphens for all but letters and digits. */
  name: string({
    minLength: 1,
    autoName: { maxLength: MAX_NAME, fit: asLabel },
    // Cutting a long name can leave a hyphen at its end, which a second pass removes.
    normalize: (name) => asLabel(asLabel(name)),
    encode: (name, live) => (live && asLabel(String(live)) === asLabel(String(name)) ? live : asLabel(String(name))),
  }),
  /** `KUBERNETESV2` runs through a delegate. `KUBERNETES` is the older kind. */
  infraType: string({ ...fixedChoice, default: "KUBERNETESV2", oneOf: ["KUBERNETES", "KUBERNETESV2"] }),
  /** Whether it reaches its namespace alone, or the whole cluster. */
  infraScope: string({ ...fixedChoice, serverDefault: true, oneOf: ["NAMESPACE", "CLUSTER"], changesWith: "any" }),
  /** Whether Harness makes experiments for it unasked. */
  autopilotEnabled: boolean({ default: false }),
  /** The service discovery agent that it uses. */
  discoveryAgentId: string({
    replaceOnChange: true,
    serverDefault: true,
    wire: "discoveryAgentID",
    changesWith: "any",
  }),
};

const status = {
  ...textTimes,
  /** Its identifier. */
  identity: string({ changesWith: [] }),
  /** Whether it is connected, such as `ACTIVE` or `PENDING`. */
  status: string({ changesWith: "any" }),
};

/** The settings with which experiments run in a Kubernetes cluster. Making it installs nothing. */
export const chaosInfrastructureV2 = infrastructure({
  type: INFRASTRUCTURE,
  inputs: {
    ...address,
    ...settings,
    ...podEnvironment,
    /** Whether Harness's AI recommends experiments for it. */
    aiEnabled: boolean({ default: false }),
    /** An id that Harness's logs show for each write. */
    correlationId: string({ writeOnly: true, inBody: false, emptyIsUnset: true }),
  },
  outputs: {
    ...status,
    /** Its scope, as a list of one. */
    identifiers: block(scopeIdentifiers, { wire: "identifier", changesWith: [] }),
    /** The same as `namespace`. */
    infraNamespace: string({ changesWith: "any" }),
    /** The connector of its cluster. */
    k8sConnectorId: string({ wire: "k8sConnectorID", changesWith: "any" }),
    /** Empty, as in the bridged package: Harness's API gives no such command. */
    installCommand: string({ changesWith: "any" }),
  },
  identity: ["orgId", "projectId", "environmentId", "infraId"],
  idFrom: ["infraId"],
  listing: listedInChaos([PROJECT], async (api) =>
    (await new Infrastructures(api).list()).map(({ identity, environmentID }) => ({
      identifier: String(identity),
      at: { environmentId: environmentID },
    })),
  ),
  // A registry of its own comes out as a `chaos.ImageRegistry`, and any other is inherited.
  deriveInputs: (derived) => omit(derived, "imageRegistries"),
});

/** Reads a chaos infrastructure. */
export const getChaosInfrastructureV2 = objectLookup(harness, {
  name: "chaos.getInfrastructureV2",
  address,
  outputs: {
    ...address,
    ...settings,
    ...status,
    /** Its identifier. */
    id: string({ readFrom: "identity" }),
    /** Its identifier. */
    identifier: string({ readFrom: "identity" }),
    /** The user who made it. */
    createdBy: string({ readFrom: "createdBy.username" }),
    /** The user who last changed it. */
    updatedBy: string({ readFrom: "updatedBy.username" }),
    /** Whether Harness's AI recommends experiments for it. */
    isAiEnabled: boolean({ readFrom: "aiEnabled" }),
    /** Whether experiments can run on it. */
    isChaosEnabled: boolean(),
    /** When it was last heard from. */
    lastHeartbeat: integer(),
    /** When an experiment last ran on it. */
    lastWorkflowTimestamp: string(),
    /** How many schedules it has. */
    noOfSchedules: integer(),
    /** How many experiments it has. */
    noOfWorkflows: integer(),
    /** Whether it needs an upgrade. */
    updateStatus: string(),
  },
  expectable: ["imageRegistries", "mtls", "proxy", "resources", "tolerations", "volumes", "volumeMounts"],
  find: (client, state) => readInfrastructure({ client, id: state.infraId, state }),
});
