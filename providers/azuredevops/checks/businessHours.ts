import { boolean, string, type BooleanField } from "../../core";
import { TASK_CHECK, check, evaluation } from "./check";
import { TIME_ZONES } from "../timeZones";

const WEEK = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"];

/** The seven flags share one text, "Monday, Friday", to which each adds its own day or from which it takes it. */
function day(name: string): BooleanField<"filled"> {
  return boolean({
    wire: "settings.inputs.businessDays",
    default: false,
    // https://github.com/microsoft/terraform-provider-azuredevops/blob/5152042c/azuredevops/internal/service/approvalsandchecks/resource_check_business_hours.go#L192
    encode: (open, days) => WEEK.filter((other) => (other === name ? open : String(days).includes(other))).join(", "),
    decode: (days) => String(days).includes(name),
  });
}

const timeOfDay = {
  required: true,
  pattern: [/^([01]\d|2[0-3]):[0-5]\d$/, "be a time such as 07:30 or 18:00"],
} as const;

/** Lets a resource be used only at some hours of some days. */
export const businessHours = check({
  type: "CheckBusinessHours",
  checkType: TASK_CHECK,
  // https://github.com/microsoft/terraform-provider-azuredevops/blob/5152042c/azuredevops/internal/service/approvalsandchecks/resource_check_business_hours.go#L16
  task: { id: "445fde2f-6c39-441c-807f-8a59ff2e075f", name: "evaluateBusinessHours", version: "0.0.1" },
  inputs: {
    ...evaluation,
    /** When the hours begin, as `HH:MM`. */
    startTime: string({ ...timeOfDay, wire: "settings.inputs.startTime" }),
    /** When they end, as `HH:MM`. */
    endTime: string({ ...timeOfDay, wire: "settings.inputs.endTime" }),
    /** The Windows id of their time zone, such as `UTC` or `W. Europe Standard Time`. */
    timeZone: string({
      wire: "settings.inputs.timeZone",
      required: true,
      validate: (id) =>
        !TIME_ZONES.some(([known]) => known === id) &&
        'must be a Windows time zone id, such as "UTC" or "W. Europe Standard Time"',
    }),
    /** Whether Mondays count. */
    monday: day("Monday"),
    /** Whether Tuesdays count. */
    tuesday: day("Tuesday"),
    /** Whether Wednesdays count. */
    wednesday: day("Wednesday"),
    /** Whether Thursdays count. */
    thursday: day("Thursday"),
    /** Whether Fridays count. */
    friday: day("Friday"),
    /** Whether Saturdays count. */
    saturday: day("Saturday"),
    /** Whether Sundays count. */
    sunday: day("Sunday"),
  },
});
