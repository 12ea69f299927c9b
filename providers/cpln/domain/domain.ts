import type { CplnClient } from "../../../clients/cpln";
import { precaution } from "../../../operation";
import {
  STABLE,
  boolean,
  hasUnknown,
  list,
  listOfOne,
  object,
  sameIgnoringCase,
  set,
  string,
  type Values,
} from "../../core";
import { asWritten } from "../asWritten";
import { changesTo, keepingTags } from "../changes";
import { envelopeInputs, envelopeOutputs } from "../fields/envelope";
import { linkTo } from "../fields/links";
import { inWords } from "../inWords";
import { listingOf } from "../listing";
import { cpln } from "../vendor";
import { othersRoutes, takenRoute, withOthersRoutes, withInlineRoutes } from "./inlineRoutes";
import { port } from "./port";
import { WORKLOAD_LINK } from "./route";
import { status } from "./status";
import { DOMAINS, hostOf, lockOn, pathOf, portsOf, withPorts } from "./wire";

const spec = object(
  {
    /** Whether DNS points at Control Plane with a CNAME record, or hands it a subdomain with NS records. */
    dnsMode: string({ oneOf: ["cname", "ns"], default: "cname" }),
    /** A link to a GVC, each of whose workloads gets a subdomain. It excludes routes. */
    gvcLink: string(linkTo("gvc")),
    /** A link to a stateful workload, each of whose replicas gets a subdomain. Every port needs one route to it. */
    workloadLink: string(WORKLOAD_LINK),
    /** How Control Plane proves to a certificate authority that it serves the domain. */
    certChallengeType: string({ oneOf: ["http01", "dns01"] }),
    /** Whether it answers for any host name. The GVC needs a dedicated load balancer. */
    acceptAllHosts: boolean({ alwaysShown: true }),
    /** Whether it answers for any of its subdomains. The GVC needs a dedicated load balancer. */
    acceptAllSubdomains: boolean({ alwaysShown: true }),
    /** The ports that it listens on. Without any, 443. One that has the routes of others is not removed unasked. */
    ports: set(port, { key: "number" }),
  },
  {
    atMostOne: [["gvcLink", "workloadLink"]],
    validate: [
      ({ acceptAllHosts, acceptAllSubdomains }) =>
        acceptAllHosts &&
        acceptAllSubdomains && { path: "acceptAllSubdomains", reason: "cannot be true together with acceptAllHosts" },
      ({ acceptAllHosts, acceptAllSubdomains, ports = [] }) =>
        !acceptAllHosts &&
        !acceptAllSubdomains &&
        ports.some(({ routes }) => routes?.some(hostOf)) &&
        "needs acceptAllHosts or acceptAllSubdomains, since a route matches a host",
    ],
    changesWith: [],
  },
);

const fields = {
  ...envelopeInputs,
  /** The domain's name, such as `shop.example.com`. It must be given. */
  name: string({
    pattern: [/^([-a-zA-Z0-9]+\.)+[a-z][-a-z0-9]+$/, "be a DNS name, such as shop.example.com"],
    maxLength: 253,
    ignoreCase: true,
    ...STABLE,
    alwaysShown: true,
    replaceOnChange: true,
  }),
  /** How it is served. */
  spec,
};

const SERVER_DEFAULTS = { "spec.ports.protocol": "http2", "spec.ports.tls.minProtocolVersion": "TLSV1_2" };

/**
 * TLS settings that the server gave a port for HTTP would end the connections that `tcp` should pass through.
 * https://github.com/controlplane-com/libs-go/blob/5ac72bb/pkg/schema/domain/validate.go (externalPortRefine)
 */
function withoutOutdatedTls(wanted: Values, live: Values, inputs: Values): Values {
  const ports = portsOf(wanted).map((port) => {
    const [before, declared] = [live, inputs].map((domain) =>
      portsOf(domain).find(({ number }) => number === port.number),
    );
    return port.protocol === "tcp" && before?.protocol !== "tcp" && !declared?.tls ? { ...port, tls: undefined } : port;
  });
  return ports.length > 0 ? withPorts(wanted, ports) : wanted;
}

async function routesOfOthers(
  client: CplnClient,
  name: string,
  state: Values,
): Promise<ReturnType<typeof othersRoutes>> {
  return othersRoutes((await client.find(DOMAINS, name)) ?? {}, state);
}

/** A domain name by which workloads are reached. Control Plane wants its DNS records, and proof of the apex, first. */
export const domain = cpln.resource({
  type: "Domain",
  inputs: fields,
  outputs: {
    ...envelopeOutputs,
    /** Its endpoints, certificates and DNS records when it was last read, as a list of one. */
    statuses: list(status, { ...listOfOne, changesWith: ["spec", "tags"], readFrom: "status" }),
  },
  validate: ({ name }) => name === undefined && { path: "name", reason: "is required" },
  identity: ["name"],
  idFrom: ["name"],
  importId: "{id}",
  listing: listingOf(DOMAINS.kind),
  deriveInputs: (derived, state) => asWritten(fields, derived, state, SERVER_DEFAULTS),
  lock: ({ name = "" }) => lockOn(name),

  // On a rename the old domain is deleted last, after the stack's DomainRoutes have moved, and `contents` guards it.
  holds: async ({ client, id, state, inputs }) =>
    sameIgnoringCase(inputs?.name ?? id, id) && inWords(await routesOfOthers(client, id, state)),
  contents: async ({ client, id, state }) => (await routesOfOthers(client, id, state)).map(({ words }) => words),

  async judge({ client, id, state, inputs, changed }) {
    const ports = inputs.spec?.ports;
    if (!changed.includes("spec") || !Array.isArray(ports) || ports.length === 0) return {};
    const kept = ports.map((port) => (typeof port === "string" ? port : port.number));
    if (hasUnknown(kept) || portsOf(state).every(({ number }) => kept.includes(number))) return {};
    const routes = (await precaution(() => routesOfOthers(client, id, state))) ?? [];
    const lost = inWords(routes.filter(({ port }) => !kept.includes(port)));
    return lost ? { erases: `a change to spec.ports would erase ${lost}, which this resource does not declare` } : {};
  },

  async read({ client, id, state }) {
    const whole = await client.find(DOMAINS, id);
    // With nothing known of its spec, as for `Domain.get`, every route is shown.
    return whole && { ...(state.spec ? withInlineRoutes(whole, state) : whole), whole };
  },

  find: async ({ client, inputs: { name = "" } }) => (await client.find(DOMAINS, name))?.name,

  async create({ client, inputs: { name = "" }, body }) {
    await client.create(DOMAINS, { spec: {}, ...body });
    return name;
  },

  update({ client, inputs, prior, live, merged, changed, isRetry }) {
    const { whole } = live;
    // On a retry, a new route that is already on the server may be one that the first try wrote.
    const taken = !isRetry && takenRoute({ whole, prior: live, inputs });
    if (taken) {
      throw new Error(
        `spec.ports: ${whole.name} already has a route for ${pathOf(taken)}. ` +
          "It is left as it is. If it is a DomainRoute of yours that is moving here, remove that in an `up` of its own first.",
      );
    }
    const routed = withOthersRoutes({ merged: keepingTags({ live, merged, changed }), whole, prior, inputs });
    const wanted = withoutOutdatedTls(routed, whole, inputs);
    const spec = changed("spec") ? (wanted.spec ?? {}) : whole.spec;
    return client.patch(DOMAINS, whole, changesTo(fields, whole, { ...wanted, spec }));
  },

  delete: ({ client, id }) => client.delete(DOMAINS, id),
});
