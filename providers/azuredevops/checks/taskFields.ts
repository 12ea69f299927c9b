import { integer, string } from "../../core";
import { notBlank } from "../fields";

/** What the branch control and business hours checks share. */
export const evaluation = {
  /** The check's name in a run. */
  displayName: string({ ...notBlank, wire: "settings.displayName", default: "Managed by Terraform" }),
  /** How many minutes a stage waits for it to pass. */
  timeout: integer({ default: 1440, min: 1, max: 2 ** 31 - 1 }),
};
