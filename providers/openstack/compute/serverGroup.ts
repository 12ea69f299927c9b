import { path } from "../../../clients/http";
import type { Document, Region } from "../../../clients/openstack";
import { STABLE, integer, isEmpty, list, listOfOne, map, object, string } from "../../core";
import { regional, regionalLookup } from "../shared/regional";
import { theOnly } from "../shared/route";
import { idOutput } from "../shared/search";
import { byId, ofProject } from "../shared/listing";
import { preferably } from "./nova";

const WITH_RULES = "2.64";
const GROUPS = path`/os-server-groups`;

const rules = {
  /** The most members that one host may run. */
  maxServerPerHost: integer({ min: 1, wire: "max_server_per_host" }),
};

const members = {
  /** The ids of its servers. */
  members: list(string(), { changesWith: "any" }),
};

/**
 * Before the rules came, the one policy was in a list.
 * https://github.com/openstack/nova/blob/00a030403f/nova/api/openstack/compute/schemas/server_groups.py#L61
 */
const withPolicy = (group: Document): Document => ({
  ...group,
  policy: group.policy ?? (group.policies as string[] | undefined)?.[0],
});

async function findGroup(client: Region, id: string): Promise<Document | undefined> {
  const group = await preferably(client, WITH_RULES, (nova) => nova.findUnder(path`${GROUPS}/${id}`, "server_group"));
  return group && withPolicy(group);
}

const membersOf = async (client: Region, id: string): Promise<string[]> =>
  ((await findGroup(client, id))?.members ?? []) as string[];

/**
 * Nova sends no link to the next page of this list.
 * https://github.com/openstack/nova/blob/00a030403f/nova/api/openstack/compute/server_groups.py#L199
 */
async function allGroups(client: Region): Promise<Document[]> {
  const groups = new Map<unknown, Document>();
  for (let offset = -1; offset < groups.size;) {
    offset = groups.size;
    const page = await preferably(client, WITH_RULES, (nova) =>
      nova.list(GROUPS, "server_groups", { offset: offset || undefined }),
    );
    for (const group of page) groups.set(group.id, group);
  }
  return [...groups.values()];
}

const groupsNamed = async (client: Region, name: string): Promise<Document[]> =>
  (await allGroups(client)).filter((group) => group.name === name).map(withPolicy);

/** Keeps servers on one host, or apart. A server joins through its `schedulerHints`. */
export const serverGroup = regional({
  type: "compute.ServerGroup",
  service: "compute",
  inputs: {
    /** Its name. */
    name: string({ autoName: true, maxLength: 255 }),
    /** Its one policy. The soft ones are a wish, and the others a must. */
    policies: string({ wire: "policy", oneOf: ["affinity", "anti-affinity", "soft-affinity", "soft-anti-affinity"] }),
    /** Loosens `anti-affinity`. */
    rules: object(rules, {
      ...STABLE,
      serverDefault: true,
      typeName: "Rules",
    }),
    /** More fields for the request that makes it. */
    valueSpecs: map(string(), { writeOnly: true, inBody: false, emptyIsUnset: true }),
  },
  outputs: members,
  validate: [
    ({ policies }) => !policies && { path: "policies", reason: "is required" },
    ({ policies, rules }) =>
      !isEmpty(rules) && policies !== "anti-affinity" && { path: "rules", reason: "needs the policy anti-affinity" },
  ],
  lookalikes: ["name"],
  importId: "{id}",
  // A server joins a group only when it is made.
  async holds({ client, id }) {
    const servers = await membersOf(client, id);
    return servers.length > 0 && `its members, which cannot join another group: ${servers.join(", ")}`;
  },
  contents: async ({ client, id }) => (await membersOf(client, id)).map((one) => `the membership of server ${one}`),
  listing: ofProject(async ({ client }) => (await allGroups(client)).map(byId)),
  read: ({ client, id }) => findGroup(client, id),
  find: async ({ client, inputs }) => (await groupsNamed(client, inputs.name)).map(({ id }) => String(id)),
  async create({ client, inputs: { name, policies, rules, valueSpecs }, body }) {
    const [version, group] = isEmpty(rules)
      ? [policies?.startsWith("soft-") ? "2.15" : undefined, { name, policies: [policies] }]
      : [WITH_RULES, body];
    const request = { server_group: { ...valueSpecs, ...group } };
    return (await client.service("compute", version).post<{ server_group: { id: string } }>(GROUPS, request))
      .server_group.id;
  },
  delete: ({ client, id }) => client.service("compute").delete(path`${GROUPS}/${id}`),
});

/** Finds one of the project's server groups by its name. */
export const getServergroupV2 = regionalLookup({
  name: "compute.getServergroupV2",
  service: "compute",
  inputs: {
    /** Its name. */
    name: string({ required: true }),
  },
  outputs: {
    ...idOutput,
    ...members,
    /** Its one policy. */
    policies: list(string(), { ...listOfOne, wire: "policy" }),
    /** What loosens the policy. */
    rules: list(object(rules), listOfOne),
    /** Empty on all but the oldest clouds. */
    metadata: map(string()),
    /** The project that owns it. */
    projectId: string({ wire: "project_id" }),
    /** The user that made it. */
    userId: string({ wire: "user_id" }),
  },
  run: async ({ client, inputs }) => theOnly(await groupsNamed(client, inputs.name)),
});
