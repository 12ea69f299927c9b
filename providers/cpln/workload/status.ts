import { boolean, integer, list, listOfOne, map, object, string } from "../../core";

const healthCheck = object({
  /** Whether the endpoint is being checked. */
  active: boolean(),
  /** Whether the last check passed. */
  success: boolean(),
  /** The last check's status code. */
  code: integer(),
  /** What the last check reported. */
  message: string(),
  /** The number of failed checks. */
  failures: integer(),
  /** The number of passed checks. */
  successes: integer(),
  /** When it was last checked. */
  lastChecked: string(),
});

const manifest = object({
  /** The image's name. */
  image: string(),
  /** The manifest's format. */
  mediaType: string(),
  /** The manifest's hash. */
  digest: string(),
  /** The operating system and architecture that it is for. */
  platform: map(string({ decode: (value) => (typeof value === "object" ? JSON.stringify(value) : value) })),
});

const image = object({
  /** The hash that the tag stood for. */
  digest: string(),
  /** A manifest for each platform. */
  manifests: list(manifest),
});

const resolvedImages = object({
  /** The version of the workload that they were resolved for. */
  resolvedForVersion: integer(),
  /** When they were resolved. */
  resolvedAt: string(),
  /** Why any could not be resolved. */
  errorMessages: list(string()),
  /** When those are tried again. */
  nextRetryAt: string(),
  /** The images. */
  images: list(image),
});

const loadBalancer = object({
  /** Where it runs. */
  origin: string(),
  /** Its URL. */
  url: string(),
});

export const status = object({
  /** The UUID of its GVC. */
  parentId: string(),
  /** The URL that Control Plane gives it. */
  canonicalEndpoint: string(),
  /** Its public URL. */
  endpoint: string(),
  /** The host name by which other workloads call it. */
  internalName: string(),
  /** The internal host name of each replica. */
  replicaInternalNames: list(string()),
  /** The number of replicas that it has. */
  currentReplicaCount: integer(),
  /** Whether it is suspended in all, some or none of its locations. */
  suspendedStatus: string(),
  /** The state of its endpoint's health check, as a list of one. */
  healthChecks: list(healthCheck, { ...listOfOne, wire: "healthCheck" }),
  /** What its images' tags stood for, as a list of one. */
  resolvedImages: list(resolvedImages, listOfOne),
  /** Its direct load balancers. */
  loadBalancers: list(loadBalancer, { wire: "loadBalancer" }),
});
