// Swift takes settings as request headers, and shows them in the reply to a HEAD.
import { unescape } from "node:querystring";
import { confirmWrite, redact } from "../../../operation";
import { ignoreErrors, type Request } from "../../../clients/http";
import type { Region } from "../../../clients/openstack";
import { mapValues, type Objection, type Values } from "../../core";
import { keysMissing, repeatedKey, type Metadata } from "../shared/metadata";
import { textData } from "./objectData";

export type Headers = Record<string, string>;
export type Level = "account" | "container" | "object";

export const isKeyHeader = (name: string): boolean => /-(temp-url-key(-2)?|sync-key)$/i.test(name);

const SWIFT_HEADER = /^x-(trans-id$|timestamp$|account-|container-|object-)/;

const PLAIN = [/^[\t\x20-\x7e]*$/, "hold only ASCII characters on one line, as it is sent in a header"] as const;

/** Options for text that travels in a header. Its `wire` is the header's name. */
export const IN_HEADER = { emptyIsUnset: true, pattern: PLAIN, normalize: (text: string): string => text.trim() };

/** Swift decodes a name in a header, so only what a header cannot carry is encoded. */
const encodeName = (name: unknown): string => String(name).replace(/[^\x21-\x7e]+/gu, encodeURIComponent);

/** Options for the name of a container or an object that travels in a header. */
export const NAME_IN_HEADER = {
  emptyIsUnset: true,
  encode: encodeName,
  normalize: (name: string): string => unescape(encodeName(name)),
};

export const METADATA_VALUE = { ...IN_HEADER, emptyIsUnset: false, minLength: 1 };

/**
 * Swift keeps an underscore in a key as a hyphen, and a proxy may drop a header that has one.
 * https://github.com/openstack/swift/blob/d57c078ef2/api-ref/source/metadata_header_syntax.inc#L7
 */
const dashed = (key: string): string => key.replaceAll("_", "-");

const withDashes = (metadata: Metadata = {}): Metadata =>
  Object.fromEntries(Object.entries(metadata).map(([key, value]) => [dashed(key), value]));

const dashedTwins = (metadata: Metadata): Objection =>
  new Set(Object.keys(metadata).map((key) => dashed(key).toLowerCase())).size < Object.keys(metadata).length &&
  "has keys that differ only in _ and -, which Swift takes for one";

export function metadataProblem(metadata: Metadata): Objection {
  const bad = Object.keys(metadata).find((key) => !/^[A-Za-z0-9!#$%&'*+.^_`|~-]+$/.test(key));
  return bad === undefined
    ? repeatedKey(metadata) || dashedTwins(metadata)
    : `has the key ${JSON.stringify(bad)}, which cannot be in a header's name`;
}

export async function head(client: Region, path: Request["path"]): Promise<Headers | undefined> {
  // Without this header, a replica that has not seen the last write may answer.
  // https://github.com/openstack/swift/blob/d57c078ef2/swift/proxy/controllers/base.py#L1401
  const request = { method: "HEAD", path, headers: { "x-newest": "true" } } as const;
  const headers = (await ignoreErrors("notFound", client.service("objectStore").send(request)))?.headers;
  // A gateway's own 200 would pass for an object with no settings.
  if (headers && !Object.keys(headers).some((name) => SWIFT_HEADER.test(name))) {
    throw new Error("the reply has none of Swift's headers. Check the service's endpoint.");
  }
  redact(Object.values(mapValues(headers ?? {}, (value, name) => (isKeyHeader(name) ? value : undefined))));
  return headers;
}

/** Swift's writes all set a state, so each is safe to send again. */
export async function write(
  client: Region,
  method: "PUT" | "POST",
  path: Request["path"],
  given: Values,
  body?: unknown,
): Promise<void> {
  const headers = mapValues(given, (value) => (value === undefined ? undefined : String(value)));
  // A content type goes out only with a body.
  const sent = body ?? ("content-type" in headers ? textData("").upload : undefined);
  await client.service("objectStore").send({ method, path, headers, body: sent, idempotent: true, expect: "text" });
}

/** All keys, with those that are in `declared` spelt as they are there. */
export function metadataIn(headers: Headers, level: Level, declared: Metadata = {}): Metadata {
  const spellings = new Map(Object.keys(declared).map((key) => [dashed(key).toLowerCase(), key]));
  const spelt = (key: string): string => spellings.get(dashed(key)) ?? key;
  const prefix = `x-${level}-meta-`;
  const entries = Object.entries(headers).filter(([name]) => name.startsWith(prefix));
  return Object.fromEntries(entries.map(([name, value]) => [spelt(name.slice(prefix.length)), value]));
}

/** A read shows only the keys that the program names, so the core cannot see what became of one that it dropped. */
export async function confirmDropped(
  client: Region,
  path: Request["path"],
  level: Level,
  expected: Record<string, string | undefined>,
): Promise<void> {
  const keys = Object.keys(expected);
  if (keys.length === 0) return;
  await confirmWrite(`the removal of the metadata ${keys.join(", ")}`, async () => {
    const shown = (await head(client, path)) ?? {};
    return keys.every((key) => shown[headerOf(level, key)] === expected[key]);
  });
}

export const headerOf = (level: Level, key: string): string => `x-${level}-meta-${dashed(key).toLowerCase()}`;

/** The keys of `prior` that `wanted` does not have in any spelling. */
export const droppedKeys = (prior: Metadata = {}, wanted: Metadata = {}): string[] =>
  Object.keys(prior).filter((key) => keysMissing({ [dashed(key)]: "" }, withDashes(wanted)).length > 0);

/** Sets `wanted`, and removes what only `prior` has. */
export function metadataHeaders(level: Level, wanted: Metadata = {}, prior?: Metadata): Headers {
  return Object.fromEntries([
    ...keysMissing(withDashes(prior), withDashes(wanted)).map((key) => [`x-remove-${level}-meta-${key}`, "true"]),
    ...Object.entries(withDashes(wanted)).map(([key, value]) => [`x-${level}-meta-${key}`, value]),
  ]) as Headers;
}
