// The expected requests are those of Harness's Go SDK, as its Terraform provider calls it.
import { expect } from "chai";
import { withOperation, type Exchange } from "../../../../operation/context";
import type { Interceptor } from "../../../../clients/http/interceptor";
import { rejection } from "../../../support/rejection";
import { SHOP, useShop, writesOf } from "../support";
import { IN_HUB, byHand, chaos, cluster, drill, faultSpec, gitHub, needHub, outage, registry, window } from "./support";

const API = "/chaos/manager/api";
const IN_SHOP = "accountIdentifier=sandbox&projectIdentifier=shop&organizationIdentifier=acme";
const identifiers = { accountIdentifier: "sandbox", orgIdentifier: "acme", projectIdentifier: "shop" };

describe("Requests to Harness's chaos manager", () => {
  const context = useShop();
  const up = (type: string, args: object) => context.stack.up(chaos(type), "subject", args);
  const sent = (type: string, args: object) => writesOf(() => up(type, args));
  beforeEach(() => needHub(context.need, SHOP));

  it("registers an infrastructure, and then sends what only an update keeps", async () => {
    const [create, update] = await sent("InfrastructureV2", {
      ...cluster,
      name: "Live Cluster!",
      label: { team: "web" },
    });
    const settings = {
      name: "live-cluster",
      identity: "cluster",
      environmentID: "live",
      infraNamespace: "hce",
      serviceAccount: "litmus",
      aiEnabled: false,
      autopilotEnabled: false,
      insecureSkipVerify: false,
      label: { team: "web" },
    };
    expect(create).to.deep.equal({
      request: `POST ${API}/rest/v2/infrastructure?${IN_SHOP}`,
      body: { ...settings, infraID: "cluster", infraType: "KUBERNETESV2", identifier: identifiers },
    });
    expect(update).to.deep.equal({ request: `PUT ${API}/rest/v2/infrastructure?${IN_SHOP}`, body: settings });
  });

  it("keeps what the older type has no field for, and the name of an imported infrastructure", async () => {
    const made = { identity: "cluster", environmentID: "live", infraType: "KUBERNETESV2", aiEnabled: true };
    const pods = { infraNamespace: "hce", serviceAccount: "litmus" };
    await byHand(context, "POST", "/rest/v2/infrastructure", { ...made, ...pods, name: "Live Cluster" });
    const args = { ...cluster, name: "Live Cluster", aiEnabled: true };
    await context.stack.up(chaos("InfrastructureV2"), "subject", args, { import: "acme/shop/live/cluster" });
    const [renamed] = await sent("InfrastructureV2", { ...args, description: "Live" });
    expect(renamed.body.name).to.equal("Live Cluster");

    const older = { ...SHOP, environmentId: "live", identifier: "cluster", name: "Live Cluster" };
    const upOlder = (namespace: string, options = {}) =>
      context.stack.up(
        "harness:ChaosInfrastructure",
        "older",
        { ...older, namespace, serviceAccount: "litmus" },
        options,
      );
    await upOlder("hce", { import: "acme/shop/cluster" });
    const [{ body }] = await writesOf(() => upOlder("chaos"));
    expect(body).to.include({ infraNamespace: "chaos", aiEnabled: true, description: "Live" });
  });

  it("gives GraphQL a program's text as variables only", async () => {
    const name = 'x") { id } #';
    const [{ request, body }] = await sent("Hub", { ...gitHub, name });
    expect(request).to.equal(`POST ${API}/query`);
    expect(body.query).to.include("addChaosHub").and.not.include(name);
    expect(body.variables).to.deep.equal({
      identifiers,
      request: { hubName: name, connectorId: "git", connectorScope: "PROJECT", repoBranch: "main" },
    });
  });

  it("resets a registry that is deleted, and can then make it again", async () => {
    const [create] = await sent("ImageRegistry", { orgId: "acme", ...registry });
    const flags = { isDefault: false, isOverrideAllowed: false, useCustomImages: false, customImages: {} };
    expect(create.body.variables).to.deep.equal({
      identifiers: { accountIdentifier: "sandbox", orgIdentifier: "acme" },
      request: { ...registry, ...flags },
    });
    const [reset] = await writesOf(() => context.stack.destroy());
    expect(reset.body.variables.request).to.include({ isDefault: true, registryServer: "docker.io" });
    expect((await up("ImageRegistry", { orgId: "acme", ...registry })).outputs.id).to.equal("chaos/acme");
  });

  it("does not take a wider scope's registry for a project's own", async () => {
    await context.need(chaos("ImageRegistry"), { orgId: "acme", ...registry, isOverrideAllowed: true });
    const [{ body }] = await sent("ImageRegistry", { ...SHOP, ...registry });
    expect(body.query).to.include("createImageRegistry");
  });

  it("sends one end of a rule's window, and bare ids of its conditions", async () => {
    const { id } = await context.need(chaos("SecurityGovernanceConditionV3"), {
      ...SHOP,
      infraType: "Linux",
      faultSpec,
    });
    const rule = { ...SHOP, name: "Freeze", conditionIds: [`acme/shop/${id}`] };
    const recurrence = { type: "Monthly", until: -1, value: 15 };
    const [{ request, body }] = await sent("SecurityGovernanceRuleV3", {
      ...rule,
      timeWindows: [{ ...window, duration: "1h", recurrence }],
    });
    expect(request).to.equal(`POST ${API}/v3/chaosguard-rules?${IN_SHOP}`);
    expect(body).to.deep.equal({
      ruleId: body.ruleId,
      name: "Freeze",
      isEnabled: true,
      conditionIds: [id],
      userGroupIds: [],
      timeWindows: [{ ...window, duration: "1h", recurrence: { type: "Monthly", spec: { until: -1, value: 15 } } }],
    });
    const timeWindows = [{ ...window, endTime: window.startTime + 60_000 }];
    const [update] = await sent("SecurityGovernanceRuleV3", { ...rule, timeWindows });
    expect(update.body.timeWindows).to.deep.equal(timeWindows);
  });

  const health = (auth: object) => ({
    ...IN_HUB,
    identity: "health",
    name: "Health",
    type: "httpProbe",
    httpProbe: { url: "https://shop.acme.test", headers: { accept: "text/plain" }, auth },
  });
  // The example of RFC 7617.
  const [aladdin, CREDENTIALS] = [
    { type: "basic", username: "Aladdin", password: "open sesame" },
    "QWxhZGRpbjpvcGVuIHNlc2FtZQ==",
  ];

  it("sends a probe's headers as a list, and its password inside Basic credentials", async () => {
    const [{ request, body }] = await sent("ProbeTemplate", health(aladdin));
    expect(request).to.equal(`POST ${API}/rest/templates/probes?${IN_SHOP}`);
    expect(body).to.include({ hubRef: "library", identity: "health", type: "httpProbe" });
    expect(body.probeProperties.httpProbe).to.deep.equal({
      url: "https://shop.acme.test",
      method: { get: {} },
      headers: [{ key: "accept", value: "text/plain" }],
      auth: { type: "Basic", credentials: CREDENTIALS },
    });
  });

  it("masks those credentials in a server's error", async () => {
    const bytes = Buffer.from(JSON.stringify({ message: `invalid auth ${CREDENTIALS}` }));
    const intercept: Interceptor = async (request, send) =>
      request.writes ? { status: 400, headers: {}, bytes } : send(request);
    const { message } = await rejection(withOperation({ intercept }, () => up("ProbeTemplate", health(aladdin))));
    expect(message).to.include("invalid auth").and.not.include(CREDENTIALS);
  });

  it("sends a fault's targets as text, and keeps the credentials that were set in Harness", async () => {
    const fault = { ...IN_HUB, identity: "slow", name: "Slow" };
    const target = { kubernetes: [{ names: ["web", "api"], labels: { app: "web", tier: "live" } }] };
    const [{ request, body }] = await sent("FaultTemplate", { ...fault, spec: { target } });
    expect(request).to.equal(`POST ${API}/rest/faulttemplates?${IN_SHOP}&hubIdentity=library`);
    const spec = { target: { kubernetes: [{ names: "web,api", labels: "app=web,tier=live" }] } };
    expect(body).to.deep.equal({ identity: "slow", name: "Slow", revision: "v1", spec });

    const auth = { aws: { identifier: "account.aws" } };
    await byHand(context, "PUT", "/rest/faulttemplates/slow", { ...body, spec: { ...spec, chaos: { auth } } });
    const [update] = await sent("FaultTemplate", { ...fault, spec: { target, chaos: { faultName: "disk-fill" } } });
    expect(update.body.spec.chaos).to.deep.equal({ auth, faultName: "disk-fill" });
  });

  it("sends an empty spec for a fault that has none, and keeps it out of state", async () => {
    const [{ body }] = await sent("FaultTemplate", { ...IN_HUB, identity: "bare" });
    expect(body.spec).to.deep.equal({});
    expect(context.stack.outputs("subject").spec).to.equal(undefined);
  });

  it("sends an experiment template as a manifest in JSON", async () => {
    const spec = { ...outage.spec, infraId: "<+input>" };
    const [{ body }] = await sent("ExperimentTemplate", { ...IN_HUB, ...outage, name: "Outage", spec });
    expect(JSON.parse(body.manifest)).to.deep.equal({
      apiVersion: "litmuschaos.io/v1beta1",
      kind: "ChaosExperimentTemplate",
      identity: "outage",
      name: "Outage",
      revision: "v1",
      isDefault: true,
      spec: { infraType: "KubernetesV2", faults: [{ identity: "pod-delete", name: "kill", values: [] }] },
    });
  });

  it("names the template's scope in the query of an experiment, and its own in the body", async () => {
    await needHub(context.need, {});
    await context.need(chaos("ExperimentTemplate"), { hubIdentity: "library", ...outage });
    const args = {
      ...drill,
      hubIdentity: "account.library",
      hubOrgId: undefined,
      hubProjectId: undefined,
      importType: "LOCAL",
    };
    const query =
      "accountIdentifier=sandbox&projectIdentifier=&organizationIdentifier=&hubIdentity=library&revision=v1";
    expect(await sent("Experiment", args)).to.deep.equal([
      {
        request: `POST ${API}/rest/experimenttemplates/outage/launch?${query}`,
        body: {
          accountIdentifier: "sandbox",
          organizationIdentifier: "acme",
          projectIdentifier: "shop",
          name: "Fire drill",
          identity: "fire-drill",
          infraRef: "live/cluster",
          importType: "LOCAL",
        },
      },
    ]);
    expect(JSON.parse(context.stack.outputs("subject").manifest)).to.include({ identity: "fire-drill" });
  });

  it("lets Harness search for a new object's name, unless it could be read as a pattern", async () => {
    await context.need(chaos("ExperimentTemplate"), { ...IN_HUB, ...outage });
    const condition = { ...SHOP, infraType: "Linux", faultSpec };
    const SEARCHES: [type: string, args: object, words: string][] = [
      ["Experiment", drill, "experimentName=plain"],
      ["SecurityGovernanceConditionV3", condition, "search=plain"],
      ["SecurityGovernanceCondition", condition, '"filter":{"name":"plain"}'],
      ["Hub", gitHub, '"filter":{"chaosHubName":"plain"}'],
    ];
    for (const [type, args, words] of SEARCHES) {
      const readsFor = async (name: string) => {
        const reads: string[] = [];
        const observe = ({ writes, url, body }: Exchange) => writes || reads.push(url + JSON.stringify(body));
        await withOperation({ observe }, () => context.need(chaos(type), { ...args, name }));
        return reads.join();
      };
      expect(await readsFor("plain")).to.include(words);
      expect(await readsFor("odd (1")).to.not.include("odd");
    }
  });

  const REFUSED: [type: string, args: object, words: string][] = [
    ["ActionTemplate", { ...IN_HUB, identity: "a", type: "delay" }, "delayAction"],
    ["FaultTemplate", { ...IN_HUB, identity: "f", spec: { chaos: { tls: { clientKey: "a-key" } } } }, "spec.chaos.tls"],
    ["FaultTemplate", { ...IN_HUB, identity: "f", spec: { target: { kubernetes: [{ names: ["a,b"] }] } } }, "no comma"],
    ["SecurityGovernanceRule", { ...SHOP, conditionIds: ["c"], timeWindows: [window] }, "endTime or duration"],
    ["ImageRegistry", { ...registry, isPrivate: true }, "secretName"],
    ["Experiment", { ...drill, hubIdentity: "org.library" }, "another scope"],
  ];
  it("refuses at preview what could not be sent as it is meant", async () => {
    for (const [type, args, words] of REFUSED) {
      expect((await rejection(context.stack.preview(chaos(type), "subject", args))).message).to.include(words);
    }
  });
});
