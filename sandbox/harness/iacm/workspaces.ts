import { Hono } from "hono";
import { z } from "zod";
import { HarnessError, invalid } from "../core/errors";
import { identifier, required, tags } from "../core/fields";
import type { Kind, Row } from "../core/kind";
import { mentions, pageOf } from "../core/listing";
import {
  parse,
  pathAddress,
  pathScope,
  readBody,
  refuseUnmodelled,
  v1Account,
  type Call,
  type Env,
} from "../core/request";
import { defaultsIn } from "./defaultPipelines";
import { connectorsOf, optionalText, revisionsIn, shown, source, variableFiles, variables } from "./parts";
import { variableSets } from "./variableSets";

const flag = z.boolean().optional();

const contents = z.strictObject({
  ...source,
  name: required,
  description: optionalText,
  tags,
  provisioner: z.enum(["terraform", "opentofu", "awscdk"]),
  provisioner_version: optionalText,
  provisioner_configuration: z
    .strictObject({
      language: required,
      language_version: required,
      package_manager: required,
      package_manager_version: required,
    })
    .optional(),
  provider_connector: z.string(),
  provider_connectors: connectorsOf("aws", "azure", "gcp", "vault"),
  environment_variables: variables,
  terraform_variables: variables,
  terraform_variable_files: variableFiles,
  variable_sets: z.array(z.string()).optional(),
  default_pipelines: z
    .record(z.string(), z.strictObject({ project_pipeline: optionalText, workspace_pipeline: z.string() }))
    .optional(),
  cost_estimation_enabled: flag,
  terragrunt_provider: flag,
  terragrunt_version: optionalText,
  run_all: flag,
  budget: z.number().optional(),
  prune_sensitive_data: flag,
  repository_submodules: optionalText,
  sparse_checkout: optionalText,
});

const creation = contents.extend({
  identifier,
  associated_template: z.strictObject({ template_id: required, version: optionalText }).optional(),
  terraform_state: optionalText,
  terraform_state_json: optionalText,
  state_checksum: optionalText,
});

type Workspace = z.infer<typeof creation>;

const workspaces: Kind<Workspace> = { name: "Workspace", missing: "ENTITY_NOT_FOUND" };

const paging = z.object({
  page: z.coerce.number().int().min(1).default(1),
  limit: z.coerce.number().int().min(1).max(100).default(30),
  searchTerm: z.string().default(""),
});

const addressed = (c: Call): Row<Workspace> => v1Account(c).get(workspaces, pathAddress(c));

function checked(c: Call, workspace: Workspace): Workspace {
  const revisions = revisionsIn(workspace);
  if (revisions > 1 || (revisions === 0 && !workspace.associated_template)) {
    throw invalid("exactly one of repository_branch, repository_commit and repository_sha must be set");
  }
  // Unconfirmed: that Harness looks these up on a save.
  for (const name of workspace.variable_sets ?? [])
    v1Account(c).resolve(variableSets, name, pathScope(c), "variable_sets");
  return workspace;
}

/** It shows the project's default pipelines beside its own, and does not show its provisioner's configuration. */
function show(c: Call, row: Row<Workspace>): object {
  const { provisioner, default_pipelines: own = {} } = row.entity;
  const inherited = defaultsIn(v1Account(c), row).filter((each) => each.provisioner === provisioner);
  const operations = new Set([...Object.keys(own), ...inherited.map(({ operation }) => operation)]);
  const pipelinesFor = (operation: string): object => ({
    project_pipeline: inherited.find((each) => each.operation === operation)?.pipeline ?? "",
    workspace_pipeline: own[operation]?.workspace_pipeline ?? "",
  });
  return {
    ...shown(v1Account(c), row),
    status: "inactive",
    provisioner_data: "",
    provisioner_configuration: undefined,
    default_pipelines: Object.fromEntries([...operations].map((operation) => [operation, pipelinesFor(operation)])),
  };
}

const usesTemplate = (c: Call, { entity }: Row<Workspace>): boolean =>
  entity.associated_template?.template_id === c.req.param("template");

function linked(c: Call): Row<Workspace> {
  if (usesTemplate(c, addressed(c))) return addressed(c);
  throw new HarnessError("ENTITY_NOT_FOUND", `The workspace does not use the template [${c.req.param("template")}]`);
}

const withTemplate = (
  c: Call,
  row: Row<Workspace>,
  associated_template: Workspace["associated_template"],
): Row<Workspace> => v1Account(c).update(workspaces, row, { ...row.entity, associated_template });

/** A link has the times of its workspace. */
const linkOf = ({ identifier, entity, created, updated }: Row<Workspace>): object => ({
  workspace_id: identifier,
  ...entity.associated_template,
  created_at: created,
  updated_at: updated,
});

export const workspaceRoutes = new Hono<Env>()
  .post("/workspaces", async (c) => {
    v1Account(c).create(workspaces, pathScope(c), checked(c, await readBody(c, creation)));
    return c.json({});
  })
  .get("/workspaces", (c) => {
    refuseUnmodelled(c, "sort");
    const { page, limit, searchTerm } = parse(paging, c.req.query());
    const account = v1Account(c);
    const matches = ({ entity }: Row<Workspace>): boolean =>
      [entity.name, entity.identifier].some((text) => mentions(text, searchTerm));
    const rows = account.list(workspaces, pathScope(c)).filter(matches);
    return c.json(
      pageOf(rows, page - 1, limit).map(({ entity, org, project, created, updated }) => {
        const { identifier, name, description } = entity;
        return {
          account: account.id,
          org,
          project,
          identifier,
          name,
          description,
          status: "inactive",
          created,
          updated,
        };
      }),
    );
  })
  .get("/workspaces/:identifier", (c) => c.json(show(c, addressed(c))))
  .get("/workspaces/:identifier/resources", (c) => {
    addressed(c);
    return c.json({ outputs: [], resources: [] });
  })
  .put("/workspaces/:identifier", async (c) => {
    const given = await readBody(c, contents);
    const row = addressed(c);
    const { identifier, associated_template, terraform_state, terraform_state_json, state_checksum } = row.entity;
    const kept = { identifier, associated_template, terraform_state, terraform_state_json, state_checksum };
    v1Account(c).update(workspaces, row, checked(c, { ...given, ...kept }));
    return c.json({});
  })
  .delete("/workspaces/:identifier", (c) => {
    v1Account(c).delete(workspaces, addressed(c));
    return c.body(null, 204);
  })
  // Unconfirmed: that a workspace has one template at most, and keeps its settings when it loses that.
  .post("/workspace/templates", async (c) => {
    const { workspace_id, ...template } = await readBody(
      c,
      z.strictObject({ workspace_id: required, template_id: required, version: required }),
    );
    const row = v1Account(c).get(workspaces, { ...pathScope(c), identifier: workspace_id });
    if (row.entity.associated_template)
      throw new HarnessError("DUPLICATE_FIELD", "The workspace already has a template");
    return c.json(linkOf(withTemplate(c, row, template)), 201);
  })
  .get("/workspace/templates/:template", (c) => {
    const rows = v1Account(c).list(workspaces, pathScope(c));
    return c.json(rows.filter((row) => usesTemplate(c, row)).map(linkOf));
  })
  .put("/workspace/templates/:template/:identifier", async (c) => {
    const { version } = await readBody(c, z.strictObject({ version: required }));
    return c.json(linkOf(withTemplate(c, linked(c), { template_id: c.req.param("template"), version })));
  })
  .delete("/workspace/templates/:template/:identifier", (c) => {
    withTemplate(c, linked(c), undefined);
    return c.body(null, 204);
  });
