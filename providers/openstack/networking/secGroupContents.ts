// What Neutron deletes with a security group: its rules, and other groups' rules that name it as their other end.
// https://github.com/openstack/neutron/blob/2131d26f73/neutron/db/models/securitygroup.py#L73
import { ignoreErrors, path } from "../../../clients/http";
import type { Document, Region } from "../../../clients/openstack";
import { SECURITY_GROUP_RULES, at } from "./family/routes";

const REMOTES = ["remote_ip_prefix", "remote_group_id", "remote_address_group_id"];
const TRAFFIC = ["direction", "ethertype", "protocol", "port_range_min", "port_range_max", ...REMOTES];

/** How a template names the group that its rule is put in. */
export const PARENT = "PARENT";

export const letsAllOut = (rule: Document): boolean =>
  rule.direction === "egress" && ["protocol", ...REMOTES].every((key) => !rule[key]);

/**
 * The rules that a cloud puts in each new group, where it has the extension for that:
 * https://docs.openstack.org/api-ref/network/v2/#security-group-default-rules-default-security-group-rules
 */
export async function allTemplates(client: Region): Promise<Document[]> {
  const listing = client.service("network").list(path`/default-security-group-rules`, "default_security_group_rules");
  return (await ignoreErrors(["rejected", "forbidden"], listing)) ?? [];
}

/** Those for any group but `default`, as they would be in this one. */
export async function templateRules(client: Region, groupId: string): Promise<Document[]> {
  return (await allTemplates(client))
    .filter((rule) => rule.used_in_non_default_sg)
    .map((rule) => (rule.remote_group_id === PARENT ? { ...rule, remote_group_id: groupId } : rule));
}

export const fitsTemplate = (templates: Document[], rule: Document): boolean =>
  templates.some((template) => TRAFFIC.every((key) => (template[key] ?? null) === (rule[key] ?? null)));

export async function rulesThatGoWith(client: Region, id: string): Promise<string[]> {
  const rules = at(client, SECURITY_GROUP_RULES);
  const inside = (await rules.list({ security_group_id: id })).filter((rule) => !letsAllOut(rule));
  const templates = inside.length > 0 ? await templateRules(client, id) : [];
  const outside = (await rules.list({ remote_group_id: id })).filter(
    (rule) => rule.remote_group_id === id && rule.security_group_id !== id,
  );
  return [
    ...inside.filter((rule) => !fitsTemplate(templates, rule)).map((rule) => `rule ${rule.id}`),
    ...outside.map((rule) => `rule ${rule.id} of the security group ${rule.security_group_id}`),
  ];
}
