import { readdirSync, readFileSync } from "node:fs";
import { z } from "zod";
import { BUILT_IN_TYPES } from "./builtInTypes";
import path from "node:path";

const pointers = z.array(z.string()).default([]);

const schemaDocument = z.looseObject({
  typeName: z.string(),
  properties: z.record(z.string(), z.unknown()),
  primaryIdentifier: z.array(z.string()).min(1),
  createOnlyProperties: pointers,
  conditionalCreateOnlyProperties: pointers,
  readOnlyProperties: pointers,
  writeOnlyProperties: pointers,
  handlers: z.record(z.string(), z.unknown()).optional(),
});

export type SchemaDocument = z.infer<typeof schemaDocument>;

export interface Schema {
  document: SchemaDocument;
  /** As it was written, for `DescribeType`. */
  text: string;
}

/** The sandbox's own resource type schemas, and then those of a folder. */
export function loadSchemas(folder: string | undefined): Schema[] {
  const own = BUILT_IN_TYPES.map((schema) => schemaOf(JSON.stringify(schema), "a built-in schema"));
  if (folder === undefined) return own;
  const names = readdirSync(folder).filter((name) => /\.json$/i.test(name));
  if (names.length === 0) throw new Error(`${folder} holds no .json file, and so no resource type schema.`);
  const files = names.sort().map((name) => path.join(folder, name));
  return [...own, ...files.map((file) => schemaOf(new TextDecoder().decode(readFileSync(file)), file))];
}

function schemaOf(text: string, source: string): Schema {
  try {
    return { document: schemaDocument.parse(JSON.parse(text)), text };
  } catch (error) {
    const [issue] = error instanceof z.ZodError ? error.issues : [];
    const reason = issue ? `${issue.path.join(".")}: ${issue.message}` : (error as Error).message;
    throw new Error(`${source} is not a resource type schema: ${reason}`);
  }
}
