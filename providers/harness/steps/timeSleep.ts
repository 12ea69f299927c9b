import { announcing, sleep, timeLeft } from "../../../operation";
import { map, string } from "../../core";
import { harness } from "../vendor";

const DURATION = /^(\d+(?:\.\d+)?)(ms|s|m|h)$/;
const MS_PER_UNIT: Record<string, number> = { ms: 1, s: 1_000, m: 60_000, h: 3_600_000 };

const local = "the wait happens here, and not in Harness";
const duration = string({ local, pattern: [DURATION, 'be a number and ms, s, m or h, such as "30s"'] });

async function wait(name: string, text: string | undefined, step: "create" | "delete"): Promise<void> {
  const [, amount, unit = ""] = DURATION.exec(text ?? "") ?? [];
  if (amount === undefined) return;
  const ms = Number(amount) * (MS_PER_UNIT[unit] ?? 0);
  if (ms > timeLeft()) throw new Error(`${name} is longer than the step may take. Raise customTimeouts.${step}.`);
  await announcing(
    () => `${text} to pass`,
    () => sleep(ms),
  );
}

/** The time to the nanosecond, as the bridged package has it. Two that end in one millisecond must not share an id. */
const now = (): string =>
  new Date().toISOString().replace("Z", `${String(process.hrtime.bigint() % 1_000_000n).padStart(6, "0")}Z`);

/** A wait between the resources that it depends on and those that depend on it. Nothing is made in Harness. */
export const timeSleep = harness.needing().resource({
  type: "TimeSleep",
  inputs: {
    /** How long its creation takes, such as `30s` or `5m`. */
    createDuration: duration,
    /** How long its deletion takes. */
    destroyDuration: duration,
    /** Any values. A change replaces it, and so it waits again. */
    triggers: map(string(), { local, replaceOnChange: true }),
  },
  validate: ({ createDuration, destroyDuration }) =>
    !createDuration && !destroyDuration && { path: "createDuration", reason: "or destroyDuration is required" },
  holds: false,
  isSetting: true,
  idFrom: [],
  listing: { impossible: "it exists only in a stack's state" },

  read: async () => ({}),
  async create({ inputs }) {
    await wait("createDuration", inputs.createDuration, "create");
    return now();
  },
  delete: ({ state }) => wait("destroyDuration", state.destroyDuration, "delete"),
});
