import type { LifecycleCase } from "../../../../testing";
import { SHOP, labelled, needScopes } from "../support";

const SCHEMA = "harness/platform:DbSchema";
const untried = { description: "Database DevOps keeps no description" };
const named = (identifier: string) => ({ ...SHOP, ...labelled(identifier), description: undefined });

export const dbSchema: LifecycleCase = {
  resource: SCHEMA,
  async data(need) {
    await needScopes(need);
    const schemaSource = { connector: "account.git", repo: "db", location: "migrations", archivePath: "db.zip" };
    const changelogScript = { image: "alpine", shell: "Sh", command: "./fetch", location: "migrations" };
    const [flyway, toml] = [{ migrationType: "Flyway" }, "flyway.toml"];
    return {
      examples: [
        { ...named("orders"), ...flyway, service: "web", usePercona: true, schemaSource: { ...schemaSource, toml } },
        { ...named("stock"), ...flyway, type: "Script", changelogScript: { ...changelogScript, toml } },
      ],
      replaces: ["identifier", "orgId", "projectId"],
      untried,
    };
  },
};

export const dbInstance: LifecycleCase = {
  resource: "harness/platform:DbInstance",
  async data(need) {
    await needScopes(need);
    const schema = { ...SHOP, identifier: "sales", schemaSource: { repo: "db", location: "changelog.yaml" } };
    for (const other of [{}, { identifier: "sales2" }, { orgId: "acme2" }, { projectId: "shop2" }]) {
      await need(SCHEMA, { ...schema, ...other });
    }
    const base = { schema: "sales", connector: "account.postgres" };
    return {
      examples: [
        { ...base, ...named("live"), branch: "main", context: "prod", substituteProperties: { owner: "shop" } },
        { ...base, ...SHOP, identifier: "pinned", commitSha: "abc123" },
        { ...base, ...SHOP, identifier: "tagged", gitTag: "v1" },
      ],
      replaces: ["identifier", "orgId", "projectId", "schema"],
      untried,
    };
  },
};
