import { STABLE, boolean, integer, object, getOwn, set, string, type StringOptions } from "../../core";
import { under } from "../asWritten";
import { env } from "../fields/env";
import { linkTo, nameOf } from "../fields/links";
import { QUERY_DEFAULTS, query } from "../fields/query";
import { sidecar, withKnownEnvoy } from "../fields/sidecar";
import { TRACING_CHOICES, tracing } from "../fields/tracing";
import { inWords } from "../inWords";
import { orgKind } from "../kind";
import { GVCS, contentsOf } from "./contents";
import { loadBalancer } from "./loadBalancer";

/** https://github.com/controlplane-com/terraform-provider-cpln/blob/851308c/internal/provider/resource_gvc.go#L398 */
const REPLACE_TAG = "cpln/terraformReplace";

/** What a link names is in this GVC, and refers to it in turn. So a generated program gives the link as text. */
const linkInside = (kind: string): StringOptions => ({ ...linkTo(kind), references: undefined });

const locationOption = object({
  /** The location's name. */
  name: string({ ...nameOf("location"), required: true, wire: "locationLink" }),
  /** Traffic goes to the lowest tier that has a healthy location. */
  routingTier: integer({ min: 0 }),
  /** Milliseconds added to the measured latency. A negative number draws traffic here. */
  latencyOffsetMs: integer(),
  /** The most latency, in milliseconds, at which the location still gets traffic. */
  latencyToleranceMs: integer({ min: 0 }),
});

/** A Global Virtual Cloud: a set of locations, and the workloads that run in them. */
export const gvc = orgKind({
  type: "Gvc",
  kind: GVCS.kind,
  inputs: {
    /** The names of the locations that its workloads run in, such as `aws-eu-central-1`. */
    locations: set(string(nameOf("location")), { wire: "spec.staticPlacement.locationLinks" }),
    /** Chooses locations by their properties and tags. */
    locationQuery: object(query, { wire: "spec.staticPlacement.locationQuery" }),
    /** How DNS shares traffic between the locations. */
    locationOptions: set(locationOption, { key: "name", wire: "spec.staticPlacement.locationOptions" }),
    /** The names of the secrets that give access to private image registries. */
    pullSecrets: set(string(nameOf("secret")), { wire: "spec.pullSecretLinks" }),
    /** A domain for its workloads' endpoints. */
    domain: string({ wire: "spec.domain", deprecated: "Give the domain a link to the GVC instead." }),
    /** The form of its workloads' host names. A new GVC gets `org`. */
    endpointNamingFormat: string({
      oneOf: ["default", "legacy", "org"],
      ...STABLE,
      serverDefault: true,
      wire: "spec.endpointNamingFormat",
    }),
    /** A link to the workload that the GVC's alias host name leads to, such as `//gvc/GVC/workload/NAME`. */
    aliasWorkloadLink: string({ ...linkInside("workload"), wire: "spec.aliasWorkloadLink" }),
    /** Environment variables for the containers that set `inheritEnv`. */
    env: { ...env, wire: "spec.env" },
    ...tracing,
    /** Settings for the proxy beside each of its workloads. */
    sidecar,
    /** The load balancer in front of its workloads. */
    loadBalancer,
    /** KEDA, which scales workloads on events. */
    keda: object(
      {
        /** Whether KEDA runs in the GVC. */
        enabled: boolean(),
        /** A link to the identity by which KEDA reaches cloud and network resources. */
        identityLink: string({ ...linkInside("identity"), grantsAccess: true }),
        /** Links to the secrets that triggers may name in `authenticationRef`. */
        secrets: set(string(linkTo("secret")), { grantsAccess: true }),
      },
      { wire: "spec.keda" },
    ),
  },
  outputs: {
    /** The generated name that stands for the GVC in host names. */
    alias: string(STABLE),
  },
  atMostOne: [TRACING_CHOICES],
  linksToItself: true,
  listed: { isScope: true },
  serverDefaults: {
    endpointNamingFormat: "org",
    "loadBalancer.trustedProxies": 0,
    "keda.enabled": false,
    ...under(["locationQuery"], QUERY_DEFAULTS),
  },

  afterRead: (live, { state }) => withKnownEnvoy(live, state),

  // The server picks a naming format only on a create, and only for a GVC that has a spec.
  // https://github.com/controlplane-com/libs-go/blob/f8f9184/pkg/schema/gvc/validate.go (gvcSpecRefine)
  override: (family) => ({ create: (context) => family.create({ ...context, body: { spec: {}, ...context.body } }) }),

  // A replacement under the same name deletes the stack's workloads before the GVC, so a refusal in the delete would be
  // too late. A preview cannot tell the stack's objects from others', so all of them count.
  async holds({ client, id, inputs }) {
    const contents = await contentsOf(client, id);
    // With this tag, the bridged package allows a rename. The old GVC is then deleted last, and `contents` guards it.
    const mayMove = inputs?.name !== id && String(getOwn(inputs?.tags, REPLACE_TAG)).toLowerCase() === "true";
    return inWords(mayMove ? contents.filter(({ kind }) => kind === "volumeset") : contents);
  },
  contents: async ({ client, id }) => (await contentsOf(client, id)).map(({ words }) => words),
});
