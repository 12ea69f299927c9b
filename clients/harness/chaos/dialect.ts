// How the chaos manager reports failures. Most are a 500, or an error inside a GraphQL 200, so only their words tell.
// https://github.com/harness/terraform-provider-harness/blob/v0.45.0/helpers/errors.go
import type { Dialect, Failure, Reply } from "../../http";

interface ErrorBody {
  message?: unknown;
  description?: unknown;
  correlationID?: string;
  errors?: { message?: unknown; path?: unknown[] }[];
}

/** Its store's words, or its own about one of its objects. A missing connector or user is another matter. */
const MISSING =
  /no documents in result|no matching (documents|hub|infra)|\b(hub|infra|infrastructure|registry|condition|rule|template|experiment) not found/i;

const DENIED = /permission denied|unauthorized/i;

const MEANINGS: [RegExp, Partial<Failure>][] = [
  [/already exists|duplicate key/i, { kind: "duplicate" }],
  [DENIED, { kind: "forbidden" }],
  [
    /at least one hub/i,
    { kind: "rejected", advice: "Harness keeps the last hub of a scope. Set retainOnDelete to leave it there." },
  ],
  [
    /hub has \w+ templates|is referenced by/i,
    { kind: "rejected", advice: "Delete what it holds, or what uses it, first." },
  ],
  [/internal (system|server) error/i, { kind: "unavailable" }],
];

const graphqlErrors = ({ errors }: ErrorBody): NonNullable<ErrorBody["errors"]> =>
  Array.isArray(errors) ? errors.filter(Boolean) : [];

function complaintsIn({ status, body, format }: Reply): string[] {
  if (format !== "json") return [];
  const error = Object(body) as ErrorBody;
  const own = status >= 400 ? [error.message, error.description].filter(Boolean) : [];
  return [
    ...new Set([...own, ...graphqlErrors(error).map(({ message }) => message || "an error with no message")]),
  ].map(String);
}

export const chaosDialect: Dialect = {
  isNotFound(reply) {
    const error = Object(reply.body) as ErrorBody;
    const complaints = complaintsIn(reply).join(" ");
    // What is missing may be the caller's key or role.
    if (DENIED.test(complaints)) return false;
    // A gateway's 404 has a message too, but neither of these.
    if (reply.status === 404 && (error.description ?? error.correlationID) !== undefined) return true;
    const isAboutAPart = graphqlErrors(error).some(({ path = [] }) => path?.length > 1);
    return [200, 400, 404, 500].includes(reply.status) && !isAboutAPart && MISSING.test(complaints);
  },

  explain(reply) {
    const message = complaintsIn(reply).join(": ");
    if (!message) return undefined;
    const requestId = (reply.body as ErrorBody).correlationID;
    if (![200, 400, 500].includes(reply.status)) return { message, requestId };
    const [, meaning] = MEANINGS.find(([words]) => words.test(message)) ?? [];
    return { kind: reply.status === 200 ? "rejected" : undefined, message, requestId, ...meaning };
  },
};
