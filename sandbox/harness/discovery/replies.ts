import type { Row } from "../core/kind";
import type { Call } from "../core/request";
import { scopeOf, type Scope } from "../core/scope";

export const discoveryScope = (c: Call): Scope =>
  scopeOf(c.req.query("organizationIdentifier"), c.req.query("projectIdentifier"));

export const timesOf = ({ created, updated }: Row): object => ({
  createdAt: new Date(created).toISOString(),
  updatedAt: new Date(updated).toISOString(),
});

const MAPS = ["labels", "annotations", "nodeSelector"];

/** As Go's `omitempty` has it. Unconfirmed: that the server's types have it wherever the SDK's do. */
export function withoutZeros(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withoutZeros);
  if (typeof value !== "object" || value === null) return value;
  const kept = Object.entries(value).filter(([, item]) => item && !(Array.isArray(item) && item.length === 0));
  return Object.fromEntries(kept.map(([key, item]) => [key, MAPS.includes(key) ? item : withoutZeros(item)]));
}

export const reply = (c: Call, document: object, status = 200): Response =>
  Response.json(withoutZeros({ ...document, correlationID: c.req.query("correlationID") }), { status });
