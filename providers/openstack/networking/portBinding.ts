import type { Document } from "../../../clients/openstack";
import { canonical, isRecord, json, map, mapValues, object, parseJson, string, type ValueOf } from "../../core";
import { chosen, unsetWhenEmpty } from "./family/fields";

const VNIC_TYPES = [
  ...["normal", "direct", "direct-physical", "macvtap", "baremetal", "virtio-forwarder", "remote-managed"],
  ...["smart-nic", "vdpa"],
];

const asText = (value: unknown): string => (typeof value === "string" ? value : JSON.stringify(value));

export const binding = object(
  {
    /** The host that it is plugged into. Only an administrator can set it. */
    hostId: string({ ...chosen, wire: "binding:host_id" }),
    /** A JSON object for the driver that plugs it in. Only an administrator can set it. */
    profile: json({
      ...unsetWhenEmpty,
      validate: (text) => !isRecord(parseJson(text)) && "must be a JSON object",
      wire: "binding:profile",
      cleared: {},
      encode: (text) => parseJson(text as string),
      decode: asText,
    }),
    /** The kind of virtual interface. */
    vnicType: string({
      default: "normal",
      oneOf: VNIC_TYPES,
      ignoreCase: true,
      wire: "binding:vnic_type",
      cleared: "normal",
      encode: (type) => String(type).toLowerCase(),
    }),
    /** How it was plugged in, such as `ovs` or `unbound`. */
    vifType: string({ readOnly: true, wire: "binding:vif_type" }),
    /** What the driver says about it. Values that are not text are in JSON. */
    vifDetails: map(string(), {
      readOnly: true,
      wire: "binding:vif_details",
      decode: (details) => mapValues(details as Document, asText),
    }),
  },
  { changesWith: "any", wire: [], alwaysShown: true },
);

/**
 * Keys that take out of an update whatever of the binding need not be sent. Any that differs from the port's makes
 * Neutron bind it anew, and a profile that the program never set is Nova's.
 * https://github.com/openstack/neutron/blob/2131d26f73/neutron/plugins/ml2/plugin.py#L584
 */
export function needlessBinding(
  body: Document,
  live: Document,
  prior: Partial<ValueOf<typeof binding>> = {},
): Document {
  const isNeedless = (key: string): boolean =>
    canonical(body[key]) === canonical(live[key]) ||
    (key === "binding:profile" && canonical(body[key]) === "{}" && !prior.profile);
  const keys = Object.keys(body).filter((key) => key.startsWith("binding:") && isNeedless(key));
  return Object.fromEntries(keys.map((key) => [key, undefined]));
}
