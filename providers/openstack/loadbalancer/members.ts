import { confirmWrite } from "../../../operation";
import { ignoreErrors, path } from "../../../clients/http";
import type { Document, Region } from "../../../clients/openstack";
import { AlreadyThere, STABLE, integer, object, set, string, type Objection, type Values } from "../../core";
import { anAddress } from "../networking/family/addresses";
import { regional } from "../shared/regional";
import { collectionOf } from "../shared/route";
import { hasFailed } from "../shared/status";
import { PORT_RANGE } from "./fields";
import { endpointKey, memberClaim, memberSettings, type Endpoint } from "./member";
import { routes } from "./routes";
import { loadBalancerIdOf, provisioning, writeUnder } from "./locking";

const liveKeyOf = ({ address, protocol_port: protocolPort }: Document): string =>
  endpointKey({ address, protocolPort } as Endpoint);

export const listedMember = {
  ...memberSettings,
  /** Its id. */
  id: string({ readOnly: true }),
  /** Its name. */
  name: string({ maxLength: 255 }),
  /** The server's address. */
  address: string({ ...anAddress, required: true }),
  /** The server's port. */
  protocolPort: integer({ ...PORT_RANGE, required: true, wire: "protocol_port" }),
  /** The subnet through which the server is reached. Unset, the load balancer's. */
  subnetId: string({ emptyIsUnset: true, wire: "subnet_id", references: "networking.Subnet" }),
};

/** All the servers of a pool, set in one call. An update removes any member that is not in the list. */
export const members = regional({
  type: "loadbalancer.Members",
  service: "loadBalancer",
  inputs: {
    /** The pool. Its id is this resource's too. */
    poolId: string({ required: true, replaceOnChange: true, inBody: false, references: "loadbalancer.Pool" }),
    /** The servers. */
    members: set(object(listedMember), { ...STABLE, validate: repeatedEndpoint }),
  },
  identity: ["poolId"],
  isSetting: true,
  holds: false,
  idFrom: ["poolId"],
  claims: ({ poolId, members = [] }) => members.map((member) => memberClaim(poolId, member)),
  importId: "{id}",
  listing: { comesOutAs: "loadbalancer.Member" },
  async read({ client, id }) {
    const listed = await ignoreErrors("notFound", membersOf(client, id));
    return listed && { poolId: id, members: listed };
  },
  async create({ client, inputs: { poolId }, body }) {
    await writeUnder(client, await loadBalancerIdOf(client, { poolId }), async () => {
      // A member that is already there has another owner, even if we list it too. Their delete would remove it.
      const others = (await membersOf(client, poolId)).map(liveKeyOf);
      if (others.length === 0) return putAll(client, poolId, body.members);
      throw new AlreadyThere(
        `the pool already has members (${others.join(", ")}), and was left as it is. ` +
          "If this resource was renamed, give its old name in the aliases option. " +
          `If nothing else manages them, adopt them with the option { import: "${poolId}" }.`,
        poolId,
      );
    });
    return poolId;
  },
  complete: async ({ live }) => expectNoFailure(live.members as Document[]),
  async update({ client, id, body }) {
    await writeUnder(client, await loadBalancerIdOf(client, { poolId: id }), () => putAll(client, id, body.members));
    expectNoFailure(await membersOf(client, id));
  },
  async delete({ client, id: poolId, declared, entries }) {
    const members = (declared.members ?? []).filter((member) => entries.release(memberClaim(poolId, member)));
    const loadBalancerId = await loadBalancerIdOf(client, { poolId });
    const left = await writeUnder(client, loadBalancerId, async () => {
      const listed = await membersOf(client, poolId);
      const others = without(listed, members);
      if (others.length > 0) return listed.filter((member) => !others.includes(member));
      if (listed.length > 0) await putAll(client, poolId, []);
      return [];
    });
    // When the pool has other members too, the batch call would remove them, so ours go one by one.
    // https://github.com/openstack/octavia/blob/0e6ea11c29/octavia/api/v2/controllers/member.py#L459
    const collection = collectionOf(client, routes.members, { poolId });
    for (const { id } of left) {
      const removal = writeUnder(client, loadBalancerId, () => collection.delete(id as string));
      await ignoreErrors("notFound", removal);
    }
    await confirmWrite("the removal of the members", async () => {
      const listed = await membersOf(client, poolId);
      return without(listed, members).length === listed.length;
    });
  },
});

const membersOf = (client: Region, poolId: string): Promise<Document[]> =>
  collectionOf(client, routes.members, { poolId }).list();

function without(listed: Document[], declared: Endpoint[]): Document[] {
  const keys = new Set(declared.map(endpointKey));
  return listed.filter((member) => !keys.has(liveKeyOf(member)));
}

async function putAll(client: Region, poolId: string, wanted: unknown = []): Promise<void> {
  // Octavia resets every setting that is left out, but for these two.
  // https://github.com/openstack/octavia/blob/0e6ea11c29/octavia/api/v2/types/member.py#L63
  const members = (wanted as Values[]).map((member) => ({ name: "", subnet_id: null, ...member }));
  await client.service("loadBalancer").put(path`/lbaas/pools/${poolId}/members`, { members });
}

function expectNoFailure(listed: Document[]): void {
  const failed = listed.filter((member) => hasFailed(provisioning, member)).map(liveKeyOf);
  if (failed.length > 0) throw new Error(`these members are in the state ERROR: ${failed.join(", ")}.`);
}

function repeatedEndpoint(declared: Endpoint[]): Objection {
  const seen = new Set<string>();
  const index = declared.findIndex((member) => seen.size === seen.add(endpointKey(member)).size);
  return index >= 0 && { path: `[${index}]`, reason: "has the address and port of an earlier member" };
}
