import { expect } from "chai";
import fc from "fast-check";
import { runLookup } from "../../../../providers/core/lifecycle/lookup";
import * as module from "../../../../providers/harness/chaos";
import { httpSettings } from "../../../../providers/harness/chaos/templates/httpProbe";
import { rejection } from "../../../support/rejection";
import { SHOP, useShop } from "../support";
import { IN_HUB, chaos, cluster, drill, faultSpec, gitHub, needHub, outage, registry, window } from "./support";

describe("Harness's chaos functions", () => {
  const context = useShop();
  const need = (type: string, args: object) => context.need(chaos(type), args);
  const call = (definition, args: object) => {
    const settings = {
      endpoint: `${context.sandbox.url}/gateway`,
      accountId: "sandbox",
      platformApiKey: "sandbox-token",
    };
    return runLookup(definition, settings, { ...args });
  };

  it("read an infrastructure", async () => {
    await need("InfrastructureV2", { ...cluster, aiEnabled: true, proxy: { url: "http://proxy.test" } });
    const place = { ...SHOP, environmentId: "live" };
    const found = await call(module.getChaosInfrastructureV2, { ...place, infraId: "cluster" });
    expect(found).to.include({ id: "cluster", namespace: "hce", isAiEnabled: true, createdBy: "sandbox-user" });
    expect(found.proxy).to.include({ url: "http://proxy.test" });
    expect(await call(module.getChaosInfrastructure, { ...place, identifier: "cluster" })).to.include({
      id: "cluster",
    });
    await rejection(call(module.getChaosInfrastructure, { ...place, identifier: "other" }));
  });

  it("read a hub through either API", async () => {
    const { id } = await need("Hub", { ...gitHub, connectorScope: "ORGANISATION" });
    expect(await call(module.getChaosHub, { ...SHOP, name: "Faults" })).to.include({ id, repoBranch: "main" });
    expect(await call(module.getChaosHubV2, { ...SHOP, name: "Faults" })).to.include({
      hubId: id,
      connectorRef: "org.git",
    });
  });

  it("read the registry that applies, and the scope that forbids another", async () => {
    await need("ImageRegistry", { orgId: "acme", ...registry });
    expect(await call(module.getChaosImageRegistry, SHOP)).to.include({
      ...registry,
      id: "chaos/acme/shop",
      overrideBlockedByScope: "",
    });
    const checked = await call(module.getChaosImageRegistry, { ...SHOP, checkOverride: true });
    expect(checked).to.include({ ...registry, overrideBlockedByScope: "ORGANISATION" });
  });

  it("read conditions and rules by id or name, with blocks as lists", async () => {
    const { id } = await need("SecurityGovernanceConditionV3", {
      ...SHOP,
      name: "Pods",
      infraType: "Linux",
      faultSpec,
    });
    const timeWindows = [{ ...window, duration: "1m", recurrence: { type: "Daily", until: -1 } }];
    const rule = await need("SecurityGovernanceRule", { ...SHOP, name: "Freeze", conditionIds: [id], timeWindows });
    const shown = [
      {
        ...window,
        duration: "1m",
        endTime: window.startTime + 60_000,
        recurrences: [{ type: "Daily", until: -1, value: 0 }],
      },
    ];
    for (const [getCondition, getRule, by] of [
      [module.getChaosCondition, module.getChaosRule, "id"],
      [module.getChaosConditionV3, module.getChaosRuleV3, "identity"],
    ] as const) {
      expect(await call(getCondition, { ...SHOP, name: "Pods" })).to.deep.include({ id, faultSpecs: [faultSpec] });
      const found = await call(getRule, { ...SHOP, [by]: `acme/shop/${rule.id}` });
      expect(found).to.deep.include({ name: "Freeze", conditionIds: [id], timeWindows: shown });
    }
    await need("SecurityGovernanceConditionV3", { ...SHOP, name: "Pods", infraType: "Windows", faultSpec });
    expect((await rejection(call(module.getChaosConditionV3, { ...SHOP, name: "Pods" }))).message).to.include(
      "have that name",
    );
  });

  it("read each kind of template, under the id of its resource", async () => {
    await needHub(context.need, SHOP);
    const named = { ...IN_HUB, identity: "it", name: "It" };
    await need("ActionTemplate", { ...named, type: "delay", delayAction: { duration: "5s" } });
    const method = { getMethod: { responseCode: "200" } };
    await need("ProbeTemplate", { ...named, type: "httpProbe", httpProbe: { url: "https://shop.acme.test", method } });
    await need("FaultTemplate", { ...named, spec: { chaos: { faultName: "disk-fill" } } });
    await need("ExperimentTemplate", { ...outage, ...named });

    const byName = { ...IN_HUB, name: "It" };
    const action = await call(module.getChaosActionTemplate, byName);
    expect(action).to.deep.include({
      id: "sandbox/acme/shop/library/it",
      delayAction: { duration: "5s" },
      revision: 1,
    });
    const probe = await call(module.getChaosProbeTemplate, { ...IN_HUB, identity: "it" });
    expect(probe.httpProbes[0].methods[0].gets[0]).to.include({ responseCode: "200" });
    const fault = await call(module.getChaosFaultTemplate, { ...byName, revision: "v1" });
    expect(fault).to.include({ id: "acme/shop/library/it", faultName: "disk-fill" });
    expect((await call(module.getChaosExperimentTemplate, byName)).specs[0].faults[0]).to.include({ name: "kill" });
    expect((await rejection(call(module.getChaosActionTemplate, { ...byName, type: "container" }))).message).to.include(
      "type",
    );
  });

  it("read an experiment by its identity, its name or Harness's own id", async () => {
    await needHub(context.need, SHOP);
    await need("ExperimentTemplate", { ...IN_HUB, ...outage });
    const { experimentId } = await need("Experiment", drill);
    for (const by of [{ identity: "fire-drill" }, { name: "Fire drill" }, { identity: experimentId }]) {
      const found = await call(module.getChaosExperiment, { ...SHOP, ...by });
      expect(found).to.deep.include({
        id: "acme/shop/fire-drill",
        experimentId,
        templateIdentity: "outage",
        faultIds: ["pod-delete"],
      });
    }
  });
});

describe("A probe's Basic credentials", () => {
  it("survive the way to Harness and back", () => {
    const { encode, decode } = httpSettings.auth;
    const text = fc.string({ unit: "grapheme", minLength: 1 });
    const signIn = fc.record({
      type: fc.constant("Basic"),
      username: text.filter((name) => !name.includes(":")),
      password: text,
    });
    fc.assert(
      fc.property(signIn, (auth) => void expect(decode(encode(auth, undefined), {})).to.deep.equal({ ...auth })),
      { seed: 1, numRuns: 30 },
    );
  });
});
