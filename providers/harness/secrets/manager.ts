// The secret manager that holds a text or a file.
import { routes, type Address, type HarnessClient, type Scope } from "../../../clients/harness";
import { isFailure } from "../../../clients/http";
import { pollUpTo } from "../../../operation";
import { getOwn, string } from "../../core";
import { addressPart } from "../shared/references";
import { CONNECTOR } from "../shared/targets";

const BUILT_IN_MANAGER = "harnessSecretManager";
/**
 * About twelve seconds. An account can turn the built-in manager off, and then it never comes.
 * https://github.com/vigneswara-propelo/harness-core/blob/1dcec145c5/120-ng-manager/src/main/java/io/harness/ng/core/api/impl/SecretCrudServiceImpl.java#L311
 */
const LOOKS_FOR_THE_MANAGER = 12;
const MANAGER_TYPES = /^Local$|^Vault$|KeyVault$|Kms$|SecretManager$/;

const withoutScope = (reference: string): string => reference.replace(/^(account|org)\./, "");

export const managerField = {
  /** The secret manager that holds it, such as `harnessSecretManager`. Prefix `org.` or `account.` for a wider scope's. */
  secretManagerIdentifier: string({
    ...addressPart,
    required: true,
    minLength: 1,
    references: CONNECTOR,
    // An update that spells the same manager another way is refused as a change of manager, so send the live spelling.
    // https://github.com/vigneswara-propelo/harness-core/blob/1dcec145c507a87fc596b148cc2fc73d47cbc9cc/120-ng-manager/src/main/java/io/harness/ng/core/api/impl/SecretCrudServiceImpl.java#L163
    encode: (given, live) =>
      typeof live === "string" && withoutScope(live) === withoutScope(given as string) ? live : given,
  }),
};

type Held = Scope & { secretManagerIdentifier: string };

function managerOf({ orgId, projectId, secretManagerIdentifier: reference }: Held): Address {
  const identifier = withoutScope(reference);
  if (reference.startsWith("account.")) return { identifier };
  return reference.startsWith("org.") ? { orgId, identifier } : { orgId, projectId, identifier };
}

/** A key may be allowed to make secrets and not to see connectors. */
function unlessForbidden(error: unknown): undefined {
  if (isFailure(error, "forbidden")) return undefined;
  throw error;
}

// A new organization or project gets its built-in secret manager a little after it is made.
// https://github.com/harness/terraform-provider-harness/issues/163
export async function waitForManager(client: HarnessClient, secret: Held): Promise<void> {
  const address = managerOf(secret);
  if (!address.orgId || address.identifier !== BUILT_IN_MANAGER) return;
  await pollUpTo(LOOKS_FOR_THE_MANAGER, "the built-in secret manager", () =>
    client.collection(routes.connectors).find(address),
  ).catch(unlessForbidden);
}

/** When a replacement keeps the address, the old secret, which may be the only copy, is deleted first. */
export const deletesFirst = (replaces: readonly string[]): boolean =>
  !["identifier", "orgId", "projectId"].some((name) => replaces.includes(name));

/** Throws unless the manager can take the secret. One that only refers to a value writes nothing there. */
export async function expectManager(client: HarnessClient, secret: Held, isWritten: boolean): Promise<void> {
  const name = secret.secretManagerIdentifier;
  const objection = await client
    .collection(routes.connectors)
    .find(managerOf(secret))
    .then((manager) => {
      if (!manager) return `there is no secret manager ${name}. If this run makes it, refer to its id output`;
      if (!MANAGER_TYPES.test(String(manager.type))) return `${name} is not a secret manager`;
      return isWritten && getOwn(manager.spec, "readOnly") === true && `${name} is read-only`;
    }, unlessForbidden);
  if (objection)
    throw new Error(`secretManagerIdentifier: the secret would be deleted and not made again, as ${objection}.`);
}
