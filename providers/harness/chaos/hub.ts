import type { HarnessClient, Scope } from "../../../clients/harness";
import { ChaosApi, GitHubs, Hubs } from "../../../clients/harness/chaos";
import { boolean, integer, objectLookup, omit, string } from "../../core";
import { container, type Located } from "../shared/contents";
import { projectNeedsOrganization } from "../shared/entity";
import { atEveryScope } from "../shared/references";
import { withScope } from "../shared/scope";
import { setByHarness } from "../shared/setByHarness";
import { harness } from "../vendor";
import { HUB, idResult, inAnyScope, inProject, labels, textTimes } from "./fields";
import { templatesIn } from "./hubV2";
import { idByName } from "./select";

const hubsIn = (client: HarnessClient, scope: Scope): GitHubs => new GitHubs(new ChaosApi(client, scope));

const inputs = {
  ...inAnyScope,
  ...labels,
  /** The identifier of the Git connector, with no prefix. */
  connectorId: string({ required: true, minLength: 1 }),
  /** The scope that the connector is in. */
  connectorScope: string({ default: "PROJECT", oneOf: ["PROJECT", "ORGANISATION", "ACCOUNT"] }),
  /** The repository, for a connector that stands for a whole Git account. */
  repoName: string({ cleared: "" }),
  /** The branch. */
  repoBranch: string({ required: true, minLength: 1 }),
  /** Whether it is the hub that Harness supplies. */
  isDefault: boolean({ ...setByHarness, changesWith: "any" }),
};

const synced = {
  /** When Harness last read the repository. */
  lastSyncedAt: string({ changesWith: "any" }),
};

const outputs = {
  ...textTimes,
  ...synced,
  /** Whether Harness could read the repository. */
  isAvailable: boolean({ changesWith: "any" }),
  /** How many experiments it holds. */
  totalExperiments: integer({ changesWith: "any" }),
  /** How many faults it holds. */
  totalFaults: integer({ changesWith: "any" }),
};

/** Templates name their hub by its identity, which only the REST API gives beside its id. */
async function templatesOf({ client, id, state }: Located): Promise<string[]> {
  const hub = (await new Hubs(new ChaosApi(client, state)).list()).find(({ hubId }) => hubId === id);
  return hub ? templatesIn({ client, id: String(hub.identity || id), state }) : [];
}

/** A ChaosHub whose faults and experiments are kept in Git. */
export const chaosHub = harness.resource({
  type: "chaos.Hub",
  inputs,
  outputs,
  validate: projectNeedsOrganization,
  identity: ["orgId", "projectId", "name"],
  ...container(templatesOf),
  importId: atEveryScope("{id}"),
  listing: { comesOutAs: HUB, overlaps: (own, listed) => own.id === listed.hubId },

  async read({ client, id, state }) {
    const found = await hubsIn(client, state).find(id);
    return found && withScope(found, state);
  },
  find: async ({ client, inputs }) => idByName(await hubsIn(client, inputs).list(inputs.name), inputs.name, "id"),
  create: ({ client, inputs, body }) => hubsIn(client, inputs).create(body),
  update: ({ client, id, inputs, merged }) => hubsIn(client, inputs).update(id, merged),
  delete: ({ client, id, state }) => hubsIn(client, state).delete(id),
});

/** Reads a ChaosHub by its name. */
export const getChaosHub = objectLookup(harness, {
  name: "chaos.getHub",
  address: {
    ...inAnyScope,
    /** Its name. */
    name: string({ required: true }),
  },
  outputs: { ...omit(inputs, "connectorScope"), ...outputs, ...idResult },
  expectable: [],
  async find(client, wanted) {
    const hubs = await hubsIn(client, wanted).list(wanted.name);
    const id = idByName(hubs, wanted.name, "id");
    const found = hubs.find((hub) => hub.id === id);
    return found && withScope(found, wanted);
  },
});

/** A hub may be named with its scope in front, which then takes the place of the resource's. */
function hubAt({ hubId, orgId, projectId }: Scope & { hubId: string }): Scope & { id: string } {
  const parts = hubId.split("/");
  const id = parts.pop() ?? "";
  return { id, orgId: parts[0] ?? orgId, projectId: parts[1] ?? projectId };
}

/** Has Harness read a hub's repository once, when the resource is made. Its delete changes nothing. */
export const chaosHubSync = harness.resource({
  type: "chaos.HubSync",
  inputs: {
    ...inProject,
    /** The hub's id, or `org/project/id`. */
    hubId: string({ required: true, pattern: [/^[^/]+(\/[^/]+){0,2}$/, "be a hub's id, or org/project/id"] }),
  },
  outputs: synced,
  idFrom: ["hubId"],
  isSetting: true,
  holds: false,
  listing: { impossible: "It is an action, of which Harness keeps no object." },

  async read({ client, id, state }) {
    const found = await hubsIn(client, hubAt(state)).find(id);
    return found && withScope({ hubId: state.hubId, lastSyncedAt: found.lastSyncedAt }, state);
  },
  async create({ client, inputs }) {
    const hub = hubAt(inputs);
    await hubsIn(client, hub).sync(hub.id);
    return hub.id;
  },
  delete: async () => undefined,
});
