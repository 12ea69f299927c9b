import { getOwn, type Values } from "../../providers/core/values";
import type { Outputs } from "../stack";

/** Outputs with the parts that are `hidden` from a program, or no check of those could fail. */
export const withHidden = (outputs: Outputs): Outputs => ({
  ...outputs,
  ...(getOwn(outputs.__direct, "hidden") as Values | undefined),
});
