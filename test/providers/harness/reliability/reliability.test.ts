// The expected requests are those of Harness's Go SDK, and what a write takes with it is from the server's source.
import { expect } from "chai";
import fc from "fast-check";
import { type Interceptor } from "../../../../clients/http/interceptor";
import { withOperation } from "../../../../operation/context";
import { getMonitoredService, getNotificationRule, getSlo } from "../../../../providers/harness/reliability";
import { shows } from "../../../../providers/harness/reliability/specs";
import { rejection } from "../../../support/rejection";
import { createWithWarning } from "../access/warnings";
import { PROJECT, SHOP, useShop, writesOf } from "../support";
import { answered, byHand, lookUp, queriesOf } from "./calls";
import {
  json,
  linkTo,
  MONITORED_SERVICE,
  objective,
  prometheus,
  rule,
  RULE,
  service,
  simpleSpec,
  SLO,
} from "./support";

const IN_SHOP = { orgIdentifier: "acme", projectIdentifier: "shop" };
const web = (more: object = {}) => service("web", { healthSources: [prometheus()], ...more });

describe("Harness Service Reliability Management", () => {
  const context = useShop();
  const { need } = context;
  const up = (type: string, inputs: object, name = "subject") => context.stack.up(type, name, inputs);
  const ruleNow = async () => (await context.stack.get(RULE, "acme/shop/burning"))?.request;

  it("sends a monitored service, and turns its monitoring on by the call for that", async () => {
    const changeSources = [{ identifier: "cd", name: "CD", type: "HarnessCDNextGen", category: "Deployment" }];
    const inputs = web({ changeSources, templateRef: "org.web", versionLabel: "v1", enabled: true });
    const [create, enable] = await writesOf(() => up(MONITORED_SERVICE, inputs));
    expect(create).to.deep.equal({
      request: "POST /cv/api/monitored-service?accountId=sandbox",
      body: {
        ...IN_SHOP,
        ...{ identifier: "web", name: "web", type: "Application", serviceRef: "web", environmentRef: "live", tags: {} },
        sources: {
          healthSources: [{ ...prometheus(), spec: JSON.parse(prometheus().spec) }],
          changeSources: [{ ...changeSources[0], spec: {} }],
        },
        template: { templateRef: "org.web", versionLabel: "v1" },
      },
    });
    expect(enable.request).to.match(/^PUT \/cv\/api\/monitored-service\/web\/health-monitoring-flag\?.*enable=true/);
  });

  it("sends an SLO and a rule", async () => {
    await need(MONITORED_SERVICE, web());
    const [slo] = await writesOf(() => up(SLO, objective("available")));
    expect(slo.request).to.match(/^POST \/cv\/api\/account\/sandbox\/org\/acme\/project\/shop\/slo\/v2\?/);
    expect(slo.body).to.deep.equal({
      ...IN_SHOP,
      ...{ identifier: "available", name: "available", userJourneyRefs: ["checkout"], notificationRuleRefs: [] },
      sloTarget: { type: "Rolling", sloTargetPercentage: 99.5, spec: { periodLength: "28d" } },
      type: "Simple",
      spec: JSON.parse(simpleSpec()),
    });
    expect(await writesOf(() => up(RULE, rule("burning"), "rule"))).to.deep.equal([
      {
        request: "POST /cv/api/notification-rule?accountId=sandbox",
        body: {
          ...IN_SHOP,
          ...{ identifier: "burning", name: "burning", type: "ServiceLevelObjective" },
          conditions: [{ type: "ErrorBudgetBurnRate", spec: { threshold: 2, lookBackDuration: "60m" } }],
          notificationMethod: { type: "Slack", spec: { webhookUrl: "https://chat.test/correct-horse" } },
        },
      },
    ]);
  });

  it("reads each by its function", async () => {
    await need(MONITORED_SERVICE, web());
    await need(SLO, objective("available"));
    await need(RULE, rule("burning"));
    for (const [definition, identifier] of [
      [getMonitoredService, "web"],
      [getSlo, "available"],
      [getNotificationRule, "burning"],
    ] as const) {
      expect(await lookUp(context, definition, { ...SHOP, identifier })).to.include({ ...SHOP, id: identifier });
      expect((await rejection(lookUp(context, definition, { ...SHOP, identifier: "other" }))).message).to.include(
        "other",
      );
    }
  });

  describe("a linked notification rule", () => {
    let before;
    beforeEach(async () => {
      await need(RULE, rule("burning"));
      await need(MONITORED_SERVICE, web());
      await up(SLO, objective("available", linkTo("burning")));
      before = await ruleNow();
      expect(before).to.include({ name: "burning" });
    });

    it("outlives the removal of the link", async () => {
      await up(SLO, objective("available"));
      expect(await ruleNow()).to.deep.equal(before);
    });

    it("outlives the SLO, even when the reply to the delete is lost", async () => {
      let isFirst = true;
      const intercept: Interceptor = async (request, send) => {
        const reply = await send(request);
        if (request.method !== "DELETE" || !isFirst) return reply;
        isFirst = false;
        return { status: 502, headers: {}, bytes: Buffer.from("") };
      };
      await withOperation({ intercept }, () => context.stack.destroy());
      expect(await context.stack.get(SLO, "acme/shop/available")).to.equal(undefined);
      expect(await ruleNow()).to.deep.equal(before);
    });

    it("outlives a monitored service", async () => {
      await need(RULE, rule("unhealthy", "MonitoredService"));
      await up(MONITORED_SERVICE, service("api", linkTo("unhealthy")), "api");
      await context.stack.destroy("api");
      expect(await context.stack.get(RULE, "acme/shop/unhealthy")).to.include({ identifier: "unhealthy" });
    });

    it("is named if it cannot be made again", async () => {
      const destroy = () => context.stack.destroy();
      const { message } = await rejection(answered(/POST .*notification-rule$/, 403, { message: "No" }, destroy));
      expect(message).to.include("could not be made again: burning");
    });
  });

  it("reads no project's whole list before a create", async () => {
    for (const [type, inputs, filter] of [
      [MONITORED_SERVICE, web({ serviceRef: "site" }), { serviceIdentifier: "site" }],
      [SLO, objective("available"), { identifiers: "available" }],
      [RULE, rule("burning"), { notificationRuleIdentifiers: "burning" }],
    ] as const) {
      const lists = await queriesOf(/(monitored-service|slo\/v2|notification-rule)$/, () => need(type, inputs));
      expect(lists).to.have.length(1);
      expect(lists[0]).to.include(filter);
    }
  });

  it("refuses an update of an SLO that would erase a reset of its error budget", async () => {
    await need(MONITORED_SERVICE, web());
    const sloTarget = { type: "Calender", sloTargetPercentage: 99.5, spec: json({ type: "Quarterly", spec: {} }) };
    const described = (description: string) => up(SLO, objective("available", { sloTarget, description }));
    await described("First");
    await described("Second");
    const query = new URLSearchParams({ accountId: "sandbox", ...IN_SHOP });
    await byHand(context, "POST", `/cv/api/slo/available/resetErrorBudget?${query}`, {
      errorBudgetIncrementMinutes: 30,
    });
    const refused = async () => {
      expect((await rejection(described("Third"))).message).to.include("would erase the resets of its error budget");
      const garbled = answered(/errorBudgetResetHistory$/, 200, {}, () => described("Third"));
      expect((await rejection(garbled)).message).to.include("holds no list");
    };
    expect(await writesOf(refused)).to.deep.equal([]);
  });

  it("keeps an object whose read is refused while the project's list has it", async () => {
    await up(MONITORED_SERVICE, web());
    const refusal = { status: "ERROR", code: "INVALID_REQUEST", message: "Connector is not present" };
    const refresh = () => context.stack.refresh("subject");
    expect((await rejection(answered(/\/web$/, 400, refusal, refresh))).message).to.include("Connector");
  });

  it("refuses a replacement that would lose history, and a project's delete that would take them", async () => {
    await up(PROJECT, { orgId: "acme", identifier: "site" }, "site");
    const inSite = { projectId: "site" };
    await up(MONITORED_SERVICE, { ...web(), ...inSite });
    const moved = { ...web({ environmentRef: "test" }), ...inSite };
    expect((await rejection(up(MONITORED_SERVICE, moved))).message).to.include("would lose its health history");
    await need(SLO, { ...objective("available"), ...inSite });
    await need(RULE, { ...rule("burning"), ...inSite });
    const { message } = await rejection(withOperation({ impatient: true }, () => context.stack.destroy("site")));
    expect(message).to.include('monitored service "web", SLO "available", notification rule "burning"');
  });

  it("shows a list of its one environment only to a program that has it, and takes one in place", async () => {
    expect((await up(MONITORED_SERVICE, web())).outputs.request.environmentRefLists ?? []).to.deep.equal([]);
    const listed = web({ environmentRefLists: ["live"] });
    expect(await context.stack.preview(MONITORED_SERVICE, "subject", listed)).to.equal("update");
    expect((await up(MONITORED_SERVICE, listed)).outputs.request.environmentRefLists).to.deep.equal(["live"]);
  });

  it("warns of a recipient that Harness reads past", async () => {
    const notificationMethod = { type: "Slack", spec: json({ webhook_url: "https://chat.test/correct-horse" }) };
    const inputs = rule("burning", undefined, { notificationMethod });
    await createWithWarning(context.stack, RULE, inputs, "Slack takes webhookUrl and userGroups");
  });

  it("takes a spec with a byte-order mark and CRLF for the same, and names one that is no object", async () => {
    const withSpec = (spec: string) => web({ healthSources: [{ ...prometheus(), spec }] });
    const saved = `\uFEFF${json(JSON.parse(prometheus().spec), null, 2).replaceAll("\n", "\r\n")}`;
    await up(MONITORED_SERVICE, withSpec(saved));
    await context.stack.refresh("subject");
    expect(await context.stack.preview(MONITORED_SERVICE, "subject", web())).to.equal("same");
    const { message } = await rejection(up(MONITORED_SERVICE, withSpec("[]")));
    expect(message).to.match(/healthSources\[0\]\.spec.*must be a JSON object/);
  });
});

describe("What Harness shows of a spec", () => {
  it("may have defaults, other types, another order, and lack unknown keys", () => {
    const declared = { sliEnabled: "true", count: "2", types: ["A", "B"], index: "unknown" };
    expect(shows({ sliEnabled: true, count: 2, types: ["B", "A"], metricPacks: [] }, declared)).to.equal(true);
  });

  it("may not have another value, none, or another number of items", () => {
    expect(shows({ query: "down" }, { query: "up" })).to.equal(false);
    expect(shows({ query: null }, { query: "up" })).to.equal(false);
    expect(shows({ sli: null }, { sli: { enabled: true } })).to.equal(false);
    expect(shows({ types: ["A", "B"] }, { types: ["A"] })).to.equal(false);
    expect(shows({ types: ["A", "B"] }, { types: ["A", "A"] })).to.equal(false);
  });

  it("is always the spec itself, whatever the order of its lists", () => {
    const reversed = (value) => JSON.parse(json(value), (_, one) => (Array.isArray(one) ? one.reverse() : one));
    fc.assert(
      fc.property(fc.jsonValue(), (value) => shows(reversed(value), JSON.parse(json(value)))),
      { seed: 1 },
    );
  });
});
