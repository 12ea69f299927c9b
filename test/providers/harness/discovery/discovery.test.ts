import { expect } from "chai";
import { TestStack } from "../../../../testing";
import { rejection } from "../../../support/rejection";
import { PROJECT, useShop, writesOf } from "../support";
import { AGENT, IN_SHOP, SETTING, agent, imageRegistry } from "./support";
import { call } from "../fme/calls";

const API = "/servicediscovery/api/v1";
const SCOPE = "accountIdentifier=sandbox&organizationIdentifier=acme&projectIdentifier=shop";

describe("Harness service discovery", () => {
  const context = useShop();

  it("sends an agent in the spec's names, with the bridged package's defaults", async () => {
    const proxies = [{ httpsProxy: "http://proxy.example.com" }];
    const inputs = {
      ...agent,
      webhookUrl: "https://example.com",
      correlationId: "c1",
      configs: [{ ...agent.configs[0], proxies }],
    };
    const pod = { runAsUser: 2000, runAsGroup: 2000, imagePullPolicy: "IfNotPresent" };
    expect(await writesOf(() => context.stack.up(AGENT, "agent", inputs))).to.deep.equal([
      {
        request: `POST ${API}/agents?${SCOPE}&correlationID=c1`,
        body: {
          name: "Cluster",
          environmentIdentifier: "live",
          infraIdentifier: "cluster",
          webhookURL: "https://example.com",
          config: {
            skipSecureVerify: false,
            kubernetes: { namespace: "harness-sd", namespaced: false, disableNamespaceCreation: false, ...pod },
            proxy: { httpsProxy: "http://proxy.example.com" },
            data: { collectionWindowInMin: 5, cron: { expression: "0/15 * * * *" } },
          },
        },
      },
    ]);
  });

  it("is quiet about a zero and a false, which replies leave out", async () => {
    const inputs = {
      ...agent,
      permanentInstallation: false,
      configs: [{ kubernetes: [{ namespace: "sd", runAsUser: 0 }] }],
    };
    await context.stack.up(AGENT, "agent", inputs);
    await context.stack.refresh("agent");
    expect(await context.stack.preview(AGENT, "agent", inputs)).to.equal("same");
  });

  it("keeps an agent that has network maps", async () => {
    await context.stack.up(AGENT, "agent", agent);
    await fetch(`${context.sandbox.url}/gateway${API}/agents/cluster/networkmaps?${SCOPE}&environmentIdentifier=live`, {
      method: "POST",
      headers: { "x-api-key": "sandbox-token" },
      body: JSON.stringify({ identity: "checkout", name: "Checkout" }),
    });
    const strict = { allowDataLoss: false };
    const replacement = context.stack.preview(AGENT, "agent", { ...agent, permanentInstallation: true }, strict);
    expect((await rejection(replacement)).message).to.include('network map "Checkout"');
    expect((await rejection(context.stack.destroy("agent", strict))).message).to.include('network map "Checkout"');
  });

  it("spares an agent that has taken the place of its own", async () => {
    await context.stack.up(AGENT, "agent", agent);
    const stale = context.stack.state.get("agent");
    await context.stack.destroy();
    await context.need(AGENT, agent);
    context.stack.state.set("agent", stale);
    expect(await writesOf(() => context.stack.destroy())).to.deep.equal([]);
  });

  it("puts back the registry that a setting overwrote", async () => {
    await context.need(SETTING, { ...IN_SHOP, imageRegistry });
    const { outputs } = await context.stack.up(SETTING, "mine", {
      ...IN_SHOP,
      imageRegistry: { server: "s", account: "a" },
    });
    expect(outputs.id).to.equal("sandbox/acme/shop");
    await context.stack.destroy();
    const { imageRegistries } = await call(context, "service.getDiscoverySetting", IN_SHOP);
    expect(imageRegistries).to.deep.equal([imageRegistry]);
  });

  it("takes each of the bridged package's ids for a setting, and no other account's", async () => {
    const ids = { sandbox: "sandbox//", "sandbox/acme": "sandbox/acme/", "sandbox/acme/": "sandbox/acme/" };
    for (const [given, id] of Object.entries(ids)) expect((await context.stack.get(SETTING, given)).id).to.equal(id);
    expect((await rejection(context.stack.get(SETTING, "other/acme"))).message).to.include("must have the form");
  });

  it("drops a setting whose project is gone", async () => {
    const owner = new TestStack(context.config);
    await owner.up(PROJECT, "web", { orgId: "acme", identifier: "web" });
    await context.stack.up(SETTING, "mine", { ...IN_SHOP, projectIdentifier: "web", imageRegistry });
    await owner.destroy();
    expect(await context.stack.refresh("mine")).to.equal(undefined);
  });

  it("finds an agent by its identity or by a name that no other has", async () => {
    const { id } = await context.need(AGENT, agent);
    const get = (args: object) =>
      call(context, "service.getDiscoveryAgent", { ...IN_SHOP, environmentIdentifier: "live", ...args });
    const found = await get({ name: "Cluster" });
    expect(found).to.include({ id, identity: "cluster", ...IN_SHOP });
    expect(found).to.have.nested.property("configs[0].kubernetes[0].namespace", "harness-sd");
    await context.need(AGENT, { ...agent, infraIdentifier: "second" });
    expect(await get({ identity: "cluster" })).to.include({ id, name: "Cluster" });
    expect((await rejection(get({ name: "Cluster" }))).message).to.include("Give the identity");
    expect((await rejection(get({}))).message).to.include("needs identity or name");
  });
});
