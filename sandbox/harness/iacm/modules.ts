import { Hono } from "hono";
import { z } from "zod";
import { HarnessError } from "../core/errors";
import { required } from "../core/fields";
import type { Entity, Kind, Row } from "../core/kind";
import { readBody, refuseUnmodelled, v1Account, type Call, type Env } from "../core/request";
import { nextId, pageByName } from "./lists";
import { optionalText, source } from "./parts";

const settings = z
  .strictObject({
    ...source,
    name: required,
    system: z.string().regex(/^[a-z]+$/, "must be lower-case letters"),
    description: optionalText,
    tags: optionalText,
    org: optionalText,
    project: optionalText,
    git_tag_style: optionalText,
    // Unconfirmed: the default.
    storage_type: z.enum(["git_reference", "artifact"]).default("git_reference"),
    onboarding_pipeline: optionalText,
    onboarding_pipeline_org: optionalText,
    onboarding_pipeline_project: optionalText,
    onboarding_pipeline_sync: z.boolean().optional(),
  })
  .omit({ repository_sha: true });

const testing = z.strictObject({
  org: required,
  project: required,
  provider_connector: z.string(),
  provisioner_type: required,
  provisioner_version: required,
  pipeline_id: z.array(z.string()).default([]),
  release_pipeline: optionalText,
});

interface Module extends Entity {
  settings: z.output<typeof settings>;
  testing?: z.output<typeof testing>;
}

const modules: Kind<Module> = { name: "InfraModule", missing: "ENTITY_NOT_FOUND" };

const addressed = (c: Call): Row<Module> => v1Account(c).get(modules, { identifier: c.req.param("id") ?? "" });

/** No repository is reached, so a module has no versions. */
function view(c: Call, { identifier, entity, created, updated }: Row<Module>): object {
  const account = v1Account(c).id;
  const { pipeline_id: pipelines, ...rest } = entity.testing ?? {};
  const tested = entity.testing && { testing_metadata: { ...rest, account, pipelines } };
  return {
    id: identifier,
    ...entity.settings,
    account,
    created,
    updated,
    synced: 0,
    testing_enabled: !!tested,
    ...tested,
  };
}

async function written(c: Call, identifier: string): Promise<Module> {
  const given = await readBody(c, settings);
  const isTwin = ({ entity }: Row<Module>): boolean =>
    entity.identifier !== identifier && entity.name === given.name && entity.settings.system === given.system;
  if (v1Account(c).list(modules, {}).some(isTwin)) {
    throw new HarnessError(
      "DUPLICATE_FIELD",
      `The module [${given.name}] of the system [${given.system}] already exists`,
    );
  }
  return { identifier, name: given.name, tags: {}, settings: given };
}

/** Unconfirmed: the answers to switching testing on twice, and to changing it while it is off. */
function setTesting(c: Call, wasOn: boolean, given: Module["testing"]): Response {
  const row = addressed(c);
  if (wasOn && !row.entity.testing) throw new HarnessError("ENTITY_NOT_FOUND", "Testing is not enabled for the module");
  if (!wasOn && row.entity.testing)
    throw new HarnessError("DUPLICATE_FIELD", "Testing is already enabled for the module");
  v1Account(c).update(modules, row, { ...row.entity, testing: given });
  return c.body(null, 204);
}

export const moduleRoutes = new Hono<Env>()
  .use((c, next) => {
    refuseUnmodelled(c, "scope_org", "scope_project");
    return next();
  })
  .post("/", async (c) => c.json(view(c, v1Account(c).create(modules, {}, await written(c, nextId(c))))))
  .get("/", (c) => pageByName(c, v1Account(c).list(modules, {}), (row) => view(c, row)))
  .get("/:id", (c) => c.json(view(c, addressed(c))))
  .put("/:id", async (c) => {
    const given = await written(c, addressed(c).identifier);
    const row = addressed(c);
    return c.json(view(c, v1Account(c).update(modules, row, { ...row.entity, ...given })));
  })
  .delete("/:id", (c) => {
    v1Account(c).delete(modules, addressed(c));
    return c.body(null, 204);
  })
  .post("/:id/testing", async (c) => setTesting(c, false, await readBody(c, testing)))
  .put("/:id/testing", async (c) => setTesting(c, true, await readBody(c, testing)))
  .delete("/:id/testing", (c) => setTesting(c, true, undefined));
