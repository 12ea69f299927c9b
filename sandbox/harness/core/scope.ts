import { invalid } from "./errors";

/** The account that the dummy API key belongs to. */
export const DEFAULT_ACCOUNT = "sandbox";

/** Neither field is the account, an org alone is that organization, and both are a project. */
export interface Scope {
  org?: string;
  project?: string;
}

export interface Address extends Scope {
  identifier: string;
  /** What else tells it apart in its scope: its environment or pipeline, its version, or its type. */
  within?: string;
}

export function scopeOf(org: string | null | undefined, project?: string | null): Scope {
  if (project && !org) throw invalid(`projectIdentifier [${project}] needs an orgIdentifier`);
  return { ...(org && { org }), ...(project && { project }) };
}

/** The scope that a body names. */
export function scopeIn(body: { orgIdentifier?: string | null; projectIdentifier?: string | null }): Scope {
  return scopeOf(body.orgIdentifier, body.projectIdentifier);
}

/** Whether `inner` is `outer` or lies below it. Harness finds organizations and projects whatever their case. */
export function contains(outer: Scope, inner: Scope): boolean {
  const levels = ["org", "project"] as const;
  return levels.every((level) => !outer[level] || outer[level].toLowerCase() === inner[level]?.toLowerCase());
}

export function sameScope(a: Scope, b: Scope): boolean {
  return contains(a, b) && contains(b, a);
}

export function describeScope({ org, project }: Scope): string {
  if (project) return `project [${project}] of organization [${org}]`;
  return org ? `organization [${org}]` : "the account";
}

/** Where `account.x`, `org.x` or a bare `x` points when an entity in scope `from` says it. */
export function resolveReference(reference: string, from: Scope): Address {
  const [, level, identifier = reference] = /^(account|org)\.(.*)$/.exec(reference) ?? [];
  if (level === "account") return { identifier };
  if (level === "org" && !from.org) throw invalid(`[${reference}] cannot be used at account scope`);
  return { ...scopeOf(from.org, level ? undefined : from.project), identifier };
}
