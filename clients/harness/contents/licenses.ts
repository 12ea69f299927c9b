// Unconfirmed: a module that an account has never had may refuse its lists, in words that Harness does not publish.
import { ApiError, ignoreErrors, isFailure, path } from "../../http";
import type { HarnessClient } from "../client";

export type Module = "CD" | "CE" | "CF" | "CHAOS" | "CI" | "CODE" | "CV" | "DBOPS" | "HAR" | "IACM" | "IDP" | "SRM";

/** Every license that the account has had, an expired one too, under each module that the server licenses. */
async function licensesOf({ classic }: HarnessClient): Promise<Record<string, unknown[]> | undefined> {
  const reply = await classic.get<{ data?: { allModuleLicenses?: Record<string, unknown[]> } }>(
    path`/ng/api/licenses/account`,
  );
  return reply.data?.allModuleLicenses;
}

/** A gateway with no such route answers 404, or with the web app's page. */
const isUnserved = ({ status, suspectSettings }: ApiError): boolean =>
  status === 404 || (status === 200 && suspectSettings);

/**
 * A module's list, which is empty if it fails and the account has never had the module. It is always asked for first,
 * since a module can work with no license.
 */
export async function inModule<T>(
  client: HarnessClient,
  module: Module,
  list: () => Promise<readonly T[]>,
): Promise<readonly T[]> {
  try {
    return (await ignoreErrors("notFound", list())) ?? [];
  } catch (error) {
    if (!(error instanceof ApiError) || isFailure(error, "throttled")) throw error;
    // The list's own failure says more than that of the licenses.
    const licenses = await licensesOf(client).catch(() => undefined);
    if (licenses?.[module]?.length === 0) return [];
    // The licenses name only the modules of the server's own version, and no published version has DBOPS.
    // https://github.com/vigneswara-propelo/harness-core/blob/1dcec145c5/970-ng-commons/src/main/java/io/harness/entities/ModuleType.java
    const known = Object.keys(licenses ?? {});
    if (known.length > 0 && !known.includes(module) && isUnserved(error)) return [];
    throw error;
  }
}
