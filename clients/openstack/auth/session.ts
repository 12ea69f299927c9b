import { HttpClient, path, type HttpClientOptions } from "../../http";
import { redact } from "../../../operation";
import { keystone } from "../services/identity";
import type { AuthRequest } from "./request";
import type { CloudSettings } from "./settings";

export interface Named {
  id: string;
  name: string;
  domain?: { id: string; name: string };
}

export interface CatalogEntry {
  id?: string;
  name?: string;
  type: string;
  endpoints: { id?: string; interface: string; region_id?: string | null; region?: string | null; url: string }[];
}

/** Keystone's `token` document. */
export interface TokenDetails {
  issued_at?: string;
  expires_at?: string | null;
  catalog?: CatalogEntry[];
  user?: Named;
  project?: Named;
  domain?: Named;
  system?: object;
  roles?: Named[];
  application_credential?: Named;
}

export interface Session {
  token: string;
  details: TokenDetails;
  /** How long the token lasts, by the server's clock alone: ours may be off. */
  lifetimeMs: number;
}

export type Transport = Omit<HttpClientOptions, "baseUrl">;

/** Keystone's URL without its version, which settings give in many spellings. */
export const keystoneRoot = (authUrl: string): string => authUrl.trim().replace(/(\/v(3|2\.0))?\/*$/, "");

/**
 * A login with a deleted credential gets a 404, which the call that needed it would take for its own object's.
 * https://github.com/openstack/keystone/blob/30ef2ffa65/keystone/auth/plugins/core.py#L243
 */
const neverNotFound = { isNotFound: (): boolean => false };

export async function keystoneSession(authUrl: string, auth: AuthRequest, transport: Transport): Promise<Session> {
  const http = new HttpClient({
    ...transport,
    ...keystone.dialect,
    ...neverNotFound,
    baseUrl: `${keystoneRoot(authUrl)}/v3`,
  });
  const given = (auth.identity.token as { id: string } | undefined)?.id;
  const asItIs = given !== undefined && !auth.scope;
  // A login changes nothing, so a preview may make one.
  const { headers, body } = await http.send<{ token?: TokenDetails }>(
    asItIs
      ? { method: "GET", path: path`/auth/tokens`, headers: { "x-auth-token": given, "x-subject-token": given } }
      : { method: "POST", path: path`/auth/tokens`, body: { auth }, readsOnly: true },
  );
  const token = asItIs ? given : headers["x-subject-token"];
  if (!token || !body.token) throw new Error("The reply to the login holds no token. Check openstack:authUrl.");
  redact(token);
  const lifetimeMs = Date.parse(body.token.expires_at ?? "") - Date.parse(body.token.issued_at ?? "");
  // A token that was made from another expires with it, so there is nothing to gain by renewing.
  // https://github.com/openstack/keystone/blob/30ef2ffa65/keystone/auth/plugins/token.py#L136
  return { token, details: body.token, lifetimeMs: given === undefined && lifetimeMs > 0 ? lifetimeMs : Infinity };
}

/** Swift's own login, for a store that has no Keystone. */
export async function swiftSession(settings: CloudSettings, transport: Transport): Promise<Session> {
  const { authUrl = "", userName = "", password = "", region } = settings;
  const credentials = { "x-auth-key": password };
  const http = new HttpClient({
    ...transport,
    ...neverNotFound,
    baseUrl: authUrl.replace(/\/auth\/v1\.0\/*$/, ""),
    credentials,
  });
  const request = {
    method: "GET",
    path: path`/auth/v1.0`,
    headers: { "x-auth-user": userName },
    expect: "text",
  } as const;
  const { "x-auth-token": token, "x-storage-url": url } = (await http.send(request)).headers;
  if (!token || !url) throw new Error("The reply to Swift's login holds no token. Check openstack:authUrl.");
  redact(token);
  const endpoints = ["public", "internal", "admin"].map((name) => ({ interface: name, region_id: region, url }));
  const account = new URL(url).pathname.split("/").filter(Boolean).at(-1) ?? "";
  const details = { project: { id: account, name: account }, catalog: [{ type: "object-store", endpoints }] };
  return { token, details, lifetimeMs: Infinity };
}
