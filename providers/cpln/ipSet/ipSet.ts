import { list, listOfOne, object, set, string } from "../../core";
import { linkOrText, nameOrLinkTo } from "../fields/links";
import { orgKind, sending } from "../kind";

const IP_SETS = { kind: "ipset" };

const location = object({
  /** The location, by name or link. */
  name: string({ ...nameOrLinkTo("location"), required: true }),
  /** Whether its address stays reserved while nothing uses it. */
  retentionPolicy: string({ required: true, oneOf: ["keep", "free"] }),
});

const ipAddress = object({
  /** The location that it is in. */
  name: string(),
  /** The address. */
  ip: string(),
  /** Its id at the cloud. */
  id: string(),
  /** Whether it is `bound` to a load balancer, or `unbound`. */
  state: string(),
  /** When it was reserved. */
  created: string(),
});

const status = object({
  /** The addresses that it holds. */
  ipAddresses: list(ipAddress),
  /** What went wrong. */
  error: string(),
  /** What needs attention. */
  warning: string(),
});

/** Fixed public addresses for a load balancer. It cannot be deleted while one of them is bound. */
export const ipSet = orgKind({
  type: "IpSet",
  kind: IP_SETS.kind,
  inputs: {
    /** A link to the workload or GVC whose load balancer uses it, and which must name it in turn. */
    link: string({
      ...linkOrText,
      pattern: [
        /^\s*(\/org\/[^/]+|\/)\/gvc\/[^/]+(\/workload\/[^/]+)?$/,
        "be a link such as //gvc/GVC/workload/NAME or //gvc/NAME",
      ],
      // It has no `references`: what it names refers to the IP set, and must be deleted first to unbind the addresses.
      // https://github.com/controlplane-com/ai-plugin/blob/5b3309e/plugins/cpln/skills/ipset-load-balancing/SKILL.md?plain=1#L40
      wire: "spec.link",
    }),
    /** Where it holds an address. */
    locations: set(location, { key: "name", wire: "spec.locations" }),
  },
  outputs: {
    /** Its addresses and state when it was last read, as a list of one. */
    statuses: list(status, { ...listOfOne, changesWith: ["link", "locations"], readFrom: "status" }),
  },

  async holds({ client, id }) {
    const { ipAddresses = [] } = ((await client.find(IP_SETS, id))?.status ?? {}) as { ipAddresses?: { ip: string }[] };
    return ipAddresses.length > 0 && `its addresses (${ipAddresses.map(({ ip }) => ip).join(", ")})`;
  },

  // The API needs a spec, even an empty one.
  // https://github.com/controlplane-com/libs-go/blob/f8f9184/pkg/schema/ipSet/validate.go
  override: sending((ipSet) => ({ ...ipSet, spec: ipSet.spec ?? {} })),
});
