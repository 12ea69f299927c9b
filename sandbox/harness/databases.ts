// https://github.com/harness/harness-go-sdk/blob/v0.8.20/harness/dbops/api/swagger.yaml
import { Hono } from "hono";
import { z } from "zod";
import { goStatusOf } from "./core/errorReplies";
import { invalid } from "./core/errors";
import { required } from "./core/fields";
import { projects } from "./core/hierarchy";
import type { Entity, Kind, Row } from "./core/kind";
import { v1Page } from "./core/listing";
import { pathAddress, pathScope, readBody, v1Account, type Call, type Env } from "./core/request";

const identifier = z.string().regex(/^[a-zA-Z_][\w$]{0,127}$/);
const name = required.max(128);
const optional = z.string().optional();
const strings = z.record(z.string(), z.string()).optional();

const schemaSettings = z.strictObject({
  name,
  tags: strings,
  service: optional,
  type: z.enum(["Repository", "Script"]).optional(),
  migrationType: z.enum(["Liquibase", "Flyway"]).optional(),
  usePercona: z.boolean().optional(),
  changelog: z
    .strictObject({ connector: z.string(), location: required, repo: optional, archivePath: optional, toml: optional })
    .optional(),
  changeLogScript: z
    .strictObject({ image: z.string(), command: z.string(), shell: z.string(), location: z.string(), toml: optional })
    .optional(),
});

const instanceSettings = z.strictObject({
  name: name.optional(),
  tags: strings,
  connector: required,
  branch: optional,
  commitSha: optional,
  gitTag: optional,
  context: optional,
  substituteProperties: strings,
});

// Harness's own provider sends the identifier with an update too.
const schemaUpdate = schemaSettings.extend({ identifier }).partial();
const instanceUpdate = instanceSettings.extend({ identifier }).partial();

type Schema = Entity & z.output<typeof schemaSettings>;
type Instance = Entity & z.output<typeof instanceSettings>;

const schemas: Kind<Schema> = { name: "DatabaseSchema", missing: "ENTITY_NOT_FOUND" };
/** Its schema is its address's `within`. */
const instances: Kind<Instance> = { name: "DatabaseInstance", missing: "ENTITY_NOT_FOUND" };

const NO_REVISION = { branch: undefined, commitSha: undefined, gitTag: undefined };
const NO_SOURCE = { changelog: undefined, changeLogScript: undefined };

function hasRevision({ branch, commitSha, gitTag }: Partial<Instance>): boolean {
  const count = [branch, commitSha, gitTag].filter(Boolean).length;
  if (count > 1) throw invalid("branch, commitSha and gitTag are mutually exclusive");
  return count === 1;
}

const schemaAt = (c: Call): Row<Schema> => v1Account(c).get(schemas, pathAddress(c, "schema"));

const instanceAt = (c: Call): Row<Instance> =>
  v1Account(c).get(instances, { ...pathAddress(c, "instance"), within: schemaAt(c).identifier });

const instancesOf = (c: Call, schema: Row<Schema>): Row<Instance>[] =>
  v1Account(c)
    .list(instances, schema)
    .filter(({ within }) => within === schema.identifier);

const show = ({ entity, created, updated }: Row): object => ({ ...entity, created, updated });

const showSchema = (c: Call, row: Row<Schema>): object => ({
  ...{ type: "Repository", migrationType: "Liquibase", usePercona: false },
  ...show(row),
  instanceCount: instancesOf(c, row).length,
});

const showInstance = (row: Row<Instance>): object => ({ ...show(row), lastDeployedChangeSetTag: "" });

// Unconfirmed: that an update keeps what it leaves out and can change the migration tool, and that a schema takes its
// instances with it. Connectors and services are not looked up.
const routes = new Hono<Env>()
  .post("/", async (c) => {
    const given = await readBody(c, schemaSettings.extend({ identifier, service: required.optional() }));
    return c.json(showSchema(c, v1Account(c).create(schemas, pathScope(c), { tags: {}, ...given } as Schema)), 201);
  })
  .get("/", (c) => {
    const [account, scope] = [v1Account(c), pathScope(c)];
    account.get(projects, { org: scope.org, identifier: scope.project ?? "" });
    return v1Page(c, account.list(schemas, scope), (row) => showSchema(c, row));
  })
  .get("/:schema", (c) => c.json(showSchema(c, schemaAt(c))))
  .put("/:schema", async (c) => {
    const [given, row] = [await readBody(c, schemaUpdate), schemaAt(c)];
    const ousted = given.changelog || given.changeLogScript ? NO_SOURCE : {};
    return c.json(showSchema(c, v1Account(c).update(schemas, row, { ...row.entity, ...ousted, ...given } as Schema)));
  })
  .delete("/:schema", (c) => {
    v1Account(c).delete(schemas, schemaAt(c));
    return c.body(null, 204);
  })
  .post("/:schema/instancelist", (c) => v1Page(c, instancesOf(c, schemaAt(c)), showInstance))
  .post("/:schema/instance", async (c) => {
    const [given, schema] = [await readBody(c, instanceSettings.extend({ identifier })), schemaAt(c)];
    hasRevision(given);
    const address = { ...pathScope(c), identifier: given.identifier, within: schema.identifier };
    const entity = { name: given.identifier, tags: {}, ...given } as Instance;
    return c.json(showInstance(v1Account(c).createAt(instances, address, entity, [], [schema])), 201);
  })
  .get("/:schema/instance/:instance", (c) => c.json(showInstance(instanceAt(c))))
  .put("/:schema/instance/:instance", async (c) => {
    const [given, row] = [await readBody(c, instanceUpdate), instanceAt(c)];
    const entity = { ...row.entity, ...(hasRevision(given) && NO_REVISION), ...given } as Instance;
    return c.json(showInstance(v1Account(c).update(instances, row, entity)));
  })
  .delete("/:schema/instance/:instance", (c) => {
    v1Account(c).delete(instances, instanceAt(c));
    return c.body(null, 204);
  })
  .onError((error) => Response.json({ message: error.message }, { status: goStatusOf(error) }));

/** Database DevOps. */
export const databaseRoutes = new Hono<Env>().route("/v1/orgs/:org/projects/:project/dbschema", routes);
