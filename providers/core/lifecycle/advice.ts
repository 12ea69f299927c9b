import type { FailureKind } from "../../../clients/http";

/** What a Pulumi user can do about these failures. The HTTP layer advises on the rest. */
export const ADVICE: Partial<Record<FailureKind | "timeout", string>> = {
  notFound: "Check the ids it refers to, or run `pulumi refresh` if something was deleted.",
  duplicate:
    "Choose another name. If the existing object is this resource under an earlier name, give that in `aliases`.",
  timeout: "Run again, or allow more time with the customTimeouts option.",
  throttled:
    "The account is being throttled: run again later, with a lower --parallel, or with more time in customTimeouts.",
};
