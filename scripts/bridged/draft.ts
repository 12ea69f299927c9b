// A batch's program, from lifecycle cases.
import { canonical, type Values } from "../../providers/core/values";
import type { LifecycleData, Need } from "../../testing/lifecycle/case";
import { sandboxConfig } from "../../testing";
import { definitionOf, type Outputs, type ResourceType } from "../../testing/stack";
import { casesIn } from "../cases";
import type { Declared } from "./batch";

/** Reads as `${path}` in text and in JSON, and so does each of its members. */
function reference(path: string, known: Values = {}): Outputs {
  const text = (): string => `\${${path}}`;
  return new Proxy(known as Outputs, {
    get(_, key): unknown {
      if (key === "toJSON" || key === "toString" || key === Symbol.toPrimitive) return text;
      if (typeof key === "symbol" || key === "then") return undefined;
      return known[key] ?? reference(`${path}.${key}`);
    },
  });
}

const plain = (values: object): Values => JSON.parse(JSON.stringify(values)) as Values;

/** A change in place, for a resource with no description to change. */
function editOf(example: Values, { changes = {}, replaces }: LifecycleData): Values | undefined {
  if (typeof example.description === "string") return undefined;
  const edits = Object.entries({ name: `${String(example.name)}2`, ...changes }).filter(
    ([name, value]) => name in example && typeof value !== "function" && !replaces.includes(name),
  );
  return edits[0] && plain(Object.fromEntries([edits[0]]));
}

/** Every example of the cases whose names match, after what it needs. */
export async function draftProgram(vendor: string, wanted: RegExp): Promise<Declared[]> {
  const resources: Declared[] = [];
  const declare = (type: ResourceType, prefix: string, inputs: Values, after: string[], edit?: Values): string => {
    const { bridgedToken = "" } = definitionOf(type);
    const same = resources.find((one) => one.type === bridgedToken && canonical(one.inputs) === canonical(inputs));
    if (same) return same.name;
    const name = `${prefix}${bridgedToken.split(":").at(-1)}-${resources.length}`;
    resources.push({
      type: bridgedToken,
      name,
      inputs,
      edit,
      options: { dependsOn: after.map((one) => `\${${one}}`) },
    });
    return name;
  };

  for (const { test } of casesIn(vendor).filter(({ name }) => wanted.test(name))) {
    const needed: string[] = [];
    const need: Need = async (type, args) => {
      const name = declare(type, "need-", plain(args), needed);
      needed.push(name);
      return reference(name, { ...args });
    };
    const config = sandboxConfig(test.resource, "http://127.0.0.1:PORT");
    const data = typeof test.data === "function" ? await test.data(need, config) : test.data;
    for (const example of data.examples.map(plain)) declare(test.resource, "", example, needed, editOf(example, data));
  }
  return resources;
}
