// The expected requests are those of Harness's Go SDK, as its Terraform provider calls it.
import { expect } from "chai";
import fc from "fast-check";
import { getAutoStoppingAlert, getAutoStoppingSchedule } from "../../../../providers/harness";
import { fromWireTimes, toWireTimes } from "../../../../providers/harness/autostopping/scheduleTimes";
import { formatTime } from "../../../../providers/harness/shared/cost";
import { rejection } from "../../../support/rejection";
import { LW, useCostSandbox, writesOf } from "../costSupport";
import { needRules, typeOf } from "./support";

describe("Harness AutoStopping schedules", () => {
  const context = useCostSandbox();
  beforeEach(() => needRules(context.make));
  const office = { name: "office", scheduleType: "uptime", timeZone: "Europe/Paris", rules: [1, 2] };
  const up = (args: object) => context.stack.up(typeOf("Schedule"), "subject", { ...office, ...args });

  it("are sent as Harness expects, and updated by the same call with an id", async () => {
    const times = { startingFrom: "2030-01-02 15:04:05", repeats: [{ days: ["SAT", "MON"], startTime: "8:30" }] };
    const days = { days: [1, 6], start_time: { hour: 8, min: 30 }, end_time: { hour: 23, min: 59 } };
    const schedule = {
      name: "office",
      account: "sandbox",
      resources: ["1", "2"].map((id) => ({ id, type: "autostop_rule" })),
      details: { timezone: "Europe/Paris", uptime: { period: { start: "2030-01-02T15:04:05Z" }, days } },
    };
    const request = `POST ${LW}/schedules`;
    expect(await writesOf(() => up(times))).to.deep.equal([{ request, body: { schedule } }]);
    expect(await writesOf(() => up({ ...times, priority: 1 }))).to.deep.equal([
      { request, body: { schedule: { ...schedule, id: 1, priority: 1 } } },
    ]);
  });

  it("last all day when they name no times", async () => {
    const [{ body }] = await writesOf(() => up({ scheduleType: "downtime", repeats: [{ days: ["SUN"] }] }));
    expect(body.schedule.details.downtime).to.deep.equal({ days: { days: [0], all_day: true } });
  });

  it("refuse a date or a time that does not exist, and an end with no start", async () => {
    for (const [args, message] of [
      [{ startingFrom: "2030-02-30 00:00:00" }, /startingFrom.*a date and a time/],
      [{ endingOn: "2030-02-01 00:00:00" }, /startingFrom.*when endingOn is set/],
      [{ repeats: [{ days: ["MON"], endTime: "10:75" }] }, /repeats\[0\]\.endTime.*HH:MM/],
    ] as const) {
      expect((await rejection(up(args))).message).to.match(message);
    }
  });

  it("read an instant with an offset as UTC, and Go's zero time as none", () => {
    const period = { start: "2030-01-02T16:04:05+01:00", end: "0001-01-01T00:00:00Z" };
    expect(fromWireTimes({ period })).to.include({ startingFrom: "2030-01-02 15:04:05", endingOn: undefined });
  });

  it("keep their times on the way to the API and back", () => {
    const time = fc
      .integer({ min: 0, max: 24 * 60 })
      .map((minutes) => formatTime(Math.floor(minutes / 60), minutes % 60));
    const date = fc
      .date({ min: new Date("1971-01-01"), max: new Date("2999-01-01"), noInvalidDate: true })
      .map((one) => one.toISOString().slice(0, 19).replace("T", " "));
    const repeats = fc.record({ days: fc.subarray([0, 1, 2, 3, 4, 5, 6]), startTime: time, endTime: time });
    fc.assert(
      fc.property(fc.record({ startingFrom: date, endingOn: date, repeats }), (times) => {
        expect(fromWireTimes(toWireTimes(times))).to.deep.equal(times);
      }),
      { seed: 1 },
    );
  });

  it("are found by their type, and by their name among several", async () => {
    await up({});
    const call = (args: object) => context.call(getAutoStoppingSchedule, { scheduleType: "uptime", ...args });
    expect(await call({})).to.deep.include({ ...office, id: "1", identifier: 1 });
    await context.make(typeOf("Schedule"), { ...office, name: "late" });
    expect((await rejection(call({}))).message).to.include("more than one matches: 1, 2");
    expect(await call({ name: "late" })).to.include({ identifier: 2 });
  });
});

describe("Harness AutoStopping alerts", () => {
  const context = useCostSandbox();
  const event = "autostopping_warmup_failed";
  const failures = { name: "failures", events: [event], recipients: { emails: ["ops@acme.test"], slacks: [] } };
  const up = (args: object) => context.stack.up(typeOf("Alert"), "subject", { ...failures, ...args });

  it("are sent as Harness expects, for some rules or for all", async () => {
    const alert = {
      name: "failures",
      enabled: true,
      entity_type: "autostopping_rule",
      events: [{ id: event, event }],
      recipients: [{ type: "email", ids: ["ops@acme.test"] }],
    };
    expect(await writesOf(() => up({ ruleIdLists: [7] }))).to.deep.equal([
      {
        request: `POST ${LW}/alerts`,
        body: { ...alert, associated_entities: [{ relation_type: "specific", entity_id: "7" }] },
      },
    ]);
    const { id } = context.stack.outputs("subject");
    expect(await writesOf(() => up({ applicableToAllRules: true }))).to.deep.equal([
      { request: `PUT ${LW}/alerts`, body: { ...alert, id, associated_entities: [{ relation_type: "all" }] } },
    ]);
  });

  it("need someone to tell, and either some rules or all", async () => {
    for (const [args, message] of [
      [{}, /ruleIdLists.*is required/],
      [{ applicableToAllRules: true, ruleIdLists: [7] }, /ruleIdLists.*must be unset/],
      [{ applicableToAllRules: true, recipients: {} }, /recipients.*emails or slacks/],
    ] as const) {
      expect((await rejection(up(args))).message).to.match(message);
    }
  });

  it("have Harness search for a namesake", async () => {
    const queries = [];
    const stack = await context.stackBehind(({ url, body }) => {
      if (url.includes("/list")) queries.push(JSON.parse(body).query);
      return undefined;
    });
    await stack.up(typeOf("Alert"), "subject", { ...failures, ruleIdLists: [7] });
    expect([...new Set(queries)]).to.deep.equal(["failures"]);
  });

  it("are found by their name, also on a later page", async () => {
    const { id } = (await up({ ruleIdLists: [7] })).outputs;
    const { response } = await context.byHand("GET", `${LW}/alerts/${id}`);
    for (let count = 100; count >= 0; count--)
      await context.byHand("POST", `${LW}/alerts`, { ...response, name: `copy${"!".repeat(count)}` });
    expect(await context.call(getAutoStoppingAlert, { ...failures, name: "copy" })).to.deep.include({
      ruleIdLists: [7],
      enabled: true,
    });
  });
});
