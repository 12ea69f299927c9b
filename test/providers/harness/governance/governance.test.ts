// The expected requests are those of Harness's Go SDK, as its Terraform provider calls it.
import { expect } from "chai";
import { getGovernanceEnforcement, getGovernanceRule, getGovernanceRuleSet } from "../../../../providers/harness";
import { rejection } from "../../../support/rejection";
import { useCostSandbox, writesOf } from "../costSupport";
import { ENFORCEMENT, RULE, RULE_SET, nightly, rule } from "./support";

const BASE = "/ccm/api/governance";

describe("Harness asset governance", () => {
  const context = useCostSandbox();
  const { make, call } = context;

  it("sends a rule and a rule set as Harness expects them, with no byte-order mark", async () => {
    const idle = rule("idle");
    const marked = { ...idle, rulesYaml: `\uFEFF${idle.rulesYaml}` };
    expect(await writesOf(() => context.stack.up(RULE, "rule", marked))).to.deep.equal([
      { request: `POST ${BASE}/rule`, body: { rule: { ...idle, isOOTB: false } } },
    ]);
    const { id } = context.stack.outputs("rule");
    const set = { name: "waste", cloudProvider: "AWS" };
    expect(await writesOf(() => make(RULE_SET, { ...set, ruleIds: [id] }))).to.deep.equal([
      { request: `POST ${BASE}/ruleSet`, body: { ruleSet: { ...set, rulesIdentifier: [id], isOOTB: false } } },
    ]);
  });

  it("sends an empty list for what an enforcement no longer runs, as a missing one would change nothing", async () => {
    const { id } = await make(RULE, rule("idle"));
    const set = await make(RULE_SET, { name: "waste", cloudProvider: "AWS", ruleIds: [id] });
    const up = (args: object) => context.stack.up(ENFORCEMENT, "subject", { ...nightly, ...args });
    const uuid = (await up({ ruleIds: [id] })).outputs.enforcementId;
    const ruleEnforcement = { ...nightly, uuid, ruleIds: [], ruleSetIDs: [set.id], isEnabled: true, isDryRun: false };
    expect(await writesOf(() => up({ ruleSetIds: [set.id] }))).to.deep.equal([
      { request: `PUT ${BASE}/enforcement`, body: { ruleEnforcement } },
    ]);
  });

  it("refuses at preview an enforcement with nothing to run, or with no regions outside GCP", async () => {
    const preview = (args: object) => context.stack.preview(ENFORCEMENT, "subject", { ...nightly, ...args });
    expect((await rejection(preview({}))).message).to.match(/ruleIds.*unless ruleSetIds/);
    const noRegions = { ruleIds: ["a"], targetRegions: [] };
    expect((await rejection(preview(noRegions))).message).to.match(/targetRegions.*AWS and AZURE/);
    expect(await preview({ ...noRegions, cloudProvider: "GCP" })).to.equal("create");
  });

  it("meets a namesake on a later page, and does not take it over", async () => {
    for (let count = 100; count >= 0; count--) {
      await context.byHand("POST", `${BASE}/rule`, { rule: { ...rule(`idle${"!".repeat(count)}`), isOOTB: false } });
    }
    expect((await rejection(make(RULE, rule("idle")))).message).to.include("already exists, with id");
  });

  it("has Harness search for a namesake, by a part of the name that is no pattern", async () => {
    const searches = [];
    const stack = await context.stackBehind(({ url, body }) => {
      if (url.includes("/list")) searches.push(Object.values<{ search?: string }>(JSON.parse(body))[0].search);
      return undefined;
    });
    const { id } = await make(RULE, rule("[eu] idle disks (old)"));
    expect((await rejection(stack.up(RULE, "rule", rule("[eu] idle disks (old)")))).message).to.include(`id ${id}`);
    await stack.up(RULE_SET, "set", { name: "waste", cloudProvider: "AWS", ruleIds: [id] });
    expect(searches).to.include.members(["idle disks", "waste"]);
  });

  it("sends the name of a rule or a set only to change it, as an older server takes its own for a duplicate", async () => {
    const { id } = await make(RULE, rule("other"));
    for (const [type, key, args] of [
      [RULE, "rule", rule("idle")],
      [RULE_SET, "ruleSet", { name: "waste", cloudProvider: "AWS", ruleIds: [id] }],
    ] as const) {
      const sent = async (change: object) =>
        (await writesOf(() => context.stack.up(type, key, { ...args, ...change })))[0].body[key];
      await sent({});
      expect(await sent({ description: "new" })).to.not.have.property("name");
      expect(await sent({ name: "renamed" })).to.include({ name: "renamed" });
    }
  });

  it("arms an enforcement that was stopped in Harness only once a preview shows that", async () => {
    const args = { ...nightly, ruleIds: [(await make(RULE, rule("idle"))).id] };
    const up = (change: object) => context.stack.up(ENFORCEMENT, "subject", { ...args, ...change });
    const uuid = (await up({})).outputs.id;
    const stopped = { isDryRun: true, isEnabled: false };
    await context.byHand("PUT", `${BASE}/enforcement`, { ruleEnforcement: { ...args, uuid, ...stopped } });
    const later = { executionSchedule: "0 0 2 * * *" };
    await up(later);
    expect(await context.stack.refresh("subject")).to.include({ ...later, ...stopped });
    await up(later);
    expect(await context.stack.refresh("subject")).to.include({ isDryRun: false, isEnabled: true });
  });

  it("takes an older server's words for a missing enforcement, and no other invalid request", async () => {
    let message: string;
    const stack = await context.stackBehind(
      () => message && [400, { status: "ERROR", code: "INVALID_REQUEST", message }],
    );
    await stack.up(ENFORCEMENT, "subject", { ...nightly, ruleIds: [(await make(RULE, rule("idle"))).id] });
    message = "Invalid request: Request payload is malformed";
    expect((await rejection(stack.refresh("subject"))).message).to.include("malformed");
    message = "Invalid request: No such rule enforcement exists";
    expect(await stack.refresh("subject")).to.equal(undefined);
  });

  it("reads each kind by its id", async () => {
    const { id } = await make(RULE, rule("idle"));
    const set = await make(RULE_SET, { name: "waste", cloudProvider: "AWS", ruleIds: [id] });
    const { enforcementId } = await make(ENFORCEMENT, { ...nightly, ruleIds: [id], ruleSetIds: [set.id] });
    expect(await call(getGovernanceRule, { ruleId: id })).to.include({ ...rule("idle"), id, ruleId: id });
    expect(await call(getGovernanceRuleSet, { ruleSetId: set.id })).to.deep.include({ name: "waste", ruleIds: [id] });
    expect(await call(getGovernanceEnforcement, { enforcementId })).to.deep.include({
      ...nightly,
      id: enforcementId,
      ruleIds: { [id]: "idle" },
      ruleSetIds: { [set.id]: "waste" },
    });
    expect((await rejection(call(getGovernanceRule, { ruleId: "none" }))).message).to.include("nothing matches");
  });
});
