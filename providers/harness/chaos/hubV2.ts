import type { Entity, HarnessClient, Scope } from "../../../clients/harness";
import { ChaosApi, Hubs, TEMPLATE_KINDS, Templates } from "../../../clients/harness/chaos";
import { boolean, integer, objectLookup, string } from "../../core";
import { container, type Located } from "../shared/contents";
import { projectNeedsOrganization } from "../shared/entity";
import { EVERY_SCOPE } from "../shared/listing";
import { addressPart, atEveryScope } from "../shared/references";
import { withScope } from "../shared/scope";
import { CONNECTOR } from "../shared/targets";
import { harness } from "../vendor";
import { HUB, inAnyScope, labels, record } from "./fields";
import { idByName, listedInChaos } from "./select";

const hubsIn = (client: HarnessClient, scope: Scope): Hubs => new Hubs(new ChaosApi(client, scope));

const inputs = {
  ...inAnyScope,
  ...labels,
  /** What templates and experiments call it, and the resource's id. */
  identity: string({ required: true, minLength: 1, replaceOnChange: true }),
  /** A Git connector. Prefix `org.` or `account.` for a wider scope's. Harness does not yet keep such a hub in Git. */
  connectorRef: string({ ...addressPart, references: CONNECTOR }),
  /** The repository, for a connector that stands for a whole Git account. */
  repoName: string({ replaceOnChange: true }),
  /** The branch. */
  repoBranch: string({ replaceOnChange: true }),
};

const outputs = {
  ...record,
  /** Harness's own id for it. */
  hubId: string({ changesWith: [] }),
  /** Whether it is the hub that Harness supplies. */
  isDefault: boolean({ changesWith: "any" }),
  /** The identifier of its Git connector. */
  connectorId: string({ changesWith: "any" }),
  /** The URL of its repository. */
  repoUrl: string({ changesWith: "any" }),
  /** When Harness last read the repository, in milliseconds since 1970. */
  lastSyncedAt: integer({ changesWith: "any" }),
  /** How many action templates it holds. */
  actionTemplateCount: integer({ changesWith: "any" }),
  /** How many experiment templates it holds. */
  experimentTemplateCount: integer({ changesWith: "any" }),
  /** How many fault templates it holds. */
  faultTemplateCount: integer({ changesWith: "any" }),
  /** How many probe templates it holds. */
  probeTemplateCount: integer({ changesWith: "any" }),
};

/** A read gives the connector's identifier and its scope apart. */
function connectorOf({ connectorId, connectorScope }: Entity): string | undefined {
  if (typeof connectorId !== "string" || !connectorId) return undefined;
  const prefix = connectorScope === "ACCOUNT" ? "account." : connectorScope === "ORGANISATION" ? "org." : "";
  return connectorId.includes(".") ? connectorId : prefix + connectorId;
}

async function readHub({ client, id, state }: Located): Promise<Entity | undefined> {
  const found = await hubsIn(client, state).find(id);
  return found && withScope({ ...found, connectorRef: connectorOf(found) }, state);
}

/** `id` is the hub's identity. */
export async function templatesIn({ client, id, state }: Located): Promise<string[]> {
  const lists = TEMPLATE_KINDS.map(async (kind) => {
    const templates = await new Templates(new ChaosApi(client, state), kind, id).list();
    return [...new Set(templates.map(({ identity }) => `${kind} template "${String(identity)}"`))].sort();
  });
  return (await Promise.all(lists)).flat();
}

/** A ChaosHub, which holds templates of actions, probes, faults and experiments. */
export const chaosHubV2 = harness.resource({
  type: HUB,
  inputs,
  outputs,
  validate: projectNeedsOrganization,
  identity: ["orgId", "projectId", "identity"],
  idFrom: ["identity"],
  importId: atEveryScope("{id}"),
  ...container(templatesIn),
  listing: listedInChaos(EVERY_SCOPE, async (api) =>
    (await new Hubs(api).list()).filter((hub) => !hub.isDefault).map((hub) => ({ identifier: String(hub.identity) })),
  ),

  read: readHub,
  find: async ({ client, inputs }) => (await hubsIn(client, inputs).find(inputs.identity)) && inputs.identity,
  async create({ client, inputs, body }) {
    await hubsIn(client, inputs).create(body);
    return inputs.identity;
  },
  update: ({ client, id, inputs, merged }) => hubsIn(client, inputs).update(id, merged),
  delete: ({ client, id, state }) => hubsIn(client, state).delete(id),
});

/** Reads a ChaosHub by its identity or its name. */
export const getChaosHubV2 = objectLookup(harness, {
  name: "chaos.getHubV2",
  address: {
    ...inAnyScope,
    /** Its identity. */
    identity: string(),
    /** Its name. */
    name: string(),
  },
  exactlyOne: [["identity", "name"]],
  outputs: {
    ...inputs,
    ...outputs,
    /** Its identity. */
    id: string({ readFrom: "identity" }),
  },
  expectable: [],
  async find(client, state) {
    const id = state.identity || idByName(await hubsIn(client, state).list(), state.name, "identity");
    return id === undefined ? undefined : readHub({ client, id, state });
  },
});
