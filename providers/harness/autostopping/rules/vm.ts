import type { Entity } from "../../../../clients/harness";
import { boolean, integer, isEmpty, map, object, set, string } from "../../../core";
import { block } from "../../shared/block";
import { stoppingRule } from "./family";
import { customDomains, ruleFields, ruleOutputs } from "./fields";
import { forwardRules, HTTP, httpRoutes, proxy, proxyConnector, remoteAccess, TCP } from "./routing";

const tag = object({
  /** The tag's key. */
  key: string({ required: true, minLength: 1 }),
  /** Its value. */
  value: string({ required: true }),
});

const filter = {
  /** The ids of the machines. */
  vmIds: set(string({ minLength: 1 }), { wire: "ids" }),
  /** The tags of the machines. */
  tags: set(tag, {
    key: "key",
    encode: (tags) => Object.fromEntries((tags as Entity[]).map(({ key, value }) => [key, value])),
    decode: (tags) => Object.entries(tags as Entity).map(([key, value]) => ({ key, value })),
  }),
  /** The regions that they are in. */
  regions: set(string()),
  /** The zones that they are in. */
  zones: set(string()),
};

interface Forwarded {
  source?: number;
  target?: number;
}

function portsOnProxy(wire: unknown): Entity {
  const tcp = wire as { ssh_conf?: Forwarded; rdp_conf?: Forwarded; custom_ports?: Forwarded[] };
  const others = (tcp.custom_ports ?? []).map(({ source, target }) => [target, source]);
  return { ssh: tcp.ssh_conf?.source, rdp: tcp.rdp_conf?.source, ...Object.fromEntries(others) };
}

/** Stops virtual machines while they are idle, and starts them when traffic comes. */
export const ruleVm = stoppingRule({
  type: "autostopping.RuleVm",
  kind: "instance",
  inputs: {
    ...ruleFields,
    ...customDomains,
    /** Which machines it stops. */
    filter: object(filter, {
      required: true,
      wire: "routing.instance.filter",
      // With neither, nothing would keep the rule from every machine of a region.
      validate: ({ vmIds, tags }) => isEmpty(vmIds) && isEmpty(tags) && "needs vmIds or tags",
    }),
    /** Whether the machines are converted to spot instances. */
    useSpot: boolean({
      default: false,
      wire: "fulfilment",
      encode: (isSpot) => (isSpot ? "spot" : "ondemand"),
      decode: (fulfilment) => fulfilment === "spot",
    }),
    /** How HTTP traffic reaches them. At most one. */
    https: block({ ...proxy, ...proxyConnector, ...httpRoutes }, HTTP),
    /** How TCP traffic reaches them. At most one. */
    tcps: block({ ...proxy, ...proxyConnector, ...remoteAccess, ...forwardRules }, { ...TCP, changesWith: "any" }),
  },
  outputs: {
    ...ruleOutputs,
    /** The ports on the proxy, by `ssh`, `rdp`, or the port that a forward rule leads to. */
    connect: map(integer(), { readFrom: TCP.wire, decode: portsOnProxy, changesWith: ["tcps"] }),
  },
});
