// The expected requests are those of Harness's Go SDK and of its published web clients.
import { expect } from "chai";
import { withHidden } from "../../../../testing/lifecycle/hidden";
import { withOperation } from "../../../../operation/context";
import { rejection } from "../../../support/rejection";
import * as definitions from "../definitions/support";
import { deploy, inputSet } from "../pipelines/support";
import { PIPELINE, SHOP, needGitConnectors, useShop, writesOf } from "../support";
import { waitTemplate } from "../templates/support";
import {
  ENVIRONMENT,
  INFRASTRUCTURE,
  INPUT_SET,
  OVERRIDES,
  OVERRIDES_V2,
  SERVICE,
  TEMPLATE,
  onGithub,
  remote,
} from "./support";

const V1 = "/v1/orgs/acme/projects/shop";
const override = { ...SHOP, envId: "live", type: "ENV_GLOBAL_OVERRIDE" };
const variables = (value: string) => `variables: [{ name: region, type: String, value: ${value} }]`;
const inShop = { ...SHOP, identifier: "it" };
const topLevelImport = (gitDetails) => ({ importFromGit: true, gitDetails });
const nestedImport = (gitDetails) => ({ gitDetails: { ...gitDetails, importFromGit: true } });
const v1Import = (key: string) => () => ({ importFromGit: true, [key]: { ...onGithub("it"), branchName: "main" } });
const under = (base: string, ...calls: string[]) => calls.map((call) => `${base}/${call}`);
const BY_PATH = ["import", "move-config/it", "it/update-git-metadata"];
const BY_QUERY = ["import", "move-config", "update-git-metadata"];

const FAMILIES = [
  {
    type: SERVICE,
    make: (value) => definitions.service(inShop, value),
    importing: topLevelImport,
    routes: under("/ng/api/servicesV2", ...BY_PATH),
  },
  {
    type: ENVIRONMENT,
    make: (value) => definitions.environment(inShop, value),
    importing: nestedImport,
    routes: under("/ng/api/environmentsV2", ...BY_PATH),
  },
  {
    type: INFRASTRUCTURE,
    make: (value) => definitions.infrastructure({ ...inShop, envId: "live" }, value),
    importing: nestedImport,
    routes: under("/ng/api/infrastructures", ...BY_PATH),
  },
  {
    type: OVERRIDES,
    make: (value) => ({ ...override, yaml: `overrides: { ${variables(value)} }` }),
    importing: topLevelImport,
    routes: under("/ng/api/overrides", ...BY_QUERY),
    leavesGit: true,
  },
  {
    type: OVERRIDES_V2,
    make: (value) => ({ ...override, yaml: variables(value) }),
    importing: topLevelImport,
    routes: under("/ng/api/serviceOverrides", ...BY_QUERY),
    leavesGit: true,
  },
  {
    type: INPUT_SET,
    make: (value) => inputSet(inShop, value),
    importing: v1Import("gitImportInfo"),
    routes: under(`${V1}/input-sets/it`, "import", "move-config", "git-metadata"),
    leavesGit: true,
  },
  {
    type: TEMPLATE,
    make: (value) => waitTemplate(inShop, value),
    importing: v1Import("gitImportDetails"),
    routes: under(`${V1}/templates`, "it/import", "move-config/it", "git-metadata/it"),
  },
];

describe("Harness entities in Git", () => {
  const context = useShop();
  beforeEach(async () => {
    await needGitConnectors(context.need, "github");
    await context.need(ENVIRONMENT, { ...SHOP, identifier: "live", type: "Production" });
    await context.need(PIPELINE, deploy);
  });
  const pathsOf = async (work) => (await writesOf(work)).map(({ request }) => request.split(/[ ?]/)[1]);

  for (const { type, make, importing, routes, leavesGit } of FAMILIES) {
    const [importRoute, moveRoute, repointRoute] = routes;
    const isV1 = importRoute.startsWith("/v1");
    const file = { ...remote("it"), [isV1 ? "branchName" : "branch"]: "main" };
    const up = (value: string, more: object = {}) => context.stack.up(type, "it", { ...make(value), ...more });
    const expectShown = async (value: string, gitDetails: object) => {
      const outputs = await context.stack.refresh("it");
      expect(outputs.gitDetails).to.include(gitDetails);
      expect(withHidden(outputs).yaml ?? outputs.templateYaml).to.include(value);
    };

    it(`${type} moves into Git, to another file, and ${leavesGit ? "back" : "not back"}`, async () => {
      await up("first");
      expect(await pathsOf(() => up("first", { gitDetails: file }))).to.deep.equal([moveRoute]);
      const moved = { ...file, filePath: "moved.yaml" };
      expect((await pathsOf(() => up("second", { gitDetails: moved })))[0]).to.equal(repointRoute);
      await expectShown("second", moved);

      const inline = { gitDetails: { storeType: "INLINE" } };
      if (!leavesGit) {
        const { message } = await rejection(context.stack.preview(type, "it", { ...make("second"), ...inline }));
        return expect(message).to.include("gitDetails.storeType cannot take it out of its repository");
      }
      expect(await pathsOf(() => up("second", inline))).to.deep.equal([moveRoute]);
      await expectShown("second", inline.gitDetails);
    });

    it(`${type} imports a file without a commit, and takes a later edit as an ordinary update`, async () => {
      const { outputs } = await up("first", { gitDetails: file });
      await context.stack.destroy();
      expect((await rejection(up("second", { gitDetails: file }))).message).to.include("already exists");

      const { yaml, templateYaml, ...address } = make("first") as Record<string, unknown>;
      const imported = { ...address, ...(isV1 && { name: outputs.name }), ...importing(file) };
      expect(await pathsOf(() => context.stack.up(type, "it", imported))).to.deep.equal([importRoute]);
      await expectShown("first", file);
      const edit = await up("second", imported);
      expect([edit.step, edit.outputs.id]).to.deep.equal(["update", outputs.id]);
      await expectShown("second", file);
    });
  }

  const web = definitions.service({ ...SHOP, identifier: "web" });
  const onMain = { ...remote("web"), branch: "main" };
  const queryOf = ({ request }) => Object.fromEntries(new URLSearchParams(request.split("?")[1]));

  it("names the file and its last version in the query of a classic call", async () => {
    const gitDetails = { ...onMain, commitMessage: "Save & ship" };
    const [create] = await writesOf(() => context.stack.up(SERVICE, "web", { ...web, gitDetails }));
    const common = {
      accountIdentifier: "sandbox",
      storeType: "REMOTE",
      commitMsg: "Save & ship",
      connectorRef: "account.github",
      filePath: ".harness/web.yaml",
    };
    expect(queryOf(create)).to.deep.equal({ ...common, repoName: "shop", branch: "main" });

    const { lastObjectId, lastCommitId } = context.stack.outputs("web").gitDetails as Record<string, string>;
    const next = { branch: "next", isNewBranch: true, baseBranch: "main" };
    const [update] = await writesOf(() =>
      context.stack.up(SERVICE, "web", { ...web, gitDetails: { ...gitDetails, ...next } }),
    );
    expect(queryOf(update)).to.deep.equal({ ...common, ...next, isNewBranch: "true", lastObjectId, lastCommitId });
  });

  it("does not take a missing file for a missing entity", async () => {
    await context.need(SERVICE, { ...web, gitDetails: onMain });
    const elsewhere = { ...SHOP, identifier: "web", gitDetails: { branch: "gone" } };
    expect((await rejection(context.stack.get(SERVICE, "web", elsewhere))).message).to.include("was not found");
  });

  it("leaves another's file alone even when the reply to the look at it is lost", async () => {
    await context.stack.up(SERVICE, "web", { ...web, gitDetails: onMain });
    await context.stack.destroy();
    context.sandbox.setFaults({ rate: 1, kinds: ["lost-reply"], match: /\/import/, limit: 1 });
    const other = definitions.service({ ...SHOP, identifier: "web", gitDetails: onMain }, "us");
    expect((await rejection(context.stack.up(SERVICE, "web", other))).message).to.include("already exists");
    const imported = { ...SHOP, identifier: "web", ...topLevelImport(onMain) };
    expect((await context.stack.up(SERVICE, "web", imported)).outputs.yaml).to.equal(web.yaml);
  });

  it("keeps no entity of another's file when the look at it fails", async () => {
    await context.stack.up(SERVICE, "web", { ...web, gitDetails: onMain });
    await context.stack.destroy();
    const other = definitions.service({ ...SHOP, identifier: "web", gitDetails: onMain }, "us");
    const observe = ({ method, url }) => {
      if (method === "GET" && /V2\/web(?!.*Fallback)/.test(url)) throw new Error("the read broke");
    };
    const attempt = withOperation({ observe }, () => context.stack.up(SERVICE, "web", other));
    expect((await rejection(attempt)).message).to.include("the read broke");
    expect(context.stack.outputs("web")).to.equal(undefined);
    expect((await rejection(context.stack.up(SERVICE, "web", other))).message).to.include("The file in Git");
  });

  it("refuses at preview a replacement that would be deleted first and then meet its own old file", async () => {
    const inputs = { ...SHOP, identifier: "eu", envId: "live", gitDetails: { ...remote("eu"), branch: "main" } };
    await context.stack.up(INFRASTRUCTURE, "eu", definitions.infrastructure(inputs));
    const retyped = definitions.infrastructure({ ...inputs, type: "KubernetesGcp" });
    expect((await rejection(context.stack.preview(INFRASTRUCTURE, "eu", retyped))).message).to.include(
      "needs another gitDetails.filePath",
    );
  });

  it("does not commit over the file of another entity that it is pointed at", async () => {
    const api = definitions.service({ ...SHOP, identifier: "api", gitDetails: { ...remote("api"), branch: "main" } });
    await context.stack.up(SERVICE, "api", api);
    await context.stack.up(SERVICE, "web", { ...web, gitDetails: onMain });
    const { message } = await rejection(context.stack.up(SERVICE, "web", { ...web, gitDetails: api.gitDetails }));
    expect(message).to.include("gitDetails.filePath names a file that defines something else");
    expect((await context.stack.refresh("api")).yaml).to.equal(api.yaml);
    expect((await context.stack.refresh("web")).gitDetails).to.include(onMain);
  });

  it("does not delete an override whose replacement would meet its file on a new branch", async () => {
    const gitDetails = { ...remote("it"), branch: "main" };
    await context.stack.up(OVERRIDES_V2, "it", { ...override, yaml: variables("eu"), gitDetails });
    const onNext = { ...gitDetails, branch: "next", isNewBranch: true, baseBranch: "main" };
    const renamed = { ...override, identifier: "other", yaml: variables("us"), gitDetails: onNext };
    const { message } = await rejection(context.stack.up(OVERRIDES_V2, "it", renamed));
    expect(message).to.include("needs another gitDetails.filePath");
    expect((await context.stack.refresh("it")).yaml).to.include("eu");
  });

  it("takes a pipeline from a connector's repository into Harness Code", async () => {
    const ship = { ...deploy, identifier: "ship", yaml: deploy.yaml.replace("deploy", "ship") };
    const { connectorRef, ...file } = { ...remote("ship"), branchName: "main" };
    await context.stack.up(PIPELINE, "ship", { ...ship, gitDetails: { ...file, connectorRef } });
    await context.stack.up(PIPELINE, "ship", { ...ship, gitDetails: { ...file, isHarnessCodeRepo: true } });
    expect((await context.stack.refresh("ship")).gitDetails).to.include({
      ...file,
      isHarnessCodeRepo: true,
      connectorRef: "",
    });
  });
});
