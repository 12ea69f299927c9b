import { REFERENCE, type Declared } from "./organization";

/** What stands behind each resource of a program. */
export type Backing = "ours" | "floor" | "bare floor";

const PRELUDES: Record<Backing, string> = {
  ours: `
    const azuredevops = require("pulumi-direct/azuredevops");
    const declare = (type, name, inputs) => new azuredevops[type](name, inputs);`,
  // What anyone would write. Pulumi serializes the provider into each resource's state.
  floor: `
    const provider = { create: async () => ({ id: "1", outs: { descriptor: "1" } }) };
    class Nothing extends pulumi.dynamic.Resource {}
    const declare = (type, name, inputs) => new Nothing(provider, name, { ...inputs, descriptor: undefined });`,
  // The least that the engine can be given: no closure to serialize, and no input to store.
  "bare floor": `
    const __provider = 'exports.handler = () => ({ create: async () => ({ id: "1", outs: {} }) })';
    const declare = (type, name) => new pulumi.CustomResource("pulumi-nodejs:dynamic:Resource", name, { __provider });`,
};

/** A JavaScript program that declares these resources. */
export function programOf(resources: readonly Declared[], backing: Backing): string {
  const declarations = resources.map(({ type, name, inputs }) => {
    const args = JSON.stringify(inputs).replace(/"(\$\{.*?\})"/g, (_, reference: string) =>
      reference.replace(REFERENCE, 'made["$1"].$2'),
    );
    return `made["${name}"] = declare("${type}", "${name}", ${args});`;
  });
  return ['const pulumi = require("@pulumi/pulumi");', "const made = {};", PRELUDES[backing], ...declarations].join(
    "\n",
  );
}
