// The expected requests and replies are those of Harness's Go SDK.
import { expect } from "chai";
import { withOperation } from "../../../../operation/context";
import { TestStack } from "../../../../testing";
import { rejection } from "../../../support/rejection";
import { answered } from "../reliability/calls";
import { PIPELINE, SHOP, useShop, writesOf } from "../support";
import { pipeline } from "./support";

const SLEEP = "harness:TimeSleep";
const RUN = "harness/platform:TriggerPipeline";

describe("A TimeSleep", () => {
  const stack = () => new TestStack({ "harness:accountId": "sandbox", "harness:endpoint": "http://127.0.0.1:9" });

  it("needs no key, and has the time as its id", async () => {
    const { outputs } = await stack().up(SLEEP, "pause", { createDuration: "1ms" });
    expect(outputs.id).to.match(/^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{9}Z$/);
  });

  it("is still waiting when the step is cancelled", async () => {
    const signal = AbortSignal.timeout(50);
    const step = withOperation({ signal }, () => stack().up(SLEEP, "pause", { createDuration: "10m" }));
    expect((await rejection(step)).message).to.match(/cancel/i);
  });

  it("refuses a wait that is missing, malformed or longer than its step", async () => {
    const failure = async (inputs: object) => (await rejection(stack().up(SLEEP, "pause", inputs))).message;
    expect(await failure({})).to.include("or destroyDuration is required");
    expect(await failure({ createDuration: "1d" })).to.match(/createDuration.*ms, s, m or h/);
    expect(await failure({ createDuration: "0.5h" })).to.include("Raise customTimeouts.create");
    const slow = stack();
    await slow.up(SLEEP, "pause", { destroyDuration: "21m" });
    expect((await rejection(slow.destroy())).message).to.include("Raise customTimeouts.delete");
  });
});

describe("A TriggerPipeline", () => {
  const context = useShop();
  const run = { ...SHOP, pipelineId: "deploy" };
  const up = (more: object = {}) => context.stack.up(RUN, "run", { ...run, ...more });
  const READ = /GET .*\/execution\/v2\//;

  it("starts one run with its inputs, and waits only when asked", async () => {
    await context.need(PIPELINE, pipeline());
    const inputSetYaml = "pipeline:\n  identifier: deploy\n";
    const [start, ...rest] = await writesOf(() => up({ inputSetYaml, branch: "main", moduleType: "cd" }));
    expect(start.request).to.match(/^POST \/pipeline\/api\/pipeline\/execute\/deploy\?.*branch=main&moduleType=cd/);
    expect([start.body, rest]).to.deep.equal([inputSetYaml, []]);
    expect(context.stack.outputs("run")).to.include({ status: "Running" });
    expect((await up({ waitForCompletion: true })).outputs).to.include({ status: "Success" });
  });

  it("fails with a run that it waits for, and starts another the next time", async () => {
    await context.need(PIPELINE, pipeline({}, { "sandbox-status": "Failed" }));
    for (let round = 0; round < 2; round++) {
      const fail = async () =>
        expect((await rejection(up({ waitForCompletion: true }))).message).to.include("ended as Failed");
      expect(await writesOf(fail)).to.have.length(1);
    }
  });

  it("gives the outcomes of each step, and stays in state when Harness forgets the run", async () => {
    await context.need(PIPELINE, pipeline());
    await up();
    const node = (identifier: string, outcomes: object) => ({ identifier, outcomes });
    const nodeMap = {
      a: node("build", { output: { tag: "1" } }),
      b: node("build", { output: { tag: "2" } }),
      c: node("wait", {}),
    };
    const data = { pipelineExecutionSummary: { status: "Success" }, executionGraph: { nodeMap } };
    const refresh = () => context.stack.refresh("run");
    const outputs = JSON.stringify({ build: [{ output: { tag: "1" } }, { output: { tag: "2" } }] });
    expect(await answered(READ, 200, { data }, refresh)).to.include({ status: "Success", outputs });
    const gone = { status: "ERROR", code: "ENTITY_NOT_FOUND", message: "It does not exist" };
    expect(await answered(READ, 404, gone, refresh)).to.include({ status: "Success", outputs });
    expect(await context.stack.preview(RUN, "run", run)).to.equal("same");
  });

  it("never sends a second start when the reply to the first is lost", async () => {
    const start = () => rejection(answered(/POST .*\/execute\//, 502, {}, up));
    expect(await writesOf(start)).to.have.length(1);
  });
});
