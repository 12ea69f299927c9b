import { randomUUID } from "node:crypto";
import type { Row } from "./kind";
import type { Call } from "./request";
import type { Scope } from "./scope";

/** The envelope of the classic APIs. */
export function success(c: Call, data: unknown): Response {
  return c.json({ status: "SUCCESS", data, metaData: null, correlationId: randomUUID() });
}

/** The envelope of FirstGen, which the delegate routes have kept. */
export function resourceReply(c: Call, resource: unknown): Response {
  return c.json({ metaData: {}, resource, responseMessages: [] });
}

export function scopeView({ org, project }: Scope): object {
  return { orgIdentifier: org ?? null, projectIdentifier: project ?? null };
}

export function timestamps({ created, updated }: Row): object {
  return { createdAt: created, lastModifiedAt: updated };
}
