import { boolean, listOfOne, object, set, STABLE, string } from "../../../core";
import { COST_CONNECTORS } from "../../shared/cost";

/** For where the machine or the load balancer is in the cloud, which moves neither. */
export const PLACE = { required: true, minLength: 1, replaceOnChange: true } as const;

/** For the id of a load balancer in the cloud, which Harness makes when there is none. */
export const EXISTING = { replaceOnChange: true, serverDefault: true, emptyIsUnset: true, ...STABLE } as const;

/** Harness's own provider sends the key with each update, and never reads it. */
const API_KEY = { secret: true, writeOnly: true, resent: true, wire: "metadata.api-key" };

export const balancerFields = {
  /** The name that Harness displays. */
  name: string({ minLength: 1, autoName: true }),
  /** The identifier of the cost connector to the cloud account. */
  cloudConnectorId: string({
    required: true,
    minLength: 1,
    wire: "cloud_account_id",
    references: Object.values(COST_CONNECTORS),
  }),
  /** The region that it is in. */
  region: string(PLACE),
  /** The network that it is in. */
  vpc: string({ required: true, replaceOnChange: true }),
  /** Whether a delete also deletes the machine or the load balancer in the cloud, for good. */
  deleteCloudResourcesOnDestroy: boolean({ required: true, local: "it goes with the delete" }),
};

export const warmUpKey = {
  /** The Harness API key of the function that starts stopped resources. */
  apiKey: string(API_KEY),
};

export const securityGroups = {
  /** Its security groups. */
  securityGroups: set(string(), { wire: "metadata.security_groups", grantsAccess: true }),
};

export const certificateId = {
  /** The id of its TLS certificate in the cloud. */
  certificateId: string({ wire: "metadata.certificate_id" }),
};

const certificate = {
  /** The id of the cloud's secret that holds the certificate. */
  certSecretId: string({ required: true, wire: "cert_secret_id" }),
  /** The id of the one that holds its private key. */
  keySecretId: string({ required: true, wire: "key_secret_id" }),
};

export const proxyFields = {
  ...balancerFields,
  ...securityGroups,
  /** The Harness API key that the proxy signs in with. */
  apiKey: string({ ...API_KEY, required: true }),
  /** The type of its machine. */
  machineType: string({ required: true, minLength: 1, wire: "metadata.machine_type" }),
  /** Whether its machine has a static IP address. */
  allocateStaticIp: boolean({ default: false, wire: "metadata.allocate_static_ip" }),
  /** Its TLS certificate. */
  certificates: object(certificate, {
    typeName: "Certificates",
    wire: "metadata.certificates",
    // A read may show more certificates than the one that a program can give.
    encode: (first, live) => [first, ...((live ?? []) as unknown[]).slice(1)],
    decode: listOfOne.encode,
  }),
};

export const balancerOutputs = {
  /** Its id. */
  identifier: string({ readFrom: "id", ...STABLE }),
};

export const proxyOutputs = {
  ...balancerOutputs,
  /** The private address of its machine. */
  privateIp: string({ wire: "metadata.privateIP", changesWith: "any" }),
  /** The public address of its machine. */
  publicIp: string({ wire: "metadata.externalIP", changesWith: "any" }),
};
