import { ignoreErrors, path, type Query } from "../../http";
import type { HarnessClient } from "../client";
import { scopeQuery, type Address, type Entity, type Scope } from "../collection";
import { BY_INDEX, classicList, expectList } from "../listing";
import { apiKeys, credentialDialect, serviceAccounts, tokens } from "./routes";

interface Listed {
  serviceAccount: { identifier: string; name: string };
}

export async function listServiceAccounts(
  { classic }: HarnessClient,
  scope: Scope,
): Promise<Listed["serviceAccount"][]> {
  const items = await classicList<Listed>(
    classic,
    path`${serviceAccounts.base}/aggregate`,
    BY_INDEX,
    scopeQuery(scope),
  );
  return items.map(({ serviceAccount }) => serviceAccount);
}

type Credential = Entity & { identifier: string };

/** `owner` has the scope, `apiKeyType` and `parentIdentifier`. */
export async function listApiKeys(client: HarnessClient, owner: Query): Promise<Credential[]> {
  const reply = await client.speaking(credentialDialect).get<{ data?: Credential[] }>(apiKeys.base, { query: owner });
  return expectList(reply.data, "API keys");
}

/** `key` has the same as an API key's owner, and `apiKeyIdentifier`. */
export async function listTokens(client: HarnessClient, key: Query): Promise<Credential[]> {
  const http = client.speaking(credentialDialect);
  const items = await classicList<{ token: Credential }>(http, path`${tokens.base}/aggregate`, BY_INDEX, key);
  return items.map(({ token }) => token);
}

/**
 * A token has no read of its own. One that is gone is not in its key's list.
 * https://github.com/harness/terraform-provider-harness/blob/v0.45.0/internal/service/platform/token/resource_token.go#L111
 */
export async function findToken(client: HarnessClient, address: Address): Promise<Entity | undefined> {
  const query = { ...scopeQuery(address), ...address.query, identifiers: address.identifier };
  return (await ignoreErrors("notFound", listTokens(client, query)))?.find(
    (one) => one.identifier === address.identifier,
  );
}

/**
 * Gives the token's value, which Harness never shows again.
 * https://github.com/harness/terraform-provider-harness/blob/v0.45.0/internal/service/platform/token/resource_token.go#L142
 */
export async function createToken(client: HarnessClient, token: Entity): Promise<string> {
  const http = client.speaking(credentialDialect);
  const { data } = await http.post<{ data?: unknown }>(tokens.base, token, { expect: "json" });
  if (typeof data === "string" && data) return data;
  throw new Error("Harness's reply holds no token. Check the endpoint and the account's policies.");
}
