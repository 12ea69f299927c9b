// Harness keeps no YAML text. It writes each file anew, with its defaults filled in and without what is empty.
// https://github.com/harness/terraform-provider-harness/issues/165
import { isEmpty, isRecord, getOwn, yamlAsText } from "../../../core";
import { secretNameIn } from "./document";

/** Lists that Harness holds as sets. */
const UNORDERED = new Set([
  "appEnvRestrictions",
  "configVariables",
  "delegateSelectors",
  "entityNames",
  "filterTypes",
  "scopedServices",
  "variableOverrides",
]);

function shows(live: unknown, written: unknown, key = ""): boolean {
  if (isEmpty(written)) return isEmpty(live);
  if (isRecord(written)) return Object.entries(written).every(([name, part]) => shows(getOwn(live, name), part, name));
  if (!Array.isArray(written)) {
    if (isEmpty(live)) return written === "false";
    if (String(written).startsWith("secretName:")) return secretNameIn(String(live)) === secretNameIn(String(written));
    return live === written;
  }
  if (!Array.isArray(live) || live.length !== written.length) return false;
  if (!UNORDERED.has(key)) return written.every((item, index) => shows(live[index], item));
  return (
    written.every((item) => live.some((shown) => shows(shown, item))) &&
    live.every((shown) => written.some((item) => shows(shown, item)))
  );
}

/** Whether a file from Harness says everything that the text written to it said. */
export const isEchoOf = (written: string, live: string): boolean => shows(yamlAsText(live), yamlAsText(written));
