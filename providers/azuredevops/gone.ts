// For some objects the API says "does not exist, or you do not have permission". Only its list of deleted ones can tell.
// https://github.com/MicrosoftDocs/azure-devops-docs/issues/6128
import { isProjectGone } from "../../clients/azuredevops";
import { ignoreErrors, isFailure } from "../../clients/http";
import { log, pollUpTo, precaution } from "../../operation";

/** Unconfirmed: the recycle bin can lag behind a delete. */
const LOOKS_IN_THE_BIN = 5;

interface Missing {
  /** Such as `work item`. */
  noun: string;
  id: string;
  isInBin(): Promise<boolean>;
  /** Whether the credential would be shown the object if it existed. While it would not, the object stays in state. */
  mayRead?(): Promise<boolean>;
}

/** For an object in state that a refresh or a delete did not find. It returns if the object may be dropped. */
export async function confirmGone(missing: Missing): Promise<void> {
  const { noun, id, mayRead } = missing;
  const verdict = await precaution(() => lookInBin(missing));
  // An object that was deleted for good, by hand or after some weeks, is not in the bin either.
  if (verdict === "absent" && mayRead && (await isHidden(mayRead))) {
    throw new Error(
      `the ${noun} ${id} was not found, and is not in the recycle bin. The credential may lack the permission ` +
        "to see it: check that. If it was deleted for good, remove it with `pulumi state delete`.",
    );
  }
  if (verdict === "absent" || verdict === "denied") warnUnconfirmed(noun, id);
}

export function warnUnconfirmed(noun: string, id: string): void {
  log.warn(
    `the ${noun} ${id} was not found, and is taken to be deleted. Nothing confirms that: ` +
      "Azure DevOps answers the same when the credential may not see it.",
  );
}

/** A token whose scopes do not cover the question is refused, which counts as "may not read". */
const isHidden = (mayRead: () => Promise<boolean>): Promise<boolean | undefined> =>
  precaution(async () => !(await ignoreErrors(["unauthorized", "forbidden"], mayRead())));

async function lookInBin({ isInBin }: Missing): Promise<"deleted" | "absent" | "denied"> {
  try {
    return (await pollUpTo(LOOKS_IN_THE_BIN, "the recycle bin to show it", isInBin)) ? "deleted" : "absent";
  } catch (error) {
    if (isProjectGone(error)) return "deleted";
    if (isFailure(error, "unauthorized", "forbidden")) return "denied";
    throw error;
  }
}
