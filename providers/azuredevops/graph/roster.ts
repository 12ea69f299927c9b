// What the resources that manage a list of people share.
import { string } from "../../core";
import { sameName } from "../names";

export interface RosterChanges {
  add?: string[];
  remove: string[];
}

export const withMode = {
  /** With `add`, those who are not listed here are left alone. With `overwrite`, they are removed. */
  mode: string({
    oneOf: ["add", "overwrite"],
    ignoreCase: true,
    default: "add",
    writeOnly: true,
    indirect: "it decides who is removed",
  }),
};

/** Those of `everyone` whom a resource speaks for, when it lists `listed`. */
export function managed(mode: string, everyone: string[], listed: string[] = []): string[] {
  return everyone.filter((one) => sameName(mode, "overwrite") || listed.includes(one));
}

/** What it takes to have all of `wanted`, and no other of `removable`. */
export function changesTo(wanted: string[], everyone: string[], removable = everyone): RosterChanges {
  return {
    add: [...new Set(wanted)].filter((one) => !everyone.includes(one)),
    remove: removable.filter((one) => !wanted.includes(one)),
  };
}
