import type { CplnObject } from "../../../clients/cpln";
import { isRecord, json, object, getOwn, parseJson, type Values } from "../../core";
import { embeddedJson } from "./shapes";

export const sidecar = object(
  {
    /** Envoy's filters, clusters and other settings, as JSON text. Keys that only the server's copy has are no drift. */
    envoy: json({ ...embeddedJson, required: true }),
  },
  {
    wire: "spec.sidecar",
    // Unconfirmed: the server fills in defaults at any depth of these settings, such as a gRPC service's `timeout`.
    decode: (live: Values, { knownEnvoy }) =>
      knownEnvoy && includes(live.envoy, knownEnvoy) ? { ...live, envoy: knownEnvoy } : live,
  },
);

/** Notes beside an object the Envoy settings that were last written, for `sidecar` to recognise. */
export function withKnownEnvoy(object: CplnObject, known: { sidecar?: { envoy: string } }): CplnObject {
  return known.sidecar?.envoy ? { ...object, knownEnvoy: parseJson(known.sidecar.envoy) } : object;
}

/** Whether `whole` is `part` with, at most, more keys in its objects. */
function includes(whole: unknown, part: unknown): boolean {
  if (Array.isArray(part)) {
    return Array.isArray(whole) && whole.length === part.length && part.every((item, at) => includes(whole[at], item));
  }
  if (!isRecord(part)) return whole === part;
  return isRecord(whole) && Object.entries(part).every(([key, value]) => includes(getOwn(whole, key), value));
}
