import type { Entity, HarnessClient, Scope } from "../../../clients/harness";
import { inModule } from "../../../clients/harness/contents";
import { filtersOf } from "../../../clients/harness/gitops";
import { expectIdentified } from "../../../clients/harness/identified";
import { STABLE, isRecord, json, mapValues, parseJson, pick, string, type Objection, type Values } from "../../core";
import { entityFields, projectScope } from "../shared/fields";
import { inProjects } from "../shared/listing";
import { lookupOf } from "../shared/lookup";
import { expectAddress } from "../shared/references";
import { harness } from "../vendor";

const APPLICATION = "APPLICATION";

function mustHoldLists(text: string): Objection {
  let properties: unknown;
  try {
    properties = parseJson(text);
  } catch {
    // The field's own rule says where the text is wrong.
    return undefined;
  }
  const isTexts = (value: unknown): boolean => Array.isArray(value) && value.every((one) => typeof one === "string");
  return (
    !(isRecord(properties) && Object.values(properties).every(isTexts)) &&
    "must be an object whose values are lists of strings"
  );
}

const inputs = {
  /** The resource's id. Unique in its project. */
  identifier: string({ required: true, minLength: 1, replaceOnChange: true }),
  ...pick(entityFields, "name"),
  /** The identifier of its project's organization. */
  orgId: { ...projectScope.orgId, wire: "orgIdentifier", inBody: true },
  /** The identifier of its project. */
  projectId: { ...projectScope.projectId, wire: "projectIdentifier", inBody: true },
  /** The kind of object that it filters. */
  type: string({ required: true, oneOf: [APPLICATION], replaceOnChange: true, wire: "filterType" }),
  /** What it lets through, as JSON with a list for each key, such as `{"healthStatus": ["Degraded"]}`. */
  filterProperties: json({
    required: true,
    validate: mustHoldLists,
    encode: (text) => parseJson(text as string),
    // A reply may have one value in place of a list of one.
    decode: (all) => JSON.stringify(mapValues(all as Values, (value) => [value ?? []].flat())),
  }),
  /** Who can see and use it. */
  filterVisibility: string({ oneOf: ["EveryOne", "OnlyCreator"], serverDefault: true, ...STABLE }),
};

async function read(
  client: HarnessClient,
  id: string,
  address: Scope & { type?: string },
): Promise<Entity | undefined> {
  expectAddress({ ...address }, "type");
  const found = expectIdentified(await filtersOf(client, address).find(id, { filterType: address.type }));
  return found && { filterProperties: {}, ...found };
}

/** A saved filter for the list of GitOps applications. */
export const gitopsFilters = harness.resource({
  type: "platform.GitopsFilters",
  inputs,
  identity: ["orgId", "projectId", "type", "identifier"],
  idFrom: ["identifier"],
  holds: false,
  importId: "{orgId}/{projectId}/{id}/{type}",
  listing: inProjects(async ({ client, scope }) => {
    const filters = await inModule(client, "CD", () => filtersOf(client, scope).list({ filterType: APPLICATION }));
    return filters.map(({ identifier }) => ({ identifier: String(identifier), at: { type: APPLICATION } }));
  }),

  read: ({ client, id, state }) => read(client, id, state),
  find: async ({ client, inputs }) => (await read(client, inputs.identifier, inputs)) && inputs.identifier,
  async create({ client, inputs, body }) {
    await filtersOf(client, {}).create(body);
    return inputs.identifier;
  },
  update: ({ client, body, merged }) =>
    filtersOf(client, {}).update(undefined, { ...pick(merged, "filterVisibility"), ...body }),
  delete: ({ client, id, state }) => filtersOf(client, state).delete(id, { filterType: state.type }),
});

/** Reads a saved filter for the list of GitOps applications. */
export const getGitopsFilters = lookupOf(gitopsFilters, { by: ["type"] });
