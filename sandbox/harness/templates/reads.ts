import { z } from "zod";
import type { Row } from "../core/kind";
import { isAmong, v1Page } from "../core/listing";
import { parse, pathScope, refuseUnmodelled, v1Account, type Call } from "../core/request";
import { v1GitDetails, v1Location } from "../git/remote";
import { rowOf, storageOf } from "./address";
import { templates, type Template } from "./kind";

const listing = z.object({ type: z.enum(["ALL", "STABLE_TEMPLATE"]).default("ALL") });

export function view(c: Call, row: Row<Template>, branch: string | null | undefined): object {
  const { yaml, remote } = row.entity;
  const file = storageOf(c).file(row, branch);
  return { ...summary(c, row), yaml: file?.content ?? yaml, git_details: remote && v1GitDetails(remote, file) };
}

function summary(c: Call, row: Row<Template>): object {
  const { identifier, name, description, tags, remote, type, childType, stable } = row.entity;
  return {
    identifier,
    name,
    description,
    tags,
    account: v1Account(c).id,
    org: row.org ?? null,
    project: row.project ?? null,
    version_label: row.within,
    entity_type: type,
    child_type: childType,
    scope: row.project ? "project" : row.org ? "org" : "account",
    version: row.version,
    updated: row.updated,
    ...v1Location(remote),
    stable_template: stable,
  };
}

export function getTemplate(c: Call): Response {
  refuseUnmodelled(c, "include_yaml");
  return c.json({ template: view(c, rowOf(c), c.req.query("branch_name")), inputs: "Input YAML not requested" });
}

/** A list reads no file. */
export function listTemplates(c: Call): Response {
  refuseUnmodelled(
    c,
    "sort",
    "order",
    "search_term",
    "recursive",
    "names",
    "description",
    "entity_types",
    "child_types",
  );
  const { type } = parse(listing, c.req.query());
  const rows = v1Account(c)
    .list(templates, pathScope(c))
    .filter((row) => isAmong(row.identifier, c.req.queries("identifiers")) && (type === "ALL" || row.entity.stable));
  return v1Page(c, rows, (row) => summary(c, row));
}
