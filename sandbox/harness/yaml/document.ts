import { parse as parseYaml, stringify } from "yaml";
import { z } from "zod";
import { expectSame, invalid } from "../core/errors";
import { identifier, tags, text } from "../core/fields";
import { parse } from "../core/request";
import type { Scope } from "../core/scope";

/** Scalars stay text, as Harness reads a tag of `1.10` into a string. */
export function readTree(yaml: string): unknown {
  try {
    const tree: unknown = parseYaml(yaml, { schema: "failsafe", customTags: ["null"], merge: true, logLevel: "error" });
    // An alias may refer to its own parent, which no walk would finish.
    JSON.stringify(tree);
    return tree;
  } catch (error) {
    throw invalid(`the YAML cannot be read: ${(error as Error).message}`);
  }
}

const mapping = z.looseObject({});

/** What is under a document's one key. */
export function readSection<T>(yaml: string, root: string, schema: z.ZodType<T>): T {
  return parse(schema, parse(mapping, readTree(yaml))[root], [root]);
}

/** The keys that an entity's YAML starts with. The sandbox checks little of what follows them. */
export const heading = z.looseObject({
  identifier,
  name: text,
  orgIdentifier: text,
  projectIdentifier: text,
  description: text,
  tags,
});

export type Heading = z.output<typeof heading>;

/** Refuses YAML that names another scope than the request does. `strictly`, it may not leave the scope out either. */
export function expectScope(what: string, scope: Scope, inYaml: Heading, strictly = false): void {
  const levels = [
    ["Organization", scope.org, inYaml.orgIdentifier],
    ["Project", scope.project, inYaml.projectIdentifier],
  ] as const;
  for (const [level, expected, actual] of levels) {
    if (strictly && expected && !actual) throw invalid(`${what} ${level} identifier in YAML is required`);
    expectSame(`${what} ${level} identifier in YAML`, expected, actual);
  }
}

/** YAML as Harness writes it: every text in double quotes, no comments or anchors, and no nulls. */
export function generateYaml(tree: unknown): string {
  const withoutNulls: unknown = JSON.parse(JSON.stringify(tree, (_, value: unknown) => value ?? undefined));
  return stringify(withoutNulls, { defaultStringType: "QUOTE_DOUBLE", defaultKeyType: "PLAIN", lineWidth: 0 });
}
