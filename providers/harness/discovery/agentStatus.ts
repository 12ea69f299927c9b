// What Harness says of an agent and of its last installation.
import { STABLE, boolean, integer, list, object, string } from "../../core";
import { block } from "../shared/block";
import { times } from "./fields";

const history = {
  ...times,
  /** Who made it. */
  createdBy: string(STABLE),
  /** Who last changed it. */
  updatedBy: string({ changesWith: "any" }),
  /** Whether it was deleted. */
  removed: boolean({ changesWith: "any" }),
};

const removal = {
  /** When it was deleted. */
  removedAt: string({ changesWith: "any" }),
};

const pod = {
  /** The pod's name. */
  name: string(),
  /** The pod's namespace. */
  namespace: string(),
  /** The pod's phase, such as `Succeeded`. */
  status: string(),
  /** The pod's uid. */
  uid: string(),
};

const pods = {
  /** How the run went. */
  status: string(),
  /** The pod that looked at the cluster. */
  clusters: block(pod, { wire: "cluster" }),
};

const installation = {
  ...history,
  /** Its id. */
  id: string(),
  /** The id of its account. */
  accountIdentifier: string(),
  /** The identifier of its project. */
  projectIdentifier: string(),
  /** The identifier of its environment. */
  environmentIdentifier: string(),
  /** The agent's id. */
  agentId: string({ readFrom: "agentID" }),
  /** The id of the delegate that ran it. */
  delegateId: string({ readFrom: "delegateID" }),
  /** The id of the delegate's task. */
  delegateTaskId: string({ readFrom: "delegateTaskID" }),
  /** The status of that task, such as `SUCCESS`. */
  delegateTaskStatus: string(),
  /** Whether the schedule started it. */
  isCronTriggered: boolean(),
  /** The id of its log. */
  logStreamId: string({ readFrom: "logStreamID" }),
  /** When its log began. */
  logStreamCreatedAt: string(),
  /** Whether it was stopped. */
  stopped: boolean(),
};

export const statusFields = {
  ...history,
  ...removal,
  /** What the API's paths call it: the identifier of its infrastructure. */
  identity: string(STABLE),
  /** What it is for. */
  description: string({ changesWith: "any" }),
  /** Its labels. */
  tags: list(string(), { changesWith: "any" }),
  /** How many network maps it has. */
  networkMapCount: integer({ changesWith: "any" }),
  /** How many services it has found. */
  serviceCount: integer({ changesWith: "any" }),
  /** Its last run. */
  installationDetails: block(
    {
      ...installation,
      /** The identifier of its organization. */
      organizationIdentifier: string(),
      /** The pods of the run. */
      agentDetails: block(pods),
    },
    { changesWith: "any" },
  ),
};

/** The function has other names for some of the same. */
export const lookupInstallation = {
  /** Its last run. */
  installationDetails: block({
    ...installation,
    ...removal,
    /** The identifier of its organization. */
    orgIdentifier: string({ readFrom: "organizationIdentifier" }),
    /** The pods of the run. */
    agentDetails: block({
      ...pods,
      /** The pods that traced connections on the nodes. */
      nodes: list(object(pod), { readFrom: "node" }),
    }),
  }),
};
