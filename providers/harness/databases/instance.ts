import { dbInstances } from "../../../clients/harness/databases";
import { map, omit, pick, string, type Values } from "../../core";
import { belongingTo } from "../shared/listing";
import { lookupOf } from "../shared/lookup";
import { expectAddress } from "../shared/references";
import { CONNECTOR } from "../shared/targets";
import { harness } from "../vendor";
import { databaseFields, descriptionStaysInState, inProject } from "./fields";

const SCHEMA = "platform.DbSchema";
const REVISIONS = ["branch", "commitSha", "gitTag"] as const;

const revision = string({ cleared: "", emptyIsUnset: true });

function requestOf(document: Values): Values {
  const written = pick(document, "identifier", "name", "tags", "connector", "context", "substituteProperties");
  const revisions = pick(document, ...REVISIONS);
  // One revision takes the place of the others, which a request may then not have at all.
  const unset = REVISIONS.filter((name) => !revisions[name]);
  return { ...written, ...(unset.length < REVISIONS.length ? omit(revisions, ...unset) : revisions) };
}

/** A database that Database DevOps applies a schema's changelog to. Deleting it leaves the database as it is. */
export const dbInstance = harness.resource({
  type: "platform.DbInstance",
  inputs: {
    ...databaseFields,
    /** The identifier of its schema. */
    schema: string({ required: true, minLength: 1, replaceOnChange: true, inBody: false, references: SCHEMA }),
    /** The JDBC connector to the database. */
    connector: string({ required: true, minLength: 1, references: CONNECTOR }),
    /** The branch of the changelog. */
    branch: revision,
    /** The commit of the changelog. */
    commitSha: revision,
    /** The Git tag of the changelog. */
    gitTag: revision,
    /** The Liquibase context, which selects changesets. */
    context: string({ cleared: "" }),
    /** The values of the changelog's placeholders. */
    substituteProperties: map(string(), { cleared: {} }),
  },
  atMostOne: [REVISIONS],
  validate: descriptionStaysInState,
  identity: ["orgId", "projectId", "schema", "identifier"],
  idFrom: ["identifier"],
  importId: "{orgId}/{projectId}/{schema}/{id}",
  holds: "the history of its deployments, which rollbacks go by",
  listing: belongingTo(SCHEMA, "schema", (client, schema) => dbInstances(client, schema, schema.identifier).list()),

  async read({ client, id, state }) {
    expectAddress(state, "orgId", "projectId", "schema");
    const found = await dbInstances(client, state, state.schema).find(id);
    return inProject(found && { ...found, schema: state.schema }, state);
  },
  find: async ({ client, inputs }) =>
    (await dbInstances(client, inputs, inputs.schema).peek(inputs.identifier))?.identifier,
  async create({ client, inputs, body }) {
    await dbInstances(client, inputs, inputs.schema).create(body);
    return inputs.identifier;
  },
  update: ({ client, id, inputs, merged }) => dbInstances(client, inputs, inputs.schema).update(id, requestOf(merged)),
  delete: ({ client, id, state }) => dbInstances(client, state, state.schema).delete(id),
});

/** Reads a database instance in Database DevOps. */
export const getDbInstance = lookupOf(dbInstance, { by: ["schema"], expectable: ["substituteProperties"] });
