// What the routes of the catalog share.
import { parse as parseYaml } from "yaml";
import { z } from "zod";
import { expectSame, HarnessError, invalid } from "../core/errors";
import { text } from "../core/fields";
import type { Kind, Row } from "../core/kind";
import { parse, queryScope, v1Account, type Call } from "../core/request";
import { sameScope, scopeOf, type Address, type Scope } from "../core/scope";
import { v1GitDetails, type Stored } from "../git/remote";
import type { GitFile } from "../git/repository";
import type { Content } from "../git/storage";
import { readTree } from "../yaml/document";

/** Its kind is its address's `within`. */
export const entities: Kind<Stored> = { name: "CatalogEntity", missing: "ENTITY_NOT_FOUND" };

export const BLUEPRINT = "environmentblueprint";
export const ENVIRONMENT = "environment";

const KINDS = ["api", "component", "group", "resource", "system", "user", "workflow", BLUEPRINT, ENVIRONMENT];

const heading = z.looseObject({
  kind: z.string().toLowerCase().pipe(z.enum(KINDS)),
  identifier: z.string().min(1),
  name: text,
  orgIdentifier: text,
  projectIdentifier: text,
});

/** The entity that this YAML defines, which must be of this scope. The sandbox checks nothing else of it. */
export function define(yaml: string, scope: Scope): { address: Address; content: Content<Stored> } {
  const { kind, identifier, name, orgIdentifier, projectIdentifier } = parse(heading, readTree(yaml), ["yaml"]);
  if (!sameScope(scope, scopeOf(orgIdentifier, projectIdentifier))) throw invalid("the YAML names another scope");
  if (kind !== "user" && !/^[a-zA-Z_][\w$]{0,127}$/.test(identifier)) {
    throw invalid(`Entity identifier = ${identifier} is invalid`);
  }
  const content = { identifier, name: name ?? identifier, tags: {}, yaml };
  return { address: { ...scope, identifier, within: kind }, content };
}

/** What an update of this entity may save. */
export function redefine(yaml: string, row: Address, kind = row.within): Content<Stored> {
  const { address, content } = define(yaml, row);
  expectSame("the identifier in the YAML", row.identifier, address.identifier);
  expectSame("the kind in the YAML", kind, address.within);
  return content;
}

export const scopeName = ({ org, project }: Scope): string => ["account", org, project].filter(Boolean).join(".");

export function entityAt(c: Call, address: Address): Row<Stored> {
  const row = v1Account(c).find(entities, address);
  if (row) return row;
  const reference = `${address.within}:${scopeName(address)}/${address.identifier}`;
  throw new HarnessError("ENTITY_NOT_FOUND", `Entity ${reference} not found`);
}

/** The entity that a path names, as `/:scope/:kind/:identifier`. The query repeats the scope. */
export function addressed(c: Call): Row<Stored> {
  const scope = queryScope(c);
  expectSame("the scope in the path", scopeName(scope), c.req.param("scope"));
  return entityAt(c, { ...scope, identifier: c.req.param("identifier") ?? "", within: c.req.param("kind") });
}

export function show(row: Row<Stored>, file?: GitFile): object {
  const { identifier, within: kind, org, project, created, updated, entity } = row;
  const yaml = file?.content ?? entity.yaml;
  const { name, type, owner, spec, metadata } = Object(parseYaml(yaml, { logLevel: "error" })) as Record<
    string,
    unknown
  >;
  const { remote } = entity;
  return {
    ...{ identifier, kind, name, type, owner, spec, metadata, yaml, created, updated },
    entity_ref: `${kind}:${scopeName(row)}/${identifier}`,
    orgIdentifier: org ?? null,
    projectIdentifier: project ?? null,
    scope: project ? "PROJECT" : org ? "ORGANIZATION" : "ACCOUNT",
    referenceType: remote ? "GIT" : "INLINE",
    git_details: remote && { ...v1GitDetails(remote, file), connector_ref: remote.connectorRef, store_type: "REMOTE" },
  };
}
