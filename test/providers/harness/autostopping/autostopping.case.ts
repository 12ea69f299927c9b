import type { LifecycleCase } from "../../../../testing";
import { needRules, typeOf } from "./support";

export const schedule: LifecycleCase = {
  resource: typeOf("Schedule"),
  async data(need) {
    const [first, second] = await needRules(need);
    const base = { timeZone: "Europe/Paris", rules: [first] };
    const period = { startingFrom: "2030-01-02 15:04:05", endingOn: "2031-01-02 15:04:05" };
    const repeats = [{ days: ["FRI", "MON"], startTime: "08:30", endTime: "18:00" }];
    return {
      examples: [
        { ...base, name: "office", scheduleType: "uptime", priority: 2, ...period, repeats },
        { ...base, name: "weekend", scheduleType: "downtime", repeats: [{ days: ["SAT", "SUN"] }] },
      ],
      replaces: [],
      changes: {
        rules: [first, second],
        startingFrom: "2030-02-02 00:00:00",
        endingOn: "2031-02-02 00:00:00",
        "repeats.startTime": "9:00",
        "repeats.endTime": "24:00",
      },
    };
  },
};

export const alert: LifecycleCase = {
  resource: typeOf("Alert"),
  async data(need) {
    const [first, second] = await needRules(need);
    const events = ["autostopping_warmup_failed", "autostopping_cooldown_failed"];
    const [emails, slacks] = [["ops@acme.test"], ["https://hooks.acme.test/services/T1/B1/abc"]];
    return {
      examples: [
        { name: "failures", enabled: false, events, recipients: { emails, slacks }, ruleIdLists: [first] },
        { name: "everything", events, recipients: { emails }, applicableToAllRules: true },
      ],
      replaces: [],
      changes: {
        ruleIdLists: [second],
        applicableToAllRules: (example) => ({ ...example, applicableToAllRules: false, ruleIdLists: [first] }),
      },
    };
  },
};
