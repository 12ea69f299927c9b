// The expected requests are those of Harness's Go SDK, as its Terraform provider calls it.
import { expect } from "chai";
import { parse } from "yaml";
import type { Interceptor } from "../../../../clients/http/interceptor";
import { withOperation } from "../../../../operation/context";
import { getIdpCatalogEntity, getIdpEnvironment, getIdpEnvironmentBlueprint } from "../../../../providers/harness/idp";
import { rejection } from "../../../support/rejection";
import { lookUp, onGithub, remote } from "../git/support";
import { PROJECT, SHOP, needGitConnectors, useShop, writesOf } from "../support";
import { answering } from "./replies";
import { BLUEPRINT, ENTITY, ENVIRONMENT, blueprint, entityYaml } from "./support";

const IN_SHOP = "accountIdentifier=sandbox&orgIdentifier=acme&projectIdentifier=shop";

describe("Harness's catalog entities", () => {
  const context = useShop();
  const web = { ...SHOP, identifier: "web", yaml: entityYaml(SHOP) };
  const up = (args: object) => context.stack.up(ENTITY, "web", args);
  const leaveInGit = async () => {
    await needGitConnectors(context.need, "github");
    await up({ ...web, gitDetails: { ...remote("web"), branchName: "main" } });
    await context.stack.destroy();
  };

  it("are addressed by scope, kind and identifier, with the kind taken from the YAML", async () => {
    const writes = await writesOf(() => up(web).then(() => context.stack.destroy()));
    expect(writes).to.deep.equal([
      { request: `POST /v1/entities?${IN_SHOP}`, body: { yaml: web.yaml } },
      { request: `DELETE /v1/entities/account.acme.shop/component/web?${IN_SHOP}`, body: undefined },
    ]);
  });

  it("add the address to YAML that lacks it, and refuse YAML that names another", async () => {
    const bare = { ...web, yaml: "kind: Component\nname: Web\n" };
    const [{ body }] = await writesOf(() => up(bare));
    expect(parse(body.yaml)).to.include({ identifier: "web", orgIdentifier: "acme", projectIdentifier: "shop" });
    await context.stack.refresh("web");
    expect(await context.stack.preview(ENTITY, "web", bare)).to.equal("same");
    expect((await rejection(up({ ...web, identifier: "api" }))).message).to.include("resource's identifier");
    expect((await rejection(up({ ...web, kind: "system" }))).message).to.include("resource's kind");
  });

  it("learn their kind from an imported file", async () => {
    await leaveInGit();
    const { outputs } = await up({ ...SHOP, identifier: "web", importFromGit: true, gitDetails: onGithub("web") });
    expect(outputs).to.include({ kind: "component", yaml: web.yaml });
    const found = await lookUp(context.config, getIdpCatalogEntity, { ...SHOP, identifier: "web", kind: "Component" });
    expect(found.gitDetails[0]).to.include({ filePath: ".harness/web.yaml", branchName: "main", storeType: "REMOTE" });
  });

  it("undo the import of a file that defines another entity", async () => {
    await leaveInGit();
    const error = await rejection(up({ ...SHOP, identifier: "api", importFromGit: true, gitDetails: onGithub("web") }));
    expect(error.message).to.include("defines the component web");
    expect(await context.stack.get(ENTITY, "acme/shop/component/web")).to.equal(undefined);
  });

  it("are found by both forms of the bridged import id", async () => {
    await up(web);
    for (const id of ["acme/shop/component/web", "acme.shop/component/web"]) {
      expect(await context.stack.get(ENTITY, id)).to.include({ ...SHOP, yaml: web.yaml });
    }
  });

  it("keep their project from being deleted", async () => {
    await context.stack.up(PROJECT, "project", { orgId: "acme", identifier: "site" });
    const inSite = { orgId: "acme", projectId: "site" };
    await context.need(ENTITY, { ...inSite, identifier: "web", yaml: entityYaml(inSite) });
    expect((await rejection(context.stack.destroy())).message).to.include('catalog entity "web"');
  });

  it("keep their project from being deleted when they are blueprints", async () => {
    await context.stack.up(PROJECT, "project", { orgId: "acme", identifier: "site" });
    const theirs = { identifier: "stack", orgIdentifier: "acme", projectIdentifier: "site" };
    const list = (url: URL) => [200, url.searchParams.get("kind").includes("environmentblueprint") ? [theirs] : []];
    const { message } = await rejection(answering(/GET .*\/entities$/, list, () => context.stack.destroy()));
    expect(message).to.include('catalog entity "stack"');
  });
});

describe("Harness's environment blueprints", () => {
  const context = useShop();
  const linesOf = async (work) => (await writesOf(work)).map(({ request }) => request.split("?")[0]);
  const STACK = "/v1/entities/account/environmentblueprint/stack";

  it("come with their first version, and go with their last", async () => {
    const up = (version: string) => () => context.stack.up(BLUEPRINT, version, blueprint("stack", version));
    expect(await linesOf(up("v1"))).to.deep.equal(["POST /v1/entities", "POST /v1/entities/versions"]);
    expect(await linesOf(up("v2"))).to.deep.equal(["POST /v1/entities/versions"]);
    expect(await linesOf(() => context.stack.destroy("v1"))).to.deep.equal([`DELETE ${STACK}/versions/v1`]);
    const found = await lookUp(context.config, getIdpEnvironmentBlueprint, { identifier: "stack", version: "v2" });
    expect(found).to.include({ id: "stack", yaml: blueprint().yaml, stable: false });
    expect((await linesOf(() => context.stack.destroy("v2"))).at(-1)).to.equal(`DELETE ${STACK}`);
  });

  it("are not left behind when their first version is refused", async () => {
    const up = () => rejection(context.stack.up(BLUEPRINT, "v1", blueprint()));
    const refusal = () => [400, { code: "INVALID_REQUEST", message: "The version is malformed" }];
    expect((await linesOf(() => answering(/POST .*versions$/, refusal, up))).at(-1)).to.equal(`DELETE ${STACK}`);
  });
});

describe("Harness's portal environments", () => {
  const context = useShop();
  beforeEach(() => context.need(BLUEPRINT, blueprint("noop", "v1.0.0")));

  const staging = {
    ...SHOP,
    identifier: "staging",
    name: "Staging",
    owner: "group:account/platform",
    blueprintIdentifier: "noop",
    blueprintVersion: "v1.0.0",
    targetState: "running",
    overrides: "config: {}\nentities: {}\n",
  };
  const up = (changes: object = {}) => context.stack.up(ENVIRONMENT, "staging", { ...staging, ...changes });

  /** The orchestrator, whose executions all fail. */
  async function failing(work: () => Promise<unknown>) {
    let looks = 0;
    const execution = () => ({
      id: String(looks),
      message: "the pipeline failed",
      progress: { progress: "failed" },
    });
    const reply = () => (looks++, [200, { identifier: "staging", activeExecutions: [execution()] }]);
    return (await rejection(answering(/GET .*\/po\//, reply, work))).message;
  }

  it("are made in the API's words, and torn down before they are deleted", async () => {
    const writes = await writesOf(() => up({ basedOn: "acme.shop/base" }).then(() => context.stack.destroy()));
    expect(writes).to.deep.equal([
      {
        request: `POST /v1/idp-environments?${IN_SHOP}`,
        body: {
          environment_identifier: "staging",
          environment_name: "Staging",
          owner: "group:account/platform",
          environment_blueprint_identifier: "noop",
          environment_blueprint_version: "v1.0.0",
          based_on_identifier: "environment:account.acme.shop/base",
          target_state: "running",
          overrides: staging.overrides,
        },
      },
      { request: `PUT /v1/idp-environments/staging?${IN_SHOP}`, body: { target_state: "inactive" } },
      { request: `DELETE /v1/idp-environments/staging?${IN_SHOP}`, body: undefined },
    ]);
  });

  it("report a failed execution, and stay in state", async () => {
    expect(await failing(up)).to.include("the pipeline failed");
    expect(context.stack.outputs("staging")).to.include({ identifier: "staging" });
    expect((await up()).outputs).to.include({ targetState: "running" });
  });

  it("are not deleted when the teardown fails", async () => {
    await up();
    expect(await failing(() => context.stack.destroy())).to.include("the pipeline failed");
    const found = await lookUp(context.config, getIdpEnvironment, { ...SHOP, identifier: "staging" });
    expect(found).to.include({ id: "staging", blueprintVersion: "v1.0.0", owner: staging.owner });
  });

  /** How often a delete looks at the orchestrator, which shows one execution in each of these states in turn. */
  async function looksBeforeDelete(states: (string | undefined)[]) {
    await up();
    let looks = 0;
    const intercept: Interceptor = async (request, send) => {
      const reply = await send(request);
      if (!request.url.pathname.includes("/po/")) return reply;
      const progress = states[looks++];
      const activeExecutions = progress ? [{ id: "1", progress: { progress } }] : [];
      return { ...reply, bytes: Buffer.from(JSON.stringify({ identifier: "staging", activeExecutions })) };
    };
    await withOperation({ intercept }, () => context.stack.destroy());
    return looks;
  }

  it("are not deleted before a teardown that is slow to show has ended", async () => {
    expect(await looksBeforeDelete([undefined, undefined, undefined, "pending", "processing", "done"])).to.equal(6);
  });

  it("are not deleted while the teardown's progress is unknown", async () => {
    expect(await looksBeforeDelete([undefined, "processing", "unknown", "unknown", "done"])).to.equal(5);
  });

  it("are replaced only while inactive", async () => {
    await up();
    expect((await rejection(up({ identifier: "test" }))).message).to.include("the infrastructure that it provisioned");
    await up({ targetState: "inactive" });
    expect((await up({ targetState: "inactive", identifier: "test" })).outputs).to.include({ identifier: "test" });
  });

  it("send an update again whose execution failed", async () => {
    await up();
    const change = () => up({ inputs: "ttl: 1h" });
    expect(await failing(change)).to.include("the pipeline failed");
    expect((await writesOf(change)).map(({ body }) => body.inputs)).to.deep.equal(["ttl: 1h"]);
  });

  it("stay running when the program does not say what state to be in", async () => {
    expect((await up({ targetState: undefined })).outputs).to.include({ targetState: "inactive" });
    await context.stack.fork().up(ENVIRONMENT, "staging", staging);
    await up({ targetState: undefined, inputs: "ttl: 1h" });
    expect(await context.stack.refresh("staging")).to.include({ targetState: "running", inputs: "ttl: 1h" });
  });

  it("run no pipeline for a new owner", async () => {
    await up();
    const writes = await writesOf(() => up({ owner: "group:account/web" }));
    expect(writes.map(({ request }) => request)).to.deep.equal([
      `PUT /v1/entities/account.acme.shop/environment/staging?${IN_SHOP}`,
    ]);
  });

  for (const overrides of ["", "config:\n\treplicas: 1.10\n", "\uFEFFconfig: {size: 'large'}\r\n"]) {
    it(`are quiet with the overrides ${JSON.stringify(overrides)}`, async () => {
      await up({ overrides: "config: {old: true}" });
      await up({ overrides });
      expect((await context.stack.refresh("staging")).overrides).not.to.include("old");
      expect(await context.stack.preview(ENVIRONMENT, "staging", { ...staging, overrides })).to.equal("same");
    });
  }
});
