import { ignoreErrors, path } from "../../../clients/http";
import type { Document, Region } from "../../../clients/openstack";
import { STABLE, isEmpty, map, mapValues, pick, set, string, type Values } from "../../core";
import { freshEntries, holdsAll, staleKeys, type EntriesChange } from "../shared/keyValues";
import { restObject } from "../shared/restObject";
import { collectionOf, type Route } from "../shared/route";
import { search } from "../shared/search";
import { byId, ofCloud } from "../shared/listing";

const ZONE = "availability_zone";
const route: Route = { service: "compute", base: path`/os-aggregates`, key: "aggregate", plural: "aggregates" };

const withoutZone = (metadata: unknown): Values =>
  mapValues((metadata ?? {}) as Values, (value, key) => (key === ZONE ? undefined : value));

const fields = {
  /** Its name, which no other may have. */
  name: string({ autoName: true, maxLength: 255 }),
  /** The availability zone that its hosts are in. Nova cannot take it away again. */
  zone: string({ ...STABLE, serverDefault: true, emptyIsUnset: true, wire: ZONE }),
  /** The names of its hosts. */
  hosts: set(string(), { inBody: false }),
  /** Entries for the scheduler's filters. */
  metadata: map(string(), {
    inBody: false,
    decode: withoutZone,
    validate: (entries) => ZONE in entries && `cannot hold ${ZONE}: set zone`,
  }),
};

const act = (client: Region, id: string, action: Document): Promise<unknown> =>
  client.service("compute").post(path`/os-aggregates/${id}/action`, action);

const hostsOf = (aggregate: Document): string[] => (aggregate.hosts ?? []) as string[];

async function removeHosts(client: Region, id: string, hosts: string[]): Promise<void> {
  for (const host of hosts) await ignoreErrors("notFound", act(client, id, { remove_host: { host } }));
}

async function addHosts(client: Region, id: string, live: Document, hosts: string[] = []): Promise<void> {
  for (const host of new Set(hosts)) if (!hostsOf(live).includes(host)) await act(client, id, { add_host: { host } });
}

async function writeMetadata(client: Region, id: string, { live, prior, wanted }: EntriesChange): Promise<void> {
  const removals = staleKeys(withoutZone(live), prior, wanted).map((key) => [key, null]);
  const metadata: Values = { ...Object.fromEntries(removals), ...freshEntries(live, wanted) };
  if (!isEmpty(metadata)) await act(client, id, { set_metadata: { metadata } });
}

/** A group of hosts, which the scheduler can tell from the others. */
export const aggregateV2 = restObject({
  type: "compute.AggregateV2",
  route,
  inputs: fields,
  identity: ["name"],
  // Nova refuses to delete one that has hosts.
  // https://github.com/openstack/nova/blob/00a030403f/nova/compute/api.py#L6654
  holds: false,
  listing: ofCloud(async ({ client }) => (await collectionOf(client, route, {}).list()).map(byId)),
  override: (family) => ({
    async complete({ client, id, inputs, live }) {
      await writeMetadata(client, id, { live: live.metadata, wanted: inputs.metadata });
      await addHosts(client, id, live, inputs.hosts);
    },
    async update(context) {
      const { client, id, inputs, prior, live, changed } = context;
      const isStale = (host: string): boolean =>
        inputs.hosts ? !inputs.hosts.includes(host) : !!prior.hosts?.includes(host);
      // A host that leaves must not be taken to the new zone, nor one that joins to the old.
      if (changed("hosts")) await removeHosts(client, id, hostsOf(live).filter(isStale));
      await family.update(context);
      if (changed("metadata"))
        await writeMetadata(client, id, { live: live.metadata, prior: prior.metadata, wanted: inputs.metadata });
      if (changed("hosts")) await addHosts(client, id, live, inputs.hosts);
    },
    async delete(context) {
      const { client, id, declared } = context;
      const live = await family.read(context);
      if (!live) return;
      const others = hostsOf(live).filter((host) => !declared.hosts?.includes(host));
      if (others.length > 0) {
        throw new Error(
          `the aggregate has hosts that the program does not name: ${others.join(", ")}. ` +
            "Have whoever added them move them, or set retainOnDelete to leave it in place.",
        );
      }
      await removeHosts(client, id, hostsOf(live));
      await family.delete(context);
    },
  }),
});

/** Finds an aggregate by its name. */
export const getAggregateV2 = search({
  name: "compute.getAggregateV2",
  route,
  filters: pick(fields, "name"),
  required: ["name"],
  arguments: {
    /** Hosts that it has. */
    hosts: set(string()),
    /** Entries that it has. */
    metadata: map(string()),
  },
  outputs: pick(fields, "zone", "hosts", "metadata"),
  narrow: (aggregates, { inputs: { hosts = [], metadata } }) =>
    aggregates.filter((one) => holdsAll(one.metadata, metadata) && hosts.every((host) => hostsOf(one).includes(host))),
});
