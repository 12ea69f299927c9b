// The expected requests are those of Harness's Go SDK, as its Terraform provider calls it.
import { expect } from "chai";
import { getDbInstance, getDbSchema } from "../../../../providers/harness/databases";
import { rejection } from "../../../support/rejection";
import { createWithWarning } from "../access/warnings";
import { lookUp } from "../git/support";
import { answering } from "../idp/replies";
import { PROJECT, SHOP, useShop, writesOf } from "../support";

const SCHEMA = "harness/platform:DbSchema";
const INSTANCE = "harness/platform:DbInstance";
const SCHEMAS = "/v1/orgs/acme/projects/shop/dbschema";

describe("Harness's Database DevOps", () => {
  const context = useShop();
  const schemaSource = { repo: "db", location: "changelog.yaml" };
  const orders = { ...SHOP, identifier: "orders", name: "Orders", schemaSource };
  const live = { ...SHOP, schema: "orders", identifier: "live", name: "Live", connector: "postgres" };

  it("sends an empty connector for Harness Code, and keeps a description in state", async () => {
    const body = await createWithWarning(context.stack, SCHEMA, { ...orders, description: "Ours" }, "in state only");
    expect(body).to.deep.equal({
      identifier: "orders",
      name: "Orders",
      type: "Repository",
      migrationType: "Liquibase",
      usePercona: false,
      changelog: { connector: "", ...schemaSource },
    });
    const found = await lookUp(context.config, getDbSchema, { ...SHOP, identifier: "orders" });
    expect(found).to.include({ id: "orders", name: "Orders", migrationType: "Liquibase" });
    expect(found.schemaSources[0]).to.include(schemaSource);
  });

  it("sends only the new revision when an instance moves from a branch to a tag", async () => {
    await context.need(SCHEMA, orders);
    await context.stack.up(INSTANCE, "live", { ...live, branch: "main" });
    const [{ request, body }] = await writesOf(() => context.stack.up(INSTANCE, "live", { ...live, gitTag: "v1" }));
    expect(request).to.equal(`PUT ${SCHEMAS}/orders/instance/live`);
    expect(body).to.include({ gitTag: "v1", connector: "postgres" }).and.not.have.property("branch");
    const found = await lookUp(context.config, getDbInstance, { ...SHOP, schema: "orders", identifier: "live" });
    expect(found).to.include({ id: "live", gitTag: "v1", branch: "" });
  });

  it("deletes no schema that has instances, and replaces no instance unasked", async () => {
    await context.stack.up(SCHEMA, "orders", orders);
    await context.stack.up(INSTANCE, "live", live);
    expect((await rejection(context.stack.destroy("orders"))).message).to.include('database instance "live"');
    const renamed = context.stack.up(INSTANCE, "live", { ...live, identifier: "other" });
    expect((await rejection(renamed)).message).to.include("history of its deployments");
  });

  it("reads no list for a create", async () => {
    let lists = 0;
    const create = () =>
      context.stack.up(SCHEMA, "orders", orders).then(() => context.stack.up(INSTANCE, "live", live));
    await answering(/GET .*dbschema$|instancelist$/, () => (lists++, [200, []]), create);
    expect(lists).to.equal(0);
  });

  it("keeps a schema whose instances cannot be listed", async () => {
    await context.stack.up(SCHEMA, "orders", orders);
    const noRoute = () => [404, { message: "no Route matched with those values" }];
    await rejection(answering(/instancelist$/, noRoute, () => context.stack.destroy()));
    expect(await context.stack.refresh("orders")).to.include({ identifier: "orders" });
  });

  it("drops an instance whose schema is gone", async () => {
    await context.stack.up(SCHEMA, "orders", orders);
    await context.stack.up(INSTANCE, "live", live);
    await context.stack.destroy("orders", { allowDataLoss: true });
    expect(await context.stack.refresh("live")).to.equal(undefined);
  });

  it("keeps a schema's project from being deleted", async () => {
    await context.stack.up(PROJECT, "project", { orgId: "acme", identifier: "site" });
    await context.need(SCHEMA, { ...orders, projectId: "site" });
    expect((await rejection(context.stack.destroy())).message).to.include('database schema "orders"');
  });
});
