import { Hono } from "hono";
import { z } from "zod";
import { identifier, required } from "../core/fields";
import type { Kind, Row } from "../core/kind";
import { pathAddress, pathScope, readBody, v1Account, type Call, type Env } from "../core/request";
import { connectorsOf, optionalText, shown, variableFiles, variables, type Holder } from "./parts";

export const variableSets: Kind<Holder> = { name: "VariableSet", missing: "ENTITY_NOT_FOUND" };

const contents = z.strictObject({
  name: required,
  description: optionalText,
  connectors: connectorsOf("aws", "azure", "gcp").optional(),
  environment_variables: variables.optional(),
  terraform_variables: variables.optional(),
  terraform_variable_files: variableFiles,
});

const addressed = (c: Call): Row<Holder> => v1Account(c).get(variableSets, pathAddress(c));

const show = (c: Call, row: Row<Holder>): object => ({ ...shown(v1Account(c), row), tags: undefined });

export const variableSetRoutes = new Hono<Env>()
  .post("/", async (c) => {
    const given = await readBody(c, contents.extend({ identifier }));
    return c.json(show(c, v1Account(c).create(variableSets, pathScope(c), { ...given, tags: {} })), 201);
  })
  .get("/:identifier", (c) => c.json(show(c, addressed(c))))
  .put("/:identifier", async (c) => {
    const given = await readBody(c, contents);
    const row = addressed(c);
    return c.json(show(c, v1Account(c).update(variableSets, row, { ...given, identifier: row.identifier, tags: {} })));
  })
  .delete("/:identifier", (c) => {
    v1Account(c).delete(variableSets, addressed(c));
    return c.body(null, 204);
  });
