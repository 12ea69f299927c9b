// What Harness deletes together with an entity is taken from its server's source.
import { expect } from "chai";
import { withOperation } from "../../../operation/context";
import { type Interceptor } from "../../../clients/http/interceptor";
import { TestStack } from "../../../testing";
import { rejection } from "../../support/rejection";
import { ACCOUNT, API_KEY, ASSIGNMENT, DELEGATE_TOKEN, RESOURCE_GROUP, ROLE, SERVICE_ACCOUNT } from "./access/support";
import { TOKEN, USER, USER_GROUP, ownedBy, robot } from "./access/support";
import { freezeYaml, infrastructure, service } from "./definitions/support";
import { flag, FLAG } from "./featureFlags/support";
import { ENVIRONMENT, INFRASTRUCTURE, INPUT_SET, OVERRIDES, SERVICE } from "./git/support";
import { AGENT, ENVIRONMENT_CLUSTERS, agent } from "./gitops/support";
import { deploy, inputSet, pipelineYaml, trigger } from "./pipelines/support";
import { POLICY, POLICY_SET, REGO } from "./policies/support";
import { ORGANIZATION, PIPELINE, PROJECT, SECRET_TEXT, SHOP, inlineSecret, needGitConnectors } from "./support";
import { useShop, writesOf } from "./support";

const platform = (name: string) => `harness/platform:${name}`;

const answering =
  (route: string, status: number, body: object): Interceptor =>
  async (request, send) =>
    request.url.pathname.endsWith(route)
      ? { status, headers: { "content-type": "application/json" }, bytes: Buffer.from(JSON.stringify(body)) }
      : send(request);

/** The message of a step that is refused with no write, and names the way through. */
async function refusal(step: () => Promise<unknown>) {
  let message = "";
  expect(await writesOf(async () => ({ message } = await rejection(step())))).to.deep.equal([]);
  expect(message).to.include("PULUMI_DIRECT_ALLOW_DATA_LOSS");
  return message;
}

/** Without the pauses in which a list may catch up. */
const destroyAtOnce = (stack: TestStack, name: string) => withOperation({ impatient: true }, () => stack.destroy(name));

describe("Harness organizations and projects that hold others' entities", () => {
  const context = useShop();
  const WEB = { orgId: "acme", projectId: "web" };
  const project = { orgId: "acme", identifier: "web" };
  beforeEach(() => context.stack.up(PROJECT, "web", project));

  it("keep their identifier, unless the loss is allowed", async () => {
    const renamed = { ...project, identifier: "store" };
    expect(await context.stack.preview(PROJECT, "web", renamed)).to.equal("replace");
    await context.need(SECRET_TEXT, { ...WEB, ...inlineSecret("theirs") });
    const message = await refusal(() => context.stack.up(PROJECT, "web", renamed));
    expect(message).to.match(/identifier .* would lose secret "theirs"/);
    await context.stack.up(PROJECT, "web", renamed, { allowDataLoss: true });
    expect(await context.stack.get(SECRET_TEXT, "acme/web/theirs")).to.equal(undefined);
  });

  it("are not destroyed or replaced by force", async () => {
    await context.stack.up(ORGANIZATION, "org", { identifier: "lab" });
    await context.need(PROJECT, { orgId: "lab", identifier: "theirs" });
    expect(await refusal(() => destroyAtOnce(context.stack, "org"))).to.include('project "theirs"');
    const forced = { forceReplace: true, deleteBeforeReplace: true };
    const up = () => context.stack.inOneRun(() => context.stack.up(ORGANIZATION, "org", { identifier: "lab" }, forced));
    expect(await refusal(up)).to.include('project "theirs"');
  });

  it("are destroyed with what their own stack made, and with what Harness made", async () => {
    await context.stack.up(SECRET_TEXT, "ours", { ...WEB, ...inlineSecret("ours") });
    await context.need(DELEGATE_TOKEN, { ...ACCOUNT, ...WEB, name: "default_token_acme/web" });
    await context.stack.destroy();
    expect(await context.stack.get(PROJECT, "acme/web")).to.equal(undefined);
  });

  const identifier = "theirs";
  const address = "  orgIdentifier: acme\n  projectIdentifier: web\n";
  const github = { url: "https://github.com/acme", connectionType: "Account" };
  const credentials = { http: { username: "bot", tokenRef: "account.token" } };
  const step = "template:\n  name: Wait\n  type: Step\n  spec: { type: Wait, spec: { duration: 1m } }\n";
  const KINDS: Record<string, [type: string, inputs: object]> = {
    pipeline: [PIPELINE, { yaml: pipelineYaml({ identifier, projectIdentifier: "web" }) }],
    connector: [platform("GithubConnector"), { ...github, credentials }],
    service: [SERVICE, {}],
    environment: [ENVIRONMENT, { type: "Production" }],
    "environment group": [platform("EnvironmentGroup"), { yaml: `environmentGroup:\n  name: All\n${address}` }],
    override: [OVERRIDES, { type: "ENV_GLOBAL_OVERRIDE", envId: "account.live", yaml: "overrides: { variables: [] }" }],
    template: [platform("Template"), { version: "v1", templateYaml: step }],
    variable: [platform("Variables"), { type: "String", spec: { valueType: "FIXED", fixedValue: "eu" } }],
    freeze: [platform("ManualFreeze"), { ...ACCOUNT, yaml: freezeYaml(identifier) }],
    "file or folder": [platform("FileStoreFolder"), { parentIdentifier: "Root" }],
    "Git webhook": [platform("GitxWebhook"), { connectorRef: "account.github", repoName: "web" }],
    "service account": [SERVICE_ACCOUNT, robot(identifier)],
    "user group": [USER_GROUP, {}],
    role: [ROLE, {}],
    "resource group": [RESOURCE_GROUP, ACCOUNT],
    "delegate token": [DELEGATE_TOKEN, { ...ACCOUNT, identifier: undefined, name: identifier }],
    policy: [POLICY, { rego: REGO }],
    "policy set": [POLICY_SET, { type: "pipeline", action: "onrun" }],
    repository: [platform("Repo"), {}],
    "GitOps agent": [AGENT, agent(identifier)],
    "variable set": [platform("InfraVariableSet"), {}],
    workspace: [
      platform("Workspace"),
      { provisionerType: "terraform", repository: "infra", repositoryPath: "web", repositoryBranch: "main" },
    ],
    "feature flag": [FLAG, { ...flag, identifier }],
  };
  for (const [noun, [type, inputs]] of Object.entries(KINDS)) {
    it(`name a ${noun} that is in the way`, async () => {
      await needGitConnectors(context.need, "github");
      await context.need(ENVIRONMENT, { identifier: "live", type: "Production" });
      await context.need(type, { identifier, ...inputs, ...WEB });
      const message = await refusal(() => destroyAtOnce(context.stack, "web"));
      expect(message).to.include(`would also delete ${noun} "theirs", which`);
    });
  }

  it("name a GitOps agent that Harness hosts", async () => {
    await context.need(AGENT, { identifier, type: "HOSTED_ARGO_PROVIDER", ...WEB });
    expect(await refusal(() => destroyAtOnce(context.stack, "web"))).to.include('GitOps agent "theirs"');
  });

  for (const [module, route] of [
    ["CODE", "/repos"],
    ["CD", "/agents"],
    ["IACM", "/variable-sets"],
    ["IACM", "/web/workspaces"],
    ["CF", "/features"],
    ["IDP", "/v1/entities"],
    ["HAR", "/registries"],
  ]) {
    it(`are destroyed when ${route} is refused, only if the account has never had ${module}`, async () => {
      const refused = answering(route, 403, { message: "Forbidden" });
      const destroy = (allModuleLicenses: object) => {
        const licenses = answering("/ng/api/licenses/account", 200, { status: "SUCCESS", data: { allModuleLicenses } });
        const intercept: Interceptor = (request, send) => refused(request, (next) => licenses(next, send));
        return withOperation({ intercept }, () => destroyAtOnce(context.stack, "web"));
      };
      for (const licenses of [{ [module]: [{ status: "EXPIRED" }] }, { CI: [] }]) {
        expect(await refusal(() => destroy(licenses))).to.include("could not be checked");
      }
      await destroy({ [module]: [], CI: [{ status: "ACTIVE" }] });
      expect(await context.stack.get(PROJECT, "acme/web")).to.equal(undefined);
    });
  }

  for (const [route, status, type, text] of [
    ["/dbschema", 404, "application/json", '{"message":"no Route matched with those values"}'],
    ["/registries", 200, "text/html", "<!doctype html><title>Harness</title>"],
  ] as const) {
    it(`are destroyed when nothing serves ${route}, only if the server licenses no such module`, async () => {
      const destroy = (allModuleLicenses: object) => {
        const licenses = answering("/ng/api/licenses/account", 200, { status: "SUCCESS", data: { allModuleLicenses } });
        const intercept: Interceptor = async (request, send) =>
          request.url.pathname.endsWith(route)
            ? { status, headers: { "content-type": type }, bytes: Buffer.from(text) }
            : licenses(request, send);
        return withOperation({ intercept }, () => destroyAtOnce(context.stack, "web"));
      };
      const active = [{ status: "ACTIVE" }];
      for (const licenses of [{}, { DBOPS: active, HAR: active }]) {
        expect((await rejection(destroy(licenses))).message).to.include(route);
      }
      await destroy({ CD: active, CI: [] });
      expect(await context.stack.get(PROJECT, "acme/web")).to.equal(undefined);
    });
  }

  it("are kept when a list is refused, and one list's not-found does not hide another's entities", async () => {
    const destroy = (intercept: Interceptor) => withOperation({ intercept }, () => destroyAtOnce(context.stack, "web"));
    const noRoute = answering("/repos", 404, { message: "no Route matched with those values" });
    expect(await refusal(() => destroy(noRoute))).to.include("could not be checked");
    await context.need(SECRET_TEXT, { ...WEB, ...inlineSecret("theirs") });
    const notFound = answering("/variables", 404, { status: "ERROR", code: "ENTITY_NOT_FOUND" });
    expect(await refusal(() => destroy(notFound))).to.include('secret "theirs"');
  });
});

describe("Harness services, environments and pipelines", () => {
  const context = useShop();
  const yaml = "overrides: { variables: [{ name: region, type: String, value: eu }] }";
  const withGitOps = (enabled: boolean) => {
    const web = service({ ...SHOP, identifier: "web" });
    return { ...web, yaml: `${web.yaml}  gitOpsEnabled: ${enabled}\n` };
  };
  const live = { ...SHOP, identifier: "live", type: "Production" };
  const override = { ...SHOP, type: "ENV_SERVICE_OVERRIDE", envId: "live", serviceId: "web", yaml };

  it("keep a service's GitOps flag while it has overrides", async () => {
    await context.stack.up(SERVICE, "web", withGitOps(false));
    await context.need(ENVIRONMENT, live);
    await context.need(SERVICE, { ...SHOP, identifier: "api" });
    await context.need(OVERRIDES, { ...override, serviceId: "api" });
    expect(await context.stack.preview(SERVICE, "web", withGitOps(true))).to.equal("replace");
    await context.need(OVERRIDES, override);
    expect(await refusal(() => context.stack.up(SERVICE, "web", withGitOps(true)))).to.match(
      /a change to yaml .* would lose override "live_web"\./,
    );
  });

  it("find a project's override of the account's service, unless forceDelete is set", async () => {
    await context.stack.up(SERVICE, "web", { identifier: "web" });
    await context.need(ENVIRONMENT, live);
    await context.need(OVERRIDES, { ...override, serviceId: "account.web" });
    expect(await refusal(() => destroyAtOnce(context.stack, "web"))).to.include('"acme/shop/live_account_web"');
    await context.stack.up(SERVICE, "web", { identifier: "web", forceDelete: true });
    await context.stack.destroy();
    expect(await context.stack.get(SERVICE, "web")).to.equal(undefined);
  });

  it("keep an environment and an infrastructure for what belongs to them", async () => {
    await context.stack.up(ENVIRONMENT, "live", live);
    await context.stack.up(INFRASTRUCTURE, "eu", infrastructure({ ...SHOP, envId: "live", identifier: "eu" }));
    await context.need(OVERRIDES, { ...SHOP, type: "INFRA_GLOBAL_OVERRIDE", envId: "live", infraId: "eu", yaml });
    const clusters = [{ identifier: "prod", agentIdentifier: "account.argo", scope: "ACCOUNT" }];
    await context.need(ENVIRONMENT_CLUSTERS, { ...SHOP, envId: "live", identifier: "links", clusters });
    expect(await refusal(() => destroyAtOnce(context.stack, "eu"))).to.include('override "live_eu"');
    expect(await refusal(() => destroyAtOnce(context.stack, "live"))).to.include(
      'infrastructure "eu", override "live_eu", the link to cluster "account.prod"',
    );
  });

  it("keep a definition that was written in Harness's editor", async () => {
    const web = { ...SHOP, identifier: "web", name: "Web" };
    await context.stack.up(SERVICE, "web", web);
    expect(await context.stack.preview(SERVICE, "web", { ...web, identifier: "store" })).to.equal("replace");
    await context.stack.fork().up(SERVICE, "web", service(web));
    expect(await refusal(() => context.stack.up(SERVICE, "web", { ...web, identifier: "store" }))).to.include(
      "its yaml, which the program does not give",
    );
  });

  it("keep a pipeline for its input sets and triggers, and for its runs", async () => {
    await context.stack.up(PIPELINE, "deploy", deploy);
    const renamed = { ...SHOP, identifier: "ship", yaml: pipelineYaml({ identifier: "ship" }) };
    const preview = () => context.stack.preview(PIPELINE, "deploy", renamed);
    expect(await preview()).to.equal("replace");
    const intercept = answering("/execution/summary", 200, {
      status: "SUCCESS",
      data: { content: [{ runSequence: 1 }] },
    });
    expect(await refusal(() => withOperation({ intercept }, preview))).to.include("its execution history");
    await context.need(INPUT_SET, inputSet({}));
    await context.need(platform("Triggers"), trigger({}));
    expect(await refusal(() => destroyAtOnce(context.stack, "deploy"))).to.include(
      'input set "quick", trigger "nightly"',
    );
  });
});

describe("Harness principals, roles and credentials", () => {
  const context = useShop();
  const token = { ...ownedBy(), apikeyId: "ci", identifier: "deploy" };
  const assign = (principal: object, more: object = {}) =>
    context.need(ASSIGNMENT, {
      ...SHOP,
      identifier: "theirs",
      roleIdentifier: "_project_viewer",
      resourceGroupIdentifier: "_all_project_level_resources",
      principals: [principal],
      ...more,
    });

  it("keep a service account's email, and its key, while they have tokens", async () => {
    const moved = { ...robot(), email: "other@service.harness.io" };
    await context.stack.up(SERVICE_ACCOUNT, "robot", robot());
    expect(await context.stack.preview(SERVICE_ACCOUNT, "robot", moved)).to.equal("replace");
    await context.stack.up(API_KEY, "key", { ...ownedBy(), identifier: "ci" });
    await context.need(TOKEN, token);
    expect(await refusal(() => context.stack.up(SERVICE_ACCOUNT, "robot", moved))).to.match(/email .* API key "ci"/);
    expect(await refusal(() => destroyAtOnce(context.stack, "key"))).to.include('token "deploy"');
  });

  it("do not replace a token that works, and do replace a revoked one", async () => {
    await context.need(SERVICE_ACCOUNT, robot());
    await context.need(API_KEY, { ...ownedBy(), identifier: "ci" });
    await context.stack.up(TOKEN, "token", token);
    expect(await refusal(() => context.stack.up(TOKEN, "token", { ...token, identifier: "next" }))).to.include(
      "its value",
    );
    const up = (name: string, tokenStatus?: string) =>
      context.stack.up(DELEGATE_TOKEN, "delegate", { ...ACCOUNT, name, tokenStatus });
    await up("first");
    expect(await refusal(() => up("second"))).to.include("stop the delegates");
    await up("first", "REVOKED");
    expect((await up("second", "ACTIVE")).step).to.equal("replace");
    await context.stack.destroy();
  });

  it("keep what an assignment in an inner scope needs, and not its namesakes", async () => {
    await context.stack.up(USER_GROUP, "group", { identifier: "team" });
    await context.stack.up(USER_GROUP, "other group", { ...SHOP, identifier: "team" });
    await context.stack.up(ROLE, "role", { orgId: "acme", identifier: "deployer" });
    await context.stack.up(ROLE, "other role", { identifier: "deployer" });
    await context.stack.up(RESOURCE_GROUP, "resources", { ...ACCOUNT, ...SHOP, identifier: "delivery" });
    await context.stack.up(RESOURCE_GROUP, "other resources", { ...ACCOUNT, identifier: "delivery" });
    await assign(
      { type: "USER_GROUP", identifier: "team", scopeLevel: "account" },
      {
        roleIdentifier: undefined,
        roleReference: { identifier: "deployer", scopeLevel: "organization" },
        resourceGroupIdentifier: "delivery",
      },
    );
    for (const name of ["group", "role", "resources"]) {
      expect(await refusal(() => destroyAtOnce(context.stack, name))).to.match(
        /role assignment "(acme\/shop\/)?theirs"/,
      );
      await context.stack.destroy(`other ${name}`);
    }
  });

  it("keep a user for the roles that the program did not give", async () => {
    const ann = { orgId: "acme", email: "ann@example.com", userGroups: [] };
    const roleBindings = [{ roleIdentifier: "_organization_viewer" }];
    const { outputs } = await context.stack.up(USER, "ann", { ...ann, roleBindings });
    await context.need(USER, { ...ann, ...SHOP });
    await assign({ type: "USER", identifier: outputs.identifier });
    const message = await refusal(() => destroyAtOnce(context.stack, "ann"));
    expect(message).to.include('would also delete role assignment "acme/shop/theirs", which');
  });

  it("keep a group for the members that the program does not list", async () => {
    await context.stack.up(USER_GROUP, "group", { identifier: "team" });
    await context.need(USER, { email: "ann@example.com", userGroups: ["team"] });
    expect(await refusal(() => context.stack.up(USER_GROUP, "group", { identifier: "crew" }))).to.include(
      "its members",
    );
    const listed = { identifier: "crew", userEmails: ["ann@example.com"] };
    expect(await context.stack.preview(USER_GROUP, "group", listed)).to.equal("replace");
  });
});
