// The expected requests are those of Harness's Go SDK, as its Terraform provider calls it.
import { expect } from "chai";
import { getIdpPlugin, getIdpScorecard, getIdpScorecardCheck } from "../../../../providers/harness/idp";
import { rejection } from "../../../support/rejection";
import { useSandbox } from "../../../support/sandbox";
import { lookUp } from "../git/support";
import { writesOf } from "../support";
import { answering } from "./replies";
import { CHECK, PLUGIN, SCORECARD, check } from "./support";

describe("Harness's scorecards and checks", () => {
  const context = useSandbox(CHECK);
  const upCheck = () => context.stack.up(CHECK, "check", check());
  const gold = {
    identifier: "gold",
    name: "Gold",
    published: true,
    filter: { kind: "component", lifecycles: ["production"] },
    checks: [{ identifier: "readme", custom: true }],
  };

  it("are sent in their envelopes, and read by their functions", async () => {
    const [first, second] = await writesOf(() => upCheck().then(() => context.stack.up(SCORECARD, "gold", gold)));
    expect(first.body.check_details).to.deep.equal({
      identifier: "readme",
      name: "The readme",
      custom: true,
      rule_strategy: "ALL_OF",
      default_behaviour: "FAIL",
      rules: [
        {
          data_source_identifier: "github",
          data_point_identifier: "isFileExists",
          operator: "==",
          value: "true",
          input_values: [{ key: "filePath", value: "README.md" }],
        },
      ],
    });
    expect(second.body).to.deep.equal({
      scorecard: {
        identifier: "gold",
        name: "Gold",
        published: true,
        filter: { kind: "component", lifecycle: ["production"] },
      },
      checks: [{ identifier: "readme", custom: true }],
    });
    const scorecard = await lookUp(context.config, getIdpScorecard, { identifier: "gold" });
    expect(scorecard.filters[0].lifecycles).to.deep.equal(["production"]);
    expect(scorecard.checks[0]).to.include({ identifier: "readme", name: "The readme" });
    const found = await lookUp(context.config, getIdpScorecardCheck, { identifier: "readme" });
    expect(found).to.include({ id: "readme", custom: true, ruleStrategy: "ALL_OF" });
  });

  it("see that a check was deleted, though a read still shows it", async () => {
    await upCheck();
    await context.stack.fork().destroy();
    expect(await context.stack.refresh("check")).to.equal(undefined);
  });

  it("follow a check to the identifier that Harness gives it after a delete", async () => {
    await upCheck();
    await context.stack.destroy();
    expect((await upCheck()).outputs.id).to.match(/^readme\d{1,4}$/);
    expect(await context.stack.refresh("check")).to.include({ name: "The readme" });
    expect(await context.stack.preview(CHECK, "check", check())).to.equal("same");
  });

  it("do not repeat a delete that a 500 refuses for good", async () => {
    await upCheck();
    await context.stack.up(SCORECARD, "gold", gold);
    let error;
    const writes = await writesOf(async () => (error = await rejection(context.stack.destroy("check"))));
    expect(error.message).to.include("referenced by other scorecards");
    expect(writes).to.have.length(1);
  });

  it("ask for what the strategy needs", async () => {
    const advanced = { ...check(), ruleStrategy: "ADVANCED" };
    expect((await rejection(context.stack.preview(CHECK, "check", advanced))).message).to.include("expression");
    expect((await rejection(context.stack.preview(CHECK, "check", { ...check(), rules: [] }))).message).to.include(
      "rules",
    );
  });
});

describe("Harness's portal plugins", () => {
  const context = useSandbox(PLUGIN);
  const pager = {
    identifier: "pager-duty",
    name: "PagerDuty",
    configs: "test:\n  key: value\n",
    envVariables: [{ envName: "TEST_TOKEN", type: "Secret", harnessSecretIdentifier: "my_secret" }],
  };
  const up = (changes: object = {}, name = "pager") => context.stack.up(PLUGIN, name, { ...pager, ...changes });

  it("are saved and then enabled, and a delete disables them", async () => {
    const app_config = {
      config_id: "pager-duty",
      config_name: "PagerDuty",
      enabled: true,
      configs: pager.configs,
      env_variables: [{ env_name: "TEST_TOKEN", type: "Secret", harness_secret_identifier: "my_secret" }],
      proxy: [],
    };
    const toggle = "POST /v1/plugin-toggle/pager-duty?accountIdentifier=sandbox&enabled=";
    expect(await writesOf(() => up().then(() => context.stack.destroy()))).to.deep.equal([
      { request: "POST /v1/app-config?accountIdentifier=sandbox", body: { app_config } },
      { request: `${toggle}true`, body: undefined },
      { request: `${toggle}false`, body: undefined },
    ]);
  });

  it("keep their variables when the program disables them", async () => {
    await up();
    await up({ enabled: false });
    const found = await lookUp(context.config, getIdpPlugin, { identifier: "pager-duty" });
    expect(found).to.include({ id: "pager-duty", enabled: false, configs: pager.configs });
    expect(found.envVariables[0]).to.include(pager.envVariables[0]);
  });

  it("do not overwrite a plugin that is in use", async () => {
    await up();
    const writes = await writesOf(() => rejection(up({ configs: "other: true" }, "second")));
    expect(writes).to.deep.equal([]);
  });

  it("do not overwrite the YAML of a disabled plugin, and come back with the same YAML after a delete", async () => {
    await up();
    await context.stack.destroy();
    let error;
    expect(await writesOf(async () => (error = await rejection(up({ configs: "other: true" }))))).to.deep.equal([]);
    expect(error.message).to.include("import");
    expect((await up({ configs: "test: {key: 'value'}\r\n" })).outputs).to.include({ enabled: true });
  });

  it("name an identifier that the marketplace lacks", async () => {
    const missing = () => [
      500,
      { message: "Plugin Info not found for plugin identifier [pager-duty] for account [a]" },
    ];
    expect((await rejection(answering(/plugins-info/, missing, up))).message).to.include("names no plugin");
  });
});
