import { expect } from "chai";
import { chaosDialect } from "../../../../clients/harness/chaos/dialect";
import type { Interceptor } from "../../../../clients/http/interceptor";
import { withOperation } from "../../../../operation/context";
import { rejection } from "../../../support/rejection";
import { PROJECT, SHOP, useShop } from "../support";
import { IN_HUB, byHand, chaos, cluster, drill, faultSpec, gitHub, needHub, outage, window } from "./support";

const GUARDED = { allowDataLoss: false };

describe("What Harness's chaos module could lose", function () {
  this.timeout(60_000);
  const context = useShop();
  const { need } = context;
  const up = (type: string, args: object) => context.stack.up(chaos(type), "subject", args);
  const refusalOf = async (work: Promise<unknown>) => (await rejection(work)).message;
  const destroy = () => context.stack.destroy("subject", GUARDED);
  const preview = (type: string, args: object) => context.stack.preview(chaos(type), "subject", args, GUARDED);

  it("keeps a hub that holds another's experiment template", async () => {
    await up("HubV2", { ...SHOP, identity: "library" });
    await need(chaos("ExperimentTemplate"), { ...IN_HUB, ...outage });
    expect(await refusalOf(destroy())).to.include('experiment template "outage"');
  });

  it("keeps a hub in Git that holds a template", async () => {
    const { outputs } = await up("Hub", gitHub);
    await need(chaos("ExperimentTemplate"), { ...SHOP, hubIdentity: outputs.id, ...outage });
    expect(await refusalOf(destroy())).to.include('experiment template "outage"');
  });

  it("keeps an infrastructure that another's experiment runs on", async () => {
    await up("InfrastructureV2", cluster);
    await needHub(need, SHOP);
    await need(chaos("ExperimentTemplate"), { ...IN_HUB, ...outage });
    await need(chaos("Experiment"), drill);
    expect(await refusalOf(preview("InfrastructureV2", { ...cluster, infraScope: "NAMESPACE" }))).to.include(
      "Fire drill",
    );
  });

  it("keeps a condition that another's rule uses", async () => {
    const { outputs } = await up("SecurityGovernanceCondition", { ...SHOP, infraType: "Linux", faultSpec });
    const timeWindows = [{ ...window, duration: "1h" }];
    await need(chaos("SecurityGovernanceRuleV3"), { ...SHOP, name: "Freeze", conditionIds: [outputs.id], timeWindows });
    expect(await refusalOf(destroy())).to.include('the rule "Freeze"');
  });

  it("replaces a template only while it has one revision", async () => {
    await needHub(need, SHOP);
    const fault = { ...IN_HUB, identity: "slow", name: "Slow" };
    await up("FaultTemplate", fault);
    expect(await preview("FaultTemplate", { ...fault, identity: "slower" })).to.equal("replace");
    await up("FaultTemplate", { ...fault, revision: "v2" });
    expect(await refusalOf(preview("FaultTemplate", { ...fault, identity: "slower" }))).to.include("other revisions");
  });

  it("counts an action's revision that is not the default one", async () => {
    await needHub(need, SHOP);
    const action = { identity: "wait", name: "Wait", type: "delay" };
    const args = { ...IN_HUB, ...action, delayAction: { duration: "5s" } };
    await up("ActionTemplate", args);
    expect(await preview("ActionTemplate", { ...args, identity: "pause" })).to.equal("replace");
    const actionProperties = { delayAction: { duration: "9s" } };
    await byHand(context, "PUT", "/rest/templates/actions/wait", { ...action, hubRef: "library", actionProperties });
    expect(await refusalOf(preview("ActionTemplate", { ...args, identity: "pause" }))).to.include("other revisions");
  });

  it("replaces an experiment only until it has run, or has a schedule or an input set", async () => {
    await needHub(need, SHOP);
    await need(chaos("ExperimentTemplate"), { ...IN_HUB, ...outage });
    const { outputs } = await up("Experiment", drill);
    const edit = () => preview("Experiment", { ...drill, description: "Weekly" });
    expect(await edit()).to.equal("replace");
    const refusalWith = (more: object) => {
      const intercept: Interceptor = async (request, send) => {
        const reply = await send(request);
        if (!("bytes" in reply)) return reply;
        return { ...reply, bytes: Buffer.from(JSON.stringify({ ...JSON.parse(String(reply.bytes)), ...more })) };
      };
      return refusalOf(withOperation({ intercept }, edit));
    };
    expect(await refusalWith({ totalExperimentRuns: 3 })).to.include("the history of its runs");
    expect(await refusalWith({ cronSyntax: "0 9 * * 1" })).to.include("its schedule");
    const inputSets = `/rest/v2/experiments/${outputs.experimentId}/inputsets`;
    await byHand(context, "POST", inputSets, { identity: "peak", name: "Peak" });
    expect(await refusalOf(edit())).to.include('input set "Peak"');
  });

  it("keeps a project whose only infrastructure is of the older type", async () => {
    await context.stack.up(PROJECT, "subject", { orgId: "acme", identifier: "web" });
    const place = { orgId: "acme", projectId: "web", environmentId: "live" };
    await need("harness:ChaosInfrastructure", { ...place, identifier: "old", namespace: "hce", serviceAccount: "hce" });
    expect(await refusalOf(destroy())).to.include('chaos infrastructure "old"');
  });

  it("still blocks unverified probes after an update through GraphQL, which has no field for that", async () => {
    const workloads = [{ namespace: "shop" }];
    const applicationSpec = { operator: "EQUAL_TO", workloads };
    const condition = { name: "Pods", infraType: "KubernetesV2", faultSpec, k8sSpec: { applicationSpec } };
    const { outputs } = await up("SecurityGovernanceCondition", { ...SHOP, ...condition });
    const k8sSpec = {
      unverifiedProbe: "BLOCKED",
      applicationSpec: { ...applicationSpec, workloads: [{ namespace: "shop", namespaceLabels: { tier: "live" } }] },
    };
    const route = `/v3/chaosguard-conditions/${outputs.id}`;
    await byHand(context, "PUT", route, { ...condition, conditionId: outputs.id, k8sSpec });
    await up("SecurityGovernanceCondition", { ...SHOP, ...condition, description: "Live pods" });
    expect(await byHand(context, "GET", route)).to.deep.include({ description: "Live pods", k8sSpec });
  });

  it("still blocks unverified probes when the program drops the block that says so", async () => {
    const condition = { name: "Hosts", infraType: "Linux", faultSpec };
    const machineSpec = { infraSpec: { operator: "EQUAL_TO", infraIds: ["host"] } };
    const { outputs } = await up("SecurityGovernanceConditionV3", { ...SHOP, ...condition, machineSpec });
    const route = `/v3/chaosguard-conditions/${outputs.id}`;
    const blocked = { ...machineSpec, unverifiedProbe: "BLOCKED" };
    await byHand(context, "PUT", route, { ...condition, conditionId: outputs.id, machineSpec: blocked });
    await up("SecurityGovernanceConditionV3", { ...SHOP, ...condition });
    expect((await byHand(context, "GET", route)).machineSpec).to.deep.equal({ unverifiedProbe: "BLOCKED" });
    await context.stack.refresh("subject");
    expect(await preview("SecurityGovernanceConditionV3", { ...SHOP, ...condition })).to.equal("same");
  });

  it("turns on again a rule that was turned off by hand", async () => {
    const { id } = await need(chaos("SecurityGovernanceConditionV3"), { ...SHOP, infraType: "Linux", faultSpec });
    const rule = { name: "Freeze", conditionIds: [id], timeWindows: [{ ...window, duration: "1h" }] };
    const { outputs } = await up("SecurityGovernanceRuleV3", { ...SHOP, ...rule });
    const route = `/v3/chaosguard-rules/${outputs.id}`;
    await byHand(context, "PUT", route, { ...rule, ruleId: outputs.id, isEnabled: false });
    await context.stack.refresh("subject");
    await up("SecurityGovernanceRuleV3", { ...SHOP, ...rule });
    expect(await byHand(context, "GET", route)).to.include({ isEnabled: true });
  });

  it("keeps a project that has chaos objects, but not for one empty hub", async () => {
    const web = { orgId: "acme", projectId: "web" };
    const upProject = () => context.stack.up(PROJECT, "subject", { orgId: "acme", identifier: "web" });
    await upProject();
    await needHub(need, web);
    await destroy();

    await upProject();
    await needHub(need, web);
    await need(chaos("ExperimentTemplate"), { ...web, hubIdentity: "library", ...outage });
    await need(chaos("InfrastructureV2"), { ...cluster, ...web });
    await need(chaos("SecurityGovernanceConditionV3"), { ...web, name: "Pods", infraType: "Linux", faultSpec });
    const message = await refusalOf(destroy());
    for (const words of ['chaos hub "library"', 'chaos infrastructure "cluster"', 'ChaosGuard condition "Pods"']) {
      expect(message).to.include(words);
    }
  });

  it("keeps in state the last hub, which Harness does not delete", async () => {
    await up("HubV2", { ...SHOP, identity: "library" });
    const bytes = Buffer.from(JSON.stringify({ description: "at least one hub is required" }));
    const intercept: Interceptor = async (request, send) =>
      request.writes ? { status: 500, headers: {}, bytes } : send(request);
    expect(await refusalOf(withOperation({ intercept }, destroy))).to.include("retainOnDelete");
    expect(context.stack.outputs("subject")).to.include({ identity: "library" });
  });

  // The words are those that Harness's Terraform provider looks for.
  it("takes only the chaos manager's own words about the object for its absence", () => {
    const isGone = (status: number, body: object) =>
      chaosDialect.isNotFound({ status, body, headers: {}, format: "json" });
    expect(isGone(500, { description: "no matching infra or not a k8s infra" })).to.equal(true);
    expect(isGone(500, { message: "hub not found" })).to.equal(true);
    expect(isGone(200, { errors: [{ message: "mongo: no documents in result", path: ["getRule"] }] })).to.equal(true);
    expect(isGone(200, { errors: [{ message: "no documents in result", path: ["getRule", "createdBy"] }] })).to.equal(
      false,
    );
    expect(isGone(200, { errors: [{ message: "connector not found", path: ["getChaosHub"] }] })).to.equal(false);
    expect(isGone(500, { description: "failed to delete infra" })).to.equal(false);
    expect(isGone(500, { message: "permission denied", description: "no documents in result" })).to.equal(false);
    expect(isGone(200, { errors: [{ message: "unauthorized: no documents in result" }] })).to.equal(false);
    expect(isGone(404, { description: "permission denied" })).to.equal(false);
    expect(isGone(403, { message: "hub not found" })).to.equal(false);
    expect(isGone(200, { identity: "a", description: "hub not found" })).to.equal(false);
  });
});
