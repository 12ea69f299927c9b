import type { Dialect, HttpClient, Reply } from "../../http";
import type { HarnessClient } from "../client";
import { dialect } from "../dialect";

export const messageOf = ({ body }: Reply): string => String((Object(body) as { message?: unknown }).message ?? "");

/** The Internal Developer Portal, where `own` adds to the usual way of reporting failures. */
export function portal(client: HarnessClient, own: Dialect = {}): HttpClient {
  return client.connect({
    isNotFound: (reply) => !!(dialect.isNotFound?.(reply) || own.isNotFound?.(reply)),
    explain: (reply) => ({ ...dialect.explain?.(reply), ...own.explain?.(reply) }),
    headers: { "Harness-Account": client.accountId },
    query: { accountIdentifier: client.accountId },
  });
}
