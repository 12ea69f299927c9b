import { describeAll, inModule } from "../../../clients/harness/contents";
import { dbInstances, dbSchemas } from "../../../clients/harness/databases";
import { boolean, list, object, objectLookup, omit, pick, string, type Values } from "../../core";
import { container, type Located } from "../shared/contents";
import { addressHooks } from "../shared/entity";
import { inProjects } from "../shared/listing";
import { idOutput } from "../shared/lookup";
import { expectAddress } from "../shared/references";
import { CONNECTOR, SERVICE } from "../shared/targets";
import { harness } from "../vendor";
import { databaseFields, descriptionStaysInState, inProject } from "./fields";

const toml = string({ unusedWhen: (_, __, { migrationType }) => migrationType === "Liquibase" && "with Liquibase" });

const source = {
  /** The connector to the Git host or to Artifactory. Unset, the repository is in Harness Code. */
  connector: string({ references: CONNECTOR }),
  /** The repository, unless the connector names it. */
  repo: string(),
  /** The changelog's path. */
  location: string({ required: true, minLength: 1 }),
  /** The path in Artifactory of the archive that holds the changelog. */
  archivePath: string(),
  /** The path of Flyway's configuration file. */
  toml,
};

const script = {
  /** The container image that the script runs in. */
  image: string(),
  /** The shell, such as `Sh` or `Bash`. */
  shell: string(),
  /** The script. */
  command: string(),
  /** Where it leaves the changelog. */
  location: string(),
  /** The path of Flyway's configuration file. */
  toml,
};

const inputs = {
  ...databaseFields,
  /** The service that uses the database. */
  service: string({ cleared: "", references: SERVICE }),
  /** `Repository` for `schemaSource`, or `Script` for `changelogScript`. */
  type: string({ default: "Repository", oneOf: ["Repository", "Script"] }),
  /** The tool that migrates it: `Liquibase` or `Flyway`. */
  migrationType: string({ default: "Liquibase", oneOf: ["Liquibase", "Flyway"] }),
  /** Whether Percona Toolkit applies its changes. */
  usePercona: boolean({ default: false }),
  /** The repository that holds the changelog. */
  schemaSource: object(source, { wire: "changelog" }),
  /** A script that fetches the changelog. */
  changelogScript: object(script, { wire: "changeLogScript" }),
};

/** The requests' models require these keys, even when they are empty. */
function requestOf({ changelog, changeLogScript, ...document }: Values): Values {
  return {
    ...pick(document, "identifier", "name", "tags", "service", "type", "migrationType", "usePercona"),
    changelog: changelog && { connector: "", ...changelog },
    changeLogScript: changeLogScript && { image: "", command: "", shell: "", location: "", ...changeLogScript },
  };
}

/** A schema in Database DevOps: where a database's changelog is. It is deleted only when it has no instances. */
export const dbSchema = harness.resource({
  type: "platform.DbSchema",
  inputs,
  exactlyOne: [["schemaSource", "changelogScript"]],
  ...addressHooks(inputs),
  validate: descriptionStaysInState,
  listing: inProjects(({ client, scope }) => inModule(client, "DBOPS", dbSchemas(client, scope).list)),
  ...container(({ client, id, state }: Located) =>
    describeAll({ "database instance": () => dbInstances(client, state, id).confirmedList() }),
  ),

  async read({ client, id, state }) {
    expectAddress(state, "orgId", "projectId");
    return inProject(await dbSchemas(client, state).find(id), state);
  },
  find: async ({ client, inputs }) => (await dbSchemas(client, inputs).peek(inputs.identifier))?.identifier,
  async create({ client, inputs, body }) {
    await dbSchemas(client, inputs).create(requestOf({ ...body, service: body.service || undefined }));
    return inputs.identifier;
  },
  update: ({ client, id, inputs, merged }) => dbSchemas(client, inputs).update(id, requestOf(merged)),
  delete: ({ client, id, state }) => dbSchemas(client, state).delete(id),
});

/** Reads a schema in Database DevOps. */
export const getDbSchema = objectLookup(harness, {
  name: "platform.getDbSchema",
  address: pick(inputs, "identifier", "orgId", "projectId"),
  outputs: {
    ...omit(inputs, "schemaSource"),
    ...idOutput,
    /** The repository that holds the changelog, as a list of at most one. */
    schemaSources: list(object(source), { wire: "changelog", decode: (one) => [one] }),
  },
  expectable: ["name", "type", "migrationType", "usePercona"],
  find: async (client, wanted) => inProject(await dbSchemas(client, wanted).find(wanted.identifier), wanted),
});
