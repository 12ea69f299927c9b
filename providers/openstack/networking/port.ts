import type { Document, Region } from "../../../clients/openstack";
import { boolean, integer, isEmpty, list, map, object, set, string, omit } from "../../core";
import type { Objection, UpdateContext, ValuesOf } from "../../core";
import { named } from "../shared/fields";
import { withBody } from "../shared/restObject";
import { aMacAddress, anAddressOrCidr } from "./family/addresses";
import {
  allTags,
  chosen,
  extensible,
  fourOrSix,
  inTenant,
  switchable,
  tagged,
  underQosPolicy,
  unsetWhenEmpty,
} from "./family/fields";
import { addressesOf, competeForAddress, fixedIp, withoutAutomatic } from "./family/fixedIps";
import { except, listAt } from "../shared/items";
import { ifOff } from "../shared/derived";
import { UP_OR_DOWN, neutronObject } from "./family/object";
import { ifPublic } from "./family/publicAddress";
import { PORTS as route } from "./family/routes";
import { binding, needlessBinding } from "./portBinding";
import { portListing } from "./portListing";

/** On a routed network a port gets its addresses only when it is bound to a host. */
const READDRESSES = ["fixedIps", "noFixedIp", "binding"];
const REGROUPS = ["securityGroupIds", "noSecurityGroups", "portSecurityEnabled"];

const inputs = {
  ...named,
  ...inTenant,
  ...switchable,
  ...underQosPolicy,
  ...tagged,
  ...extensible,
  /** The network that it is in. */
  networkId: string({ required: true, replaceOnChange: true, wire: "network_id", references: "networking.Network" }),
  /** Its MAC address. */
  macAddress: string({
    ...aMacAddress,
    ...chosen,
    changesWith: ["binding"],
    replaceOnChange: true,
    wire: "mac_address",
  }),
  /** The id of the server or other device that it is attached to. */
  deviceId: string({ ...chosen, changesWith: "any", replaceOnChange: true, wire: "device_id" }),
  /** The kind of that device, such as `compute:nova`. */
  deviceOwner: string({ ...chosen, changesWith: "any", replaceOnChange: true, wire: "device_owner" }),
  /** Its addresses. Unset, Neutron picks one of each IP version. */
  fixedIps: set(fixedIp, { ...chosen, changesWith: READDRESSES, wire: "fixed_ips", readFrom: "asked_ips" }),
  /** Whether it has no address. */
  noFixedIp: boolean({
    changesWith: ["fixedIps"],
    serverDefault: true,
    inBody: false,
    indirect: "it is sent as an empty list",
  }),
  /** All of its security groups. Unset, it starts in the project's default group. Removing this leaves it in none. */
  securityGroupIds: set(string({ references: "networking.SecGroup" }), {
    ...unsetWhenEmpty,
    changesWith: REGROUPS,
    cleared: [],
    wire: "security_groups",
  }),
  /** Whether it is in no security group, not even the default one. */
  noSecurityGroups: boolean({
    changesWith: REGROUPS,
    serverDefault: true,
    inBody: false,
    indirect: "it is sent as an empty list",
  }),
  /** Whether security groups and protection from spoofing apply. Unset, as its network says. */
  portSecurityEnabled: boolean({
    changesWith: ["securityGroupIds"],
    serverDefault: true,
    alwaysShown: true,
    wire: "port_security_enabled",
  }),
  /** Other addresses that it may send from. */
  allowedAddressPairs: set(
    object({
      /** An address or a CIDR. */
      ipAddress: string({ ...anAddressOrCidr, required: true, wire: "ip_address" }),
      /** The MAC address that goes with it. Unset, the port's. */
      macAddress: string({ ...aMacAddress, ...unsetWhenEmpty, wire: "mac_address" }),
    }),
    { cleared: [], grantsAccess: true, wire: "allowed_address_pairs" },
  ),
  /** More options for DHCP to hand to it. */
  extraDhcpOptions: set(
    object({
      /** The option's name. */
      name: string({ required: true, wire: "opt_name" }),
      /** The option's value. */
      value: string({ required: true, wire: "opt_value" }),
      /** 4 or 6. */
      ipVersion: integer({ default: 4, validate: fourOrSix, wire: "ip_version" }),
    }),
    { cleared: [], wire: "extra_dhcp_opts" },
  ),
  /** Where and how it is plugged in. */
  binding,
  /** Its host name in DNS. */
  dnsName: string({
    ...unsetWhenEmpty,
    changesWith: "any",
    ignoreCase: true,
    cleared: "",
    alwaysShown: true,
    wire: "dns_name",
  }),
};

const outputs = {
  ...allTags,
  /** The port's security groups, whoever added them. */
  allSecurityGroupIds: list(string(), { changesWith: REGROUPS, wire: "security_groups" }),
  /** Its addresses, whoever picked them. */
  allFixedIps: list(string(), { changesWith: READDRESSES, wire: "fixed_ips", decode: addressesOf }),
  /** The `hostname` and `fqdn` of each `ip_address`. */
  dnsAssignments: list(map(string()), { changesWith: "any", wire: "dns_assignment" }),
};

type Inputs = ValuesOf<typeof inputs>;

function contradiction(port: Inputs): Objection {
  const clash = (path: keyof typeof inputs, other: string): Objection =>
    !isEmpty(port[path]) && { path, reason: `cannot be set together with ${other}` };
  const isOpen = port.portSecurityEnabled === false;
  return (
    (port.noFixedIp && clash("fixedIps", "noFixedIp")) ||
    (port.noSecurityGroups && clash("securityGroupIds", "noSecurityGroups")) ||
    (isOpen && clash("securityGroupIds", "portSecurityEnabled: false")) ||
    (isOpen && clash("allowedAddressPairs", "portSecurityEnabled: false"))
  );
}

/**
 * An update lays DHCP options over those that are there, and takes one away only when its value is null.
 * https://github.com/openstack/neutron/blob/2131d26f73/neutron/db/extradhcpopt_db.py#L90
 */
function dhcpChanges(live: Document, wanted: Document[]): Document[] {
  const keyOf = (option: Document): string => `${option.opt_name} ${option.ip_version}`;
  const dropped = except(listAt(live, "extra_dhcp_opts"), wanted, keyOf);
  return [...wanted, ...dropped.map((option) => ({ ...option, opt_value: null }))];
}

function adjustments({
  inputs: wanted,
  prior,
  changed,
  body,
  live,
}: UpdateContext<Region, Inputs, Document>): Document {
  // If someone has switched port security off, it must go on again: Neutron takes no groups for such a port.
  // https://github.com/openstack/neutron/blob/2131d26f73/neutron/plugins/ml2/plugin.py#L1927
  const secures =
    changed("securityGroupIds") && live.port_security_enabled === false && !isEmpty(wanted.securityGroupIds);
  return {
    ...needlessBinding(body, live, prior.binding),
    ...(secures && { port_security_enabled: true }),
    ...(wanted.noFixedIp && changed("noFixedIp") && { fixed_ips: [] }),
    ...(wanted.noSecurityGroups && changed("noSecurityGroups") && { security_groups: [] }),
    ...(changed("extraDhcpOptions") && { extra_dhcp_opts: dhcpChanges(live, listAt(body, "extra_dhcp_opts")) }),
  };
}

/** A connection to a network. */
export const port = neutronObject({
  type: "networking.Port",
  route,
  inputs,
  outputs,
  validate: contradiction,
  status: UP_OR_DOWN,
  lookalikes: ["name", "networkId"],
  holds: ({ client, state }) => ifPublic(client, state.networkId, state.allFixedIps),
  collides: (olds, news) =>
    olds.networkId === news.networkId &&
    (competeForAddress(listAt<string>(olds, "allFixedIps"), news.fixedIps) ||
      aMacAddress.normalize(olds.macAddress ?? "") === aMacAddress.normalize(news.macAddress ?? "none")),
  lock: (_, id) => id && `port ${id}`,
  afterRead(live, { state }) {
    const asked = withoutAutomatic(listAt(live, "fixed_ips"), state.fixedIps);
    // A flag that is false asks for nothing, so only one that is true can drift.
    return {
      ...live,
      asked_ips: asked,
      noFixedIp: state.noFixedIp && asked.length === 0,
      noSecurityGroups: state.noSecurityGroups && isEmpty(live.security_groups),
    };
  },
  listing: portListing,
  deriveInputs({ macAddress, ...derived }, state) {
    // Nova and a trunk write these when they take the port, and a reference to the server would be a cycle.
    const isTaken = /^(compute|trunk):/.test(derived.deviceOwner ?? "");
    const vnicType = derived.binding?.vnicType;
    return {
      ...(isTaken
        ? { ...omit(derived, "deviceId", "deviceOwner", "dnsName"), binding: vnicType ? { vnicType } : undefined }
        : derived),
      portSecurityEnabled: ifOff(state.portSecurityEnabled),
      allowedAddressPairs: derived.allowedAddressPairs?.map((pair) =>
        pair.macAddress === macAddress ? omit(pair, "macAddress") : pair,
      ),
    };
  },
  override: (family) => ({
    create(context) {
      const { noFixedIp, noSecurityGroups } = context.inputs;
      const none = { ...(noFixedIp && { fixed_ips: [] }), ...(noSecurityGroups && { security_groups: [] }) };
      return family.create(withBody(context, none));
    },
    update: (context) => family.update(withBody(context, adjustments(context))),
  }),
});
