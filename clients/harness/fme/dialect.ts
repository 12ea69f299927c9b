// How FME's admin API reports failures: `{ code, message, details, transactionId }`, whose code repeats the status.
// https://github.com/harness/developer-hub/blob/8d204b3b9c25cb397390782a6ff0053ede99ff1d/docs/feature-management-experimentation/api/feature-flags.md
import type { Dialect } from "../../http";

interface ErrorBody {
  code?: unknown;
  message?: unknown;
  details?: unknown;
  transactionId?: string | null;
}

export const fmeDialect: Dialect = {
  // A gateway's 404 has no transaction.
  isNotFound({ status, body }) {
    const error = Object(body) as ErrorBody;
    return status === 404 && error.code === 404 && "transactionId" in error;
  },

  explain({ status, body, format }) {
    if (status < 400 || format !== "json") return undefined;
    const { message, details, transactionId } = Object(body) as ErrorBody;
    const texts = [message, details].filter((text) => typeof text === "string" && text);
    return { message: texts.join(": ") || undefined, requestId: transactionId ?? undefined };
  },
};
