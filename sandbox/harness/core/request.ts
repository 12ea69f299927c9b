import type { Context } from "hono";
import { z } from "zod";
import { isDeeperThan, parseJson } from "../../core/json";
import type { Bindings } from "../../core/service";
import { Account } from "./account";
import { HarnessError, invalid } from "./errors";
import { DEFAULT_ACCOUNT, scopeOf, type Address, type Scope } from "./scope";

/** The sandbox's own limit: a much deeper value could be stored, but then neither shown nor saved. */
const MAX_BODY_DEPTH = 1000;

export interface Env {
  Bindings: Bindings;
}

export type Call = Context<Env>;

export function classicAccount(c: Call): Account {
  return new Account(c.env.store, requiredQuery(c, "accountIdentifier"));
}

/** On `/v1` the header may be left out, as an API key names its account. */
export function v1Account(c: Call): Account {
  return new Account(c.env.store, c.req.header("Harness-Account") || DEFAULT_ACCOUNT);
}

export function queryScope(c: Call): Scope {
  return scopeOf(c.req.query("orgIdentifier"), c.req.query("projectIdentifier"));
}

export function pathScope(c: Call): Scope {
  return scopeOf(c.req.param("org"), c.req.param("project"));
}

/** What a classic request names: the scope in its query, and the identifier in this parameter of its path. */
export function queryAddress(c: Call, parameter = "identifier"): Address {
  return { ...queryScope(c), identifier: c.req.param(parameter) ?? "" };
}

/** The same for a request that has its scope in its path too. */
export function pathAddress(c: Call, parameter = "identifier"): Address {
  return { ...pathScope(c), identifier: c.req.param(parameter) ?? "" };
}

/** The paths of a `/v1` family that exists at every scope. */
export const atEveryScope = (path: string): string[] =>
  ["", "/orgs/:org", "/orgs/:org/projects/:project"].map((scope) => `/v1${scope}${path}`);

const filled = z.string().min(1);

export function requiredQuery(c: Call, name: string): string {
  return parse(filled, c.req.query(name), [name]);
}

export function queryFlag(c: Call, name: string): boolean {
  return c.req.query(name)?.toLowerCase() === "true";
}

/** Refuses parameters that Harness has and the sandbox lacks, since ignoring one would give a wrong answer. */
export function refuseUnmodelled(c: Call, ...names: string[]): void {
  const name = names.find((each) => c.req.query(each) && c.req.query(each) !== "false");
  if (name) throw invalid(`the sandbox does not model the parameter ${name}`);
}

export function parse<T>(schema: z.ZodType<T>, input: unknown, at: string[] = []): T {
  const result = schema.safeParse(input);
  if (result.success) return result.data;
  const fields = result.error.issues.map(({ path, message }) => ({
    fieldId: [...at, ...path].join(".") || "body",
    error: message,
  }));
  const summary = fields.map(({ fieldId, error }) => `${fieldId}: ${error}`).join("; ");
  throw new HarnessError("INVALID_REQUEST", `Invalid request: ${summary}`, fields);
}

export async function readBody<T>(c: Call, schema: z.ZodType<T>): Promise<T> {
  const text = await c.req.text();
  const json = text === "" ? {} : parseJson(text);
  if (json === undefined) throw invalid("the body is not JSON");
  if (isDeeperThan(json, MAX_BODY_DEPTH)) throw invalid(`the body is nested more than ${MAX_BODY_DEPTH} levels deep`);
  return parse(schema, json);
}
