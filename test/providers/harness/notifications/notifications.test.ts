// The expected requests are those of Harness's Go SDK.
import { expect } from "chai";
import { withOperation } from "../../../../operation/context";
import * as functions from "../../../../providers/harness/notifications";
import { rejection } from "../../../support/rejection";
import { createWithWarning } from "../access/warnings";
import { answered, byHand, lookUp, queriesOf } from "../reliability/calls";
import { PROJECT, useShop, writesOf } from "../support";

const CHANNEL = "harness/platform:CentralNotificationChannel";
const RULE = "harness/platform:CentralNotificationRule";
const PIPELINE_RULE = "harness/platform:PipelineCentralNotificationRule";
const TEMPLATE_SET = "harness/platform:DefaultNotificationTemplateSet";

const IN_SHOP = { org: "acme", project: "shop" };
const mail = {
  ...IN_SHOP,
  identifier: "mail",
  name: "Mail",
  notificationChannelType: "EMAIL",
  channel: { emailIds: ["all@example.com"] },
};
const ruleOn = (event: object) => ({
  org: "acme",
  identifier: "alerts",
  name: "Alerts",
  notificationChannelRefs: ["account.mail"],
  notificationConditions: [{ conditionName: "now", notificationEventConfigs: [event] }],
});
const failed = { notificationEntity: "PIPELINE", notificationEvent: "PIPELINE_FAILED" };
const eventIn = (body) => body.notification_conditions[0].notification_event_configs[0];

describe("Harness central notifications", () => {
  const context = useShop();
  const up = (type: string, inputs: object, name = "subject") => context.stack.up(type, name, inputs);

  it("read no scope's whole list before a create", async () => {
    const create = () => context.stack.up(CHANNEL, "subject", mail);
    let isFirst = true;
    const refusal = { status: 400, headers: { "content-type": "application/json" }, bytes: Buffer.from("{}") };
    const intercept = async (request, send) => {
      if (!isFirst || !request.url.pathname.endsWith("/mail")) return send(request);
      isFirst = false;
      return refusal;
    };
    const lists = await queriesOf(/notification-channels$/, () => withOperation({ intercept }, create));
    expect(lists.map((query) => query.search_term)).to.deep.equal(["mail"]);
  });

  it("send a channel, which its function reads", async () => {
    expect(await writesOf(() => up(CHANNEL, mail))).to.deep.equal([
      {
        request: "POST /v1/orgs/acme/projects/shop/notification-channels",
        body: {
          ...{ ...IN_SHOP, account: "sandbox", identifier: "mail", name: "Mail", status: "ENABLED" },
          notification_channel_type: "EMAIL",
          channel: { email_ids: ["all@example.com"] },
        },
      },
    ]);
    const found = await lookUp(context, functions.getCentralNotificationChannel, { ...IN_SHOP, identifier: "mail" });
    expect(found).to.nested.include({ id: "mail", account: "sandbox", "channels[0].emailIds[0]": "all@example.com" });
  });

  it("send a rule for pipelines, which both functions read", async () => {
    const inputs = ruleOn({ ...failed, notificationEventDatas: [{ scopeIdentifiers: ["shop", "web"] }] });
    const [{ request, body }] = await writesOf(() => up(PIPELINE_RULE, inputs));
    expect(request).to.equal("POST /v1/orgs/acme/notification-rules");
    expect(eventIn(body)).to.deep.equal({
      notification_entity: "PIPELINE",
      notification_event: "PIPELINE_FAILED",
      notification_event_data: { type: "PIPELINE", scope_identifiers: ["shop", "web"] },
    });
    const [address, event] = [
      { org: "acme", identifier: "alerts" },
      "notificationConditions[0].notificationEventConfigs[0]",
    ];
    expect(await lookUp(context, functions.getPipelineCentralNotificationRule, address)).to.deep.nested.include({
      [`${event}.notificationEventDatas[0].scopeIdentifiers`]: ["shop", "web"],
    });
    expect(await lookUp(context, functions.getCentralNotificationRule, address)).to.deep.nested.include({
      [`${event}.notificationEventData`]: { type: "PIPELINE", scope_identifiers: "shop,web" },
    });
  });

  for (const [data, wire] of [
    [{ type: "PIPELINE", scope_identifiers: "shop, web" }, { scope_identifiers: ["shop", "web"] }],
    [
      { type: "SERVICE_LEVEL_OBJECTIVE", error_budget_remaining_percentage: "12.50" },
      { error_budget_remaining_percentage: 12.5 },
    ],
    [{ type: "DELEGATE", frequency: "days:7" }, { frequency: { key: "days", value: "7" } }],
  ] as const) {
    it(`send the event data of ${data.type} in Harness's types, and are then quiet`, async () => {
      const inputs = ruleOn({ notificationEntity: data.type, notificationEvent: "ANY", notificationEventData: data });
      const [{ body }] = await writesOf(() => up(RULE, inputs));
      expect(eventIn(body).notification_event_data).to.deep.equal({ type: data.type, ...wire });
      await context.stack.refresh("subject");
      expect(await context.stack.preview(RULE, "subject", inputs)).to.equal("same");
    });
  }

  it("name event data that is malformed, and warn of some with no type", async () => {
    const notificationEventData = { type: "SERVICE_LEVEL_OBJECTIVE", error_budget_remaining_minutes: "soon" };
    const { message } = await rejection(up(RULE, ruleOn({ ...failed, notificationEventData })));
    expect(message).to.match(/error_budget_remaining_minutes.*must be a whole number/);
    const untyped = ruleOn({ ...failed, notificationEventData: { scope_identifiers: "shop" } });
    await createWithWarning(context.stack, RULE, untyped, "has no effect without a type");
  });

  it("keep a rule that moves from one type to the other", async () => {
    await up(RULE, ruleOn(failed), "old");
    await context.stack.inOneRun(async () => {
      await context.stack.up(PIPELINE_RULE, "new", ruleOn(failed), { import: "acme/alerts" });
      await context.stack.destroy("old");
    });
    expect(await context.stack.refresh("new")).to.include({ name: "Alerts" });
  });

  it("send a template set, and read one of any scope", async () => {
    const common = { identifier: "brief", name: "Brief" };
    const sets = [{ notificationEvents: ["PIPELINE_START"], template: { templateRef: "brief", versionLabel: "v1" } }];
    const inputs = {
      ...common,
      notificationEntity: "PIPELINE",
      notificationChannelType: "SLACK",
      eventTemplateConfigurationSets: sets,
    };
    const body = {
      ...common,
      notification_entity: "PIPELINE",
      notification_channel_type: "SLACK",
      event_template_configuration_set: [
        { notification_events: ["PIPELINE_START"], template: { template_ref: "brief", version_label: "v1" } },
      ],
    };
    expect(await writesOf(() => up(TEMPLATE_SET, inputs))).to.deep.equal([
      { request: "POST /v1/default-notification-template-set", body },
    ]);
    await byHand(context, "POST", "/v1/orgs/acme/default-notification-template-set", { ...body, name: "Theirs" });
    const found = await lookUp(context, functions.getDefaultNotificationTemplateSet, {
      org: "acme",
      identifier: "brief",
    });
    expect(found).to.include({ name: "Theirs", org: "acme" });
  });

  it("take a refused read for gone only when the list lacks the channel", async () => {
    await up(CHANNEL, mail);
    const refresh = () =>
      answered(/GET .*\/mail$/, 400, { message: "Invalid" }, () => context.stack.refresh("subject"));
    expect((await rejection(refresh())).message).to.include("Invalid");
    await byHand(context, "DELETE", "/v1/orgs/acme/projects/shop/notification-channels/mail");
    expect(await refresh()).to.equal(undefined);
  });

  it("keep their project from being deleted", async () => {
    await up(PROJECT, { orgId: "acme", identifier: "site" }, "site");
    await context.need(CHANNEL, { ...mail, project: "site" });
    await context.need(PIPELINE_RULE, { ...ruleOn(failed), project: "site" });
    const { message } = await rejection(withOperation({ impatient: true }, () => context.stack.destroy("site")));
    expect(message).to.include('notification channel "mail", central notification rule "alerts"');
  });
});
