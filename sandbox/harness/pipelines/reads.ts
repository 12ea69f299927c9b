import { z } from "zod";
import type { Row } from "../core/kind";
import { isAmong, matchesSearch, mentions, v1Page } from "../core/listing";
import { parse, pathAddress, pathScope, queryFlag, refuseUnmodelled, v1Account, type Call } from "../core/request";
import { v1GitDetails, v1Location } from "../git/remote";
import { withTemplatesApplied } from "../templates/resolution";
import { modulesOf, readDocument } from "./document";
import { pipelines, type Pipeline } from "./kind";
import { pipelineStorage } from "./writes";

const sorting = z
  .object({
    sort: z.enum(["name", "updated"]).optional(),
    order: z
      .string()
      .toUpperCase()
      .pipe(z.enum(["ASC", "DESC"]))
      .optional(),
  })
  .refine(({ sort, order }) => sort || !order, { path: ["order"], message: "needs sort" });

export function getPipeline(c: Call): Response {
  refuseUnmodelled(c, "validate_async");
  const account = v1Account(c);
  const row = account.get(pipelines, pathAddress(c, "pipeline"));
  const { remote } = row.entity;
  const file = pipelineStorage(account).file(
    row,
    c.req.query("branch_name"),
    queryFlag(c, "load_from_fallback_branch"),
  );
  const yaml = file?.content ?? row.entity.yaml;
  return c.json({
    ...summary(row),
    pipeline_yaml: yaml,
    template_applied_pipeline_yaml: queryFlag(c, "template_applied") ? withTemplatesApplied(yaml, row, account) : null,
    org: row.org,
    project: row.project,
    git_details: remote && v1GitDetails(remote, file),
  });
}

export function listPipelines(c: Call): Response {
  refuseUnmodelled(c, "module", "filter_identifier", "service_names", "env_names", "deployment_type", "repository");
  const { sort, order } = parse(sorting, c.req.query());
  const rows = v1Account(c)
    .list(pipelines, pathScope(c))
    .filter((row) => isWanted(c, row));
  if (sort === "name") rows.sort((a, b) => (a.entity.name < b.entity.name ? 1 : -1));
  if (order === "ASC") rows.reverse();
  return v1Page(c, rows, (row) => ({ ...summary(row), ...v1Location(row.entity.remote), recent_execution_info: [] }));
}

function isWanted(c: Call, row: Row<Pipeline>): boolean {
  const { identifier, name, description, tags } = row.entity;
  const labels = Object.entries(tags).map(([key, value]) => (value ? `${key}:${value}` : key));
  return (
    matchesSearch(row, c.req.query("search_term")) &&
    isAmong(identifier, c.req.queries("pipeline_identifiers")) &&
    mentions(name, c.req.query("name")) &&
    mentions(description, c.req.query("description")) &&
    (c.req.queries("tags")?.some((label) => labels.includes(label)) ?? true)
  );
}

function summary({ entity: { yaml, remote, ...fields }, created, updated }: Row<Pipeline>): object {
  return { ...fields, modules: modulesOf(readDocument(yaml)), valid: true, created, updated };
}
