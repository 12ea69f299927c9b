import type { Document } from "../../../clients/openstack";
import { listAt } from "../shared/items";
import { ofProject, ownObjects } from "../shared/listing";
import { asListed, isAdoptable } from "./family/listing";
import { SECURITY_GROUPS } from "./family/routes";
import { PARENT, allTemplates, fitsTemplate, letsAllOut } from "./secGroupContents";

/** Neutron makes it in every project. */
const isDefault = (group: Document): boolean => group.name === "default";

/**
 * Octavia makes one for each load balancer, and keeps its rules.
 * https://github.com/openstack/octavia/blob/0e6ea11c29/octavia/network/drivers/neutron/allowed_address_pairs.py#L141
 */
const isOctavias = (group: Document): boolean => /^lb-[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/.test(String(group.name));

/** With no templates, `default` starts by letting its members reach each other. */
const AMONG_MEMBERS = ["IPv4", "IPv6"].map((ethertype) => ({
  direction: "ingress",
  ethertype,
  remote_group_id: PARENT,
}));

const OF_AN_OPEN_GROUP = "Its group is open to other projects, which may depend on it.";

export const secGroupListing = ofProject(async (context) =>
  (await ownObjects(context, SECURITY_GROUPS)).map((group) => {
    const listed = asListed(context.client, group);
    return isDefault(group) || isOctavias(group) ? { ...listed, builtIn: true, leftOut: undefined } : listed;
  }),
);

export const secGroupRuleListing = ofProject(async (context) => {
  const { client } = context;
  const groups = await ownObjects(context, SECURITY_GROUPS);
  const templates = await allTemplates(client);
  const ofDefault = [...AMONG_MEMBERS, ...templates.filter((rule) => rule.used_in_default_sg)];
  const ofOthers = templates.filter((rule) => rule.used_in_non_default_sg);
  // A program that declared a rule which every new group has could not be run on another project.
  const cameWith = (group: Document, rule: Document): boolean =>
    letsAllOut(rule) ||
    fitsTemplate(
      isDefault(group) ? ofDefault : ofOthers,
      rule.remote_group_id === rule.security_group_id ? { ...rule, remote_group_id: PARENT } : rule,
    );
  return groups.flatMap((group) =>
    listAt(group, "security_group_rules").map((rule) => {
      const builtIn = isOctavias(group) || cameWith(group, rule);
      return {
        id: String(rule.id),
        name: [group.name, rule.direction, rule.protocol, rule.port_range_min].filter(Boolean).join(" "),
        builtIn,
        leftOut: builtIn || isAdoptable(client, group) ? undefined : OF_AN_OPEN_GROUP,
      };
    }),
  );
});
