// The routes of scorecards, checks and plugins answer every failure with a 500, so only the words tell them apart.
// https://github.com/harness/harness-go-sdk/blob/d9e75ceea7b5f887a763f4134378039e4b607be9/harness/idp/http_retry.go
import type { Dialect } from "../../http";
import { messageOf } from "./http";

const MISSING = /(check details|scorecard details|plugin info) not found/i;
const REFUSED =
  /not found|referenced by|could not find check|remove deleted checks|could not delete|cannot be (updated|deleted)/i;

export const failuresInWords: Dialect = {
  isNotFound: (reply) => [400, 404, 500].includes(reply.status) && MISSING.test(messageOf(reply)),
  explain(reply) {
    if (reply.status !== 500) return undefined;
    if (/already created/i.test(messageOf(reply))) return { kind: "duplicate" };
    return REFUSED.test(messageOf(reply)) ? { kind: "rejected" } : undefined;
  },
};
