import { path, type Query } from "../../../clients/http";
import type { Document, Region } from "../../../clients/openstack";
import { STABLE, boolean, integer, map, number, pick, string, omit } from "../../core";
import { writeEntries } from "../shared/keyValues";
import { link, linkEnd } from "../shared/listEntry";
import { movesRegion } from "../shared/replacing";
import { regional, regionalLookup } from "../shared/regional";
import { matching, theOnly } from "../shared/route";
import { asArguments, idOutput } from "../shared/search";
import { OPEN_TO_OTHERS, byId, inAccount } from "../shared/listing";
import { isOperator } from "../shared/login";
import { preferably, isUuid } from "./nova";

const WITH_DESCRIPTIONS = "2.55";
const fixed = { replaceOnChange: true };

const fields = {
  /** Its name, which no other may have. */
  name: string({ ...fixed, autoName: true, maxLength: 255 }),
  /** The id to give it. Unset, a UUID. */
  flavorId: string({
    ...fixed,
    ...STABLE,
    serverDefault: true,
    emptyIsUnset: true,
    wire: "id",
    maxLength: 255,
    pattern: [/^(?! )[\w. -]+(?<! )$/, "be letters, digits, dots, hyphens, underscores and inner spaces"],
  }),
  /** What it is for. */
  description: string({ emptyIsUnset: true }),
  /** Memory, in MB. */
  ram: integer({ ...fixed, required: true, min: 1 }),
  /** The number of processors. */
  vcpus: integer({ ...fixed, required: true, min: 1 }),
  /** The root disk, in GB. */
  disk: integer({ ...fixed, required: true, min: 0 }),
  /** A second, scratch disk, in GB. */
  ephemeral: integer({ ...fixed, default: 0, min: 0, wire: ["OS-FLV-EXT-DATA:ephemeral"] }),
  /** Swap space, in MB. */
  swap: integer({ ...fixed, default: 0, min: 0, decode: (size) => size || 0 }),
  /** Its share of network bandwidth, where the hypervisor has such a thing. */
  rxTxFactor: number({
    ...fixed,
    default: 1,
    wire: "rxtx_factor",
    validate: (factor) => factor <= 0 && "must be above 0",
  }),
  /** Whether all projects may use it. */
  isPublic: boolean({ ...fixed, default: false, wire: ["os-flavor-access:is_public"] }),
  /** Settings for the scheduler and the hypervisor, such as `hw:cpu_policy`. */
  extraSpecs: map(string(), { ...STABLE, inBody: false, alwaysShown: true, wire: "extra_specs" }),
};

const findFlavor = (client: Region, id: string): Promise<Document | undefined> =>
  preferably(client, WITH_DESCRIPTIONS, (nova) => nova.findUnder(path`/flavors/${id}`, "flavor"));

/**
 * Without `is_public`, an administrator is shown the public ones only.
 * https://github.com/openstack/nova/blob/00a030403f/nova/api/openstack/compute/flavors.py#L197
 */
export const listFlavors = (client: Region, query?: Query): Promise<Document[]> =>
  preferably(client, WITH_DESCRIPTIONS, (nova) =>
    nova.list(path`/flavors/detail`, "flavors", { is_public: "None", ...query }),
  );

async function withExtraSpecs(client: Region, found: Document | undefined): Promise<Document | undefined> {
  if (!found) return undefined;
  const at = path`/flavors/${String(found.id)}/os-extra_specs`;
  const specs = await client.service("compute").findUnder(at, "extra_specs");
  return specs && { ...found, extra_specs: specs };
}

/**
 * Nova answers "not found" for a public flavor too.
 * https://github.com/openstack/nova/blob/00a030403f/nova/api/openstack/compute/flavor_access.py#L56
 */
async function projectsOf(client: Region, id: string): Promise<unknown[] | undefined> {
  const at = path`/flavors/${id}/os-flavor-access`;
  return (await client.service("compute").findUnder<Document[]>(at, "flavor_access"))?.map((grant) => grant.tenant_id);
}

async function holdersOf(client: Region, { name, flavorId }: { name?: string; flavorId?: string }): Promise<string[]> {
  const holders = (await listFlavors(client)).filter((other) => other.name === name || other.id === flavorId);
  return holders.map(({ id }) => String(id));
}

/** A size of server. */
export const flavor = regional({
  type: "compute.Flavor",
  service: "compute",
  inputs: fields,
  importId: "{id}",
  identity: ["name"],
  idFrom: ["flavorId"],
  // A server keeps running when its flavor is deleted.
  holds: false,
  contents: async ({ client, id }) =>
    ((await projectsOf(client, id)) ?? []).map((one) => `the access of project ${one}`),
  collides: (olds, news) => !movesRegion(olds, news) && (news.name === olds.name || news.flavorId === olds.flavorId),
  async vetReplacement({ client, state, inputs }) {
    const other = (await holdersOf(client, inputs)).find((id) => id !== state.flavorId || movesRegion(state, inputs));
    if (other) throw new Error(`the flavor ${other} has this name or flavorId already, so the replacement would fail.`);
  },
  listing: inAccount(async ({ client }) =>
    (await listFlavors(client)).map((one) => ({
      ...byId(one),
      builtIn: !isOperator(client),
      leftOut: isOperator(client) && one["os-flavor-access:is_public"] ? OPEN_TO_OTHERS : undefined,
    })),
  ),
  deriveInputs: (derived) => (isUuid(derived.flavorId ?? "") ? omit(derived, "flavorId") : derived),
  async read({ client, id }) {
    const found = await findFlavor(client, id);
    return withExtraSpecs(client, found && { ...found, id });
  },
  find: ({ client, inputs }) => holdersOf(client, inputs),
  async create({ client, inputs, body }) {
    const nova = client.service("compute", inputs.description ? WITH_DESCRIPTIONS : undefined);
    return (await nova.post<{ flavor: { id: string } }>(path`/flavors`, { flavor: body })).flavor.id;
  },
  async complete({ client, id, inputs, live }) {
    const change = { live: live.extra_specs, wanted: inputs.extraSpecs };
    await writeEntries(client.service("compute"), path`/flavors/${id}/os-extra_specs`, "extra_specs", change);
  },
  async update({ client, id, inputs, prior, live, changed }) {
    if (changed("description")) {
      const body = { flavor: { description: inputs.description ?? null } };
      await client.service("compute", WITH_DESCRIPTIONS).put(path`/flavors/${id}`, body);
    }
    if (!changed("extraSpecs")) return;
    const change = { live: live.extra_specs, prior: prior.extraSpecs, wanted: inputs.extraSpecs };
    await writeEntries(client.service("compute"), path`/flavors/${id}/os-extra_specs`, "extra_specs", change);
  },
  delete: ({ client, id }) => client.service("compute").delete(path`/flavors/${id}`),
});

const filters = asArguments(
  pick(fields, "name", "flavorId", "description", "ram", "vcpus", "disk", "swap", "rxTxFactor", "isPublic"),
);

/** Finds one flavor. */
export const getFlavor = regionalLookup({
  name: "compute.getFlavor",
  service: "compute",
  inputs: {
    ...filters,
    /** Its least memory, in MB. */
    minRam: integer({ min: 0 }),
    /** Its least root disk, in GB. */
    minDisk: integer({ min: 0 }),
  },
  outputs: { ...filters, ...pick(fields, "extraSpecs"), ...idOutput },
  async run({ client, inputs }) {
    const { flavorId, minRam = 0, minDisk = 0 } = inputs;
    // A flavor that was disabled is listed only for an administrator, but can still be read.
    // https://github.com/openstack/nova/blob/00a030403f/nova/api/openstack/compute/flavors.py#L226
    const listed = flavorId ? [(await findFlavor(client, flavorId)) ?? []].flat() : await listFlavors(client);
    const matches = matching(listed, filters, inputs).filter(
      ({ ram, disk }) => Number(ram) >= minRam && Number(disk) >= minDisk,
    );
    return withExtraSpecs(client, theOnly(matches));
  },
});

/** Lets a project use a private flavor. */
export const flavorAccess = link({
  type: "compute.FlavorAccess",
  service: "compute",
  inputs: {
    /** The flavor. */
    flavorId: linkEnd("compute.Flavor"),
    /** The project. */
    tenantId: linkEnd("identity.Project"),
  },
  members: projectsOf,
  hasList: ({ isPublic }) => !isPublic,
  // Before 2.7 Nova takes this for a public flavor too, and never shows it.
  // https://github.com/openstack/nova/blob/00a030403f/nova/api/openstack/compute/flavor_access.py#L82
  add: (client, id, tenant) =>
    client.service("compute", "2.7").post(path`/flavors/${id}/action`, { addTenantAccess: { tenant } }),
  remove: (client, id, tenant) =>
    client.service("compute").post(path`/flavors/${id}/action`, { removeTenantAccess: { tenant } }),
});
