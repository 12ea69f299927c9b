import { Hono } from "hono";
import { z } from "zod";
import { identifier, required } from "../core/fields";
import type { Entity, Kind, Row } from "../core/kind";
import { pathAddress, pathScope, readBody, v1Account, type Call, type Env } from "../core/request";
import { addressView, gitSource, jsonText, variable } from "./ansible";
import { pageByName } from "./lists";
import { optionalText } from "./parts";

const variables = z.record(z.string(), variable).optional();

const contents = z.strictObject({
  ...gitSource,
  name: required,
  tags: jsonText,
  repository_path: required,
  ansible_galaxy: z.boolean().optional(),
  ansible_galaxy_requirements_file: optionalText,
  vars: variables,
  env_vars: variables,
});

type Playbook = Entity & { contents: z.output<typeof contents> };

const playbooks: Kind<Playbook> = { name: "AnsiblePlaybook", missing: "ENTITY_NOT_FOUND" };

const addressed = (c: Call): Row<Playbook> => v1Account(c).get(playbooks, pathAddress(c));

/** A write has the variables as objects, and a read as JSON text. */
function view(c: Call, row: Row<Playbook>): object {
  const { vars = {}, env_vars = {}, ...rest } = row.entity.contents;
  return { ...addressView(c, row), ...rest, vars: JSON.stringify(vars), env_vars: JSON.stringify(env_vars) };
}

export const playbookRoutes = new Hono<Env>()
  .post("/", async (c) => {
    const { identifier: id, ...given } = await readBody(c, contents.extend({ identifier }));
    const playbook = { identifier: id, name: given.name, tags: {}, contents: given };
    return c.json(view(c, v1Account(c).create(playbooks, pathScope(c), playbook)), 201);
  })
  .get("/", (c) => pageByName(c, v1Account(c).list(playbooks, pathScope(c)), (row) => view(c, row)))
  .get("/:identifier", (c) => c.json(view(c, addressed(c))))
  .put("/:identifier", async (c) => {
    const given = await readBody(c, contents);
    const row = addressed(c);
    v1Account(c).update(playbooks, row, { ...row.entity, name: given.name, contents: given });
    return c.body(null, 204);
  })
  .delete("/:identifier", (c) => {
    v1Account(c).delete(playbooks, addressed(c));
    return c.body(null, 204);
  });
