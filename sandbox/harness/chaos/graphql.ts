import { randomUUID } from "node:crypto";
import { buildSchema, graphqlSync } from "graphql";
import type { JsonObject } from "../../core/json";
import type { Store } from "../../core/store";
import { Account } from "../core/account";
import { mentions, pageOf } from "../core/listing";
import { scopeIn } from "../core/scope";
import { guardObjects, saveGuardObject, showGuardObject, type Noun } from "./guard";
import { addHub, deleteHub, hubsIn } from "./hubs";
import { checkOverride, createRegistry, getRegistry, updateRegistry } from "./imageRegistries";
import { typeDefs } from "./schema";
import { ChaosError, NO_DOCUMENTS, identifiersOf, type ChaosRow, type Place } from "./store";

interface Arguments extends JsonObject {
  identifiers: { accountIdentifier: string; orgIdentifier?: string; projectIdentifier?: string };
  request: JsonObject;
}

type Resolvers = Record<string, (place: Place, args: Arguments) => unknown>;

function hubById(place: Place, id: unknown): ChaosRow {
  const row = hubsIn(place)
    .list()
    .find(({ entity }) => entity.document.hubId === id);
  if (!row) throw new ChaosError(NO_DOCUMENTS);
  return row;
}

/** The sandbox reads no repository, so a hub holds nothing. */
function showHub(place: Place, { identifier, created, updated, entity: { document } }: ChaosRow): JsonObject {
  const empty = { connectorId: "", connectorScope: "PROJECT", repoBranch: "", totalFaults: 0, totalExperiments: 0 };
  const times = {
    createdAt: String(created),
    updatedAt: String(updated),
    lastSyncedAt: String(document.lastSyncedAt ?? ""),
  };
  const facts = {
    id: document.hubId,
    identity: identifier,
    identifiers: identifiersOf(place),
    isAvailable: true,
    isDefault: false,
  };
  return { ...empty, ...document, ...times, ...facts };
}

const hubOf = (place: Place, { hubName, ...request }: JsonObject): JsonObject => ({
  ...request,
  name: hubName,
  lastSyncedAt: place.account.tick(),
});

const hubs: Resolvers = {
  getChaosHub: (place, { chaosHubID }) => showHub(place, hubById(place, chaosHubID)),
  listChaosHub(place, { request }) {
    const { filter } = Object(request) as { filter?: { chaosHubName?: string } };
    return hubsIn(place)
      .list()
      .filter(({ entity }) => mentions(entity.name, filter?.chaosHubName))
      .map((row) => showHub(place, row));
  },
  addChaosHub: (place, { request }) => showHub(place, addHub(place, hubOf(place, request))),
  updateChaosHub: (place, { id, request }) =>
    showHub(place, hubsIn(place).update(hubById(place, id), { ...hubOf(place, request), hubId: id })),
  syncChaosHub(place, { id }) {
    const row = hubById(place, id);
    hubsIn(place).update(row, { ...row.entity.document, lastSyncedAt: place.account.tick() });
    return "hub synced";
  },
  deleteChaosHub(place, { id }) {
    deleteHub(place, hubById(place, id));
    return true;
  },
};

const registries: Resolvers = {
  getImageRegistry: (place, { infraID }) => getRegistry(place, infraID),
  checkImageRegistryOverride: (place, { infraID }) => checkOverride(place, infraID),
  createImageRegistry: (place, { request }) => createRegistry(place, request),
  updateImageRegistry: (place, { request }) => updateRegistry(place, request),
};

/** GraphQL has text where `/v3` has a map of a namespace's labels. Unconfirmed: that the text is JSON. */
const withLabelsAsText = (object: JsonObject): JsonObject =>
  JSON.parse(JSON.stringify(object), (key, value: unknown) =>
    key === "namespaceLabels" && typeof value === "object" ? JSON.stringify(value) : value,
  ) as JsonObject;

function guard(noun: Noun, name: string): Resolvers {
  const done = (): JsonObject => ({ message: "success", correlationId: randomUUID(), response: "" });
  const show = (place: Place, row: ChaosRow): JsonObject => ({
    identifiers: identifiersOf(place),
    createdAt: row.created,
    updatedAt: row.updated,
    [noun]: { isEnabled: false, ...withLabelsAsText(showGuardObject(place, noun, row)) },
  });
  const addressed = (place: Place, args: Arguments): ChaosRow =>
    guardObjects(place, noun).get(String(args[`${noun}Id`]));
  return {
    [`get${name}`]: (place, args) => show(place, addressed(place, args)),
    [`list${name}`](place, { request }) {
      const { pagination, filter } = request as {
        pagination?: { page: number; limit: number };
        filter?: { name?: string };
      };
      const rows = guardObjects(place, noun)
        .list()
        .filter(({ entity }) => mentions(entity.name, filter?.name));
      const items = pageOf(rows, pagination?.page ?? 0, pagination?.limit ?? 15).map((row) => show(place, row));
      return noun === "rule" ? items : { totalConditions: rows.length, conditions: items };
    },
    [`add${name}`]: (place, { request }) => saveGuardObject(place, noun, request, false) && done(),
    [`update${name}`]: (place, { request }) => saveGuardObject(place, noun, request, true) && done(),
    [`delete${name}`](place, args) {
      guardObjects(place, noun).delete(addressed(place, args));
      return done();
    },
  };
}

const resolvers = { ...hubs, ...registries, ...guard("condition", "Condition"), ...guard("rule", "Rule") };

const rootValue = Object.fromEntries(
  Object.entries(resolvers).map(([field, resolve]) => [
    field,
    (args: Arguments, store: Store): unknown => {
      const place = {
        account: new Account(store, args.identifiers.accountIdentifier),
        scope: scopeIn(args.identifiers),
      };
      // The library's objects have no prototype, and the store keeps plain ones.
      return resolve(place, structuredClone(args));
    },
  ]),
);

const schema = buildSchema(typeDefs);

export function execute(store: Store, source: string, variableValues: JsonObject | undefined): object {
  const { data = null, errors } = graphqlSync({ schema, rootValue, contextValue: store, source, variableValues });
  return { errors: errors?.map(({ message, path }) => ({ message, path })), data };
}
