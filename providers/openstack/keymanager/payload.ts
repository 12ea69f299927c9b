import { ignoreErrors, path } from "../../../clients/http";
import type { Document } from "../../../clients/openstack";
import { getOwn } from "../../core";
import type { Store } from "./barbican";

export interface Payload {
  payload?: string;
  payloadContentType?: string;
  payloadContentEncoding?: string;
}

/** A secret has a content type once it has a payload. */
export const contentTypeOf = (secret: Document): string | undefined =>
  getOwn(secret.content_types, "default") as string | undefined;

export const isText = (contentType: string): boolean => contentType.toLowerCase().startsWith("text/");

/** Text as it is, and bytes in base64 unless `known` gave them as text. Nothing if the login may not see it. */
export async function readPayload(
  store: Store,
  id: string,
  accept: string,
  known: Payload = {},
): Promise<string | undefined> {
  const request = {
    method: "GET",
    path: path`${store.pathOf(id)}/payload`,
    headers: { accept },
    expect: "bytes",
  } as const;
  const reply = await ignoreErrors("forbidden", store.service.send<string>(request));
  // Barbican stores no payload as JSON. Taken for one, a gateway's reply would have the secret replaced.
  if (/json/i.test(reply?.headers["content-type"] ?? "")) {
    throw new Error("the reply is not the secret's payload. Check the service's endpoint.");
  }
  const held = reply?.body;
  if (held !== undefined && isText(accept)) return Buffer.from(held, "base64").toString();
  const { payload, payloadContentEncoding } = known;
  if (payload === undefined) return held;
  const bytes = Buffer.from(payload, payloadContentEncoding === "base64" ? "base64" : "utf8");
  return bytes.toString("base64") === held ? payload : held;
}

/**
 * It can be set only once.
 * https://github.com/openstack/barbican/blob/2d1ea86067/barbican/api/controllers/secrets.py#L239
 */
export async function writePayload(store: Store, id: string, wanted: Payload): Promise<void> {
  const { payload, payloadContentType = "text/plain", payloadContentEncoding } = wanted;
  // Barbican refuses "binary" here, which is what no header means.
  // https://github.com/openstack/barbican/blob/2d1ea86067/barbican/plugin/util/translations.py#L67
  const encoding = payloadContentEncoding === "base64" ? { "content-encoding": "base64" } : undefined;
  const headers = { "content-type": payloadContentType, ...encoding };
  await store.service.put(store.pathOf(id), payload, { headers, idempotent: false });
}
