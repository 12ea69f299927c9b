import { isIPv4, isIPv6 } from "node:net";
import { path } from "../../../clients/http";
import { under } from "../../../clients/openstack";
import { STABLE, integer, sameIgnoringCase, set, string, type Objection, type ValuesOf } from "../../core";
import { collectionOf, type Route } from "../shared/route";
import { underParent } from "../shared/underParent";
import { inside, isOwn } from "../shared/listing";
import { actingFor, designateObject } from "./designateObject";
import { DOMAIN_NAME, MAX_TTL, awaited, described, extensible, owned } from "./fields";
import { wasAdded } from "./zone";

const route: Route<{ zoneId: string }> = {
  service: "dns",
  base: ({ zoneId }) => path`/zones/${zoneId}/recordsets`,
  plural: "recordsets",
};

const inputs = {
  ...described,
  ...owned,
  ...extensible,
  ...awaited,
  /** The zone that it is in. */
  zoneId: string({ required: true, replaceOnChange: true, inBody: false, wire: "zone_id", references: "dns.Zone" }),
  /** The full name, with a dot at the end. It is required. */
  name: string(DOMAIN_NAME),
  /** The records' type, such as `A` or `MX`. It is required. */
  type: string({
    ...STABLE,
    replaceOnChange: true,
    alwaysShown: true,
    pattern: [/^[A-Z][A-Z0-9]*$/, "be a record type in capitals"],
  }),
  /** The records' data, as in a zone file. */
  records: set(string(), { required: true }),
  /** Seconds for which they may be cached. Unset, the zone's. */
  ttl: integer({ min: 0, max: MAX_TTL, cleared: null }),
};

type Inputs = ValuesOf<typeof inputs>;

const isWithin = (name: string, zone: string): boolean => `.${name}`.toLowerCase().endsWith(`.${zone}`.toLowerCase());

const FORMS = new Map<string, [fits: (record: string) => boolean, form: string]>([
  ["A", [isIPv4, "an IPv4 address"]],
  ["AAAA", [isIPv6, "an IPv6 address"]],
  ["CNAME", [(record) => record.endsWith("."), "a full domain name that ends with a dot"]],
]);

/** A change to or from a CNAME deletes first, so what Designate would refuse afterwards is refused here. */
function recordProblem({ type = "", records }: Inputs): Objection {
  if (type === "CNAME" && new Set(records).size > 1) return { path: "records", reason: "can hold only one CNAME" };
  const [fits, form] = FORMS.get(type) ?? [];
  const index = fits ? records.findIndex((record) => !fits(record)) : -1;
  return index >= 0 && { path: `records[${index}]`, reason: `must be ${form}` };
}

/** The records of one name and type. Its id is `<zone id>/<own id>`; an import may put `<project id>/` before that. */
export const recordSet = designateObject({
  type: "dns.RecordSet",
  noun: "record set",
  ready: ["ACTIVE"],
  route,
  inputs,
  validate: [
    ({ name, type }) => !(name && type) && { path: name ? "type" : "name", reason: "is required" },
    recordProblem,
  ],
  identity: ["zoneId", "name", "type"],
  // A CNAME shares its name with nothing.
  // https://github.com/openstack/designate/blob/9f82089b27/designate/central/service.py#L214
  collides: (olds, news) =>
    olds.zoneId === news.zoneId &&
    sameIgnoringCase(olds.name, news.name) &&
    (olds.type === news.type || olds.type === "CNAME" || news.type === "CNAME"),
  idFrom: ["zoneId"],
  importId: "{id}",
  async locate({ parts }) {
    const [id, zoneId, projectId, ...more] = parts.id.split("/").reverse();
    if (id && zoneId && more.length === 0)
      return { ...parts, id: `${zoneId}/${id}`, zoneId, ...(projectId && { projectId }) };
    throw new Error(`the id ${JSON.stringify(parts.id)} must have the form zoneId/id or projectId/zoneId/id.`);
  },
  async vetReplacement({ client, state, inputs: { zoneId, projectId, name = "", type } }) {
    const service = actingFor(client, projectId).service("dns");
    const apex = under<string>(await service.get(path`/zones/${zoneId}`), "name");
    if (!isWithin(name, apex)) throw new Error(`name must be in the zone ${apex}`);
    if (type === "CNAME" && isWithin(apex, name)) throw new Error("type cannot be CNAME at the top of a zone.");
    const isNamed = (other: unknown): boolean => sameIgnoringCase(String(other), name);
    if (type !== "CNAME" || zoneId !== state.zoneId || !isNamed(state.name)) return;
    const listed = await service.list(path`/zones/${zoneId}/recordsets`, "recordsets", { name });
    const others = listed.filter((one) => isNamed(one.name) && one.type !== state.type && one.action !== "DELETE");
    if (others.length === 0) return;
    const types = others.map((one) => one.type).join(", ");
    throw new Error(
      `type cannot be CNAME while ${name} has other records (${types}). Use another name, or keep the type.`,
    );
  },
  listing: inside("dns.Zone", async ({ client, id: zoneId, state }) => {
    // The records of a secondary zone are copies.
    const listed = state.type === "SECONDARY" ? [] : await collectionOf(client, route, { zoneId }).list();
    return listed
      .filter((one) => isOwn(client, one) && wasAdded(one, String(state.name)))
      .map(({ id, name, type }) => ({ id: `${zoneId}/${id}`, name: `${name} ${type}` }));
  }),
  override: (family) => underParent(family, "zoneId", "zoneId/id"),
});
