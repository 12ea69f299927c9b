// The examples, as a user with a row's module kind and tsconfig would write them.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import type { Row } from "./matrix";

export const EXAMPLES = path.resolve(__dirname, "../../examples");

const REPORT_MODULE_KIND = `
declare const __dirname: unknown;
export const moduleKind = typeof __dirname === "undefined" ? "module" : "commonjs";
`;

// The sandbox has no OpenStack, so that one is only loaded.
const ALL_VENDORS = `
import { networking } from "pulumi-direct/openstack";
export * from "./threeVendors";
export * from "./awsCluster";
export const openstackClass = typeof networking.Network;
`;

// For the type check alone. A wrong argument must be an error, or the types may have decayed to `any`.
const OTHER_ENTRY_POINTS = `
import { diff, string } from "pulumi-direct";
import { Project } from "pulumi-direct/azuredevops";
import { providerFor } from "pulumi-direct/runtime";
import { TestStack, startSandbox } from "pulumi-direct/testing";

export const replaces: string[] = diff({ zone: string() }, { zone: "a" }, { zone: "b" }).replaces;
export const stack = new TestStack({});
// @ts-expect-error
new Project("shop", { description: 1 });
// @ts-expect-error
providerFor(1);
// @ts-expect-error
startSandbox({ port: "any" });
`;

const example = (file: string): string => readFileSync(path.join(EXAMPLES, file), "utf8");

export function writeVendorsProgram(folder: string, row: Row): void {
  writeProgram(folder, row, {
    "index.ts": ALL_VENDORS + REPORT_MODULE_KIND,
    "threeVendors.ts": example("three-vendors/index.ts"),
    "awsCluster.ts": example("aws-cluster/index.ts"),
    ...(row.typescript && { "otherEntryPoints.ts": OTHER_ENTRY_POINTS }),
  });
}

export function writeOwnApiProgram(folder: string, row: Row): void {
  writeProgram(folder, row, {
    "index.ts": example("own-api/index.ts") + REPORT_MODULE_KIND,
    "monitor.ts": example("own-api/monitor.ts"),
  });
}

function writeProgram(folder: string, row: Row, sources: Record<string, string>): void {
  const write = (file: string, text: string): void => writeFileSync(path.join(folder, file), text);
  mkdirSync(folder, { recursive: true });
  write("Pulumi.yaml", `name: ${path.basename(folder)}\nruntime: nodejs\n`);
  write("tsconfig.json", JSON.stringify({ compilerOptions: compilerOptions(row) }));
  for (const [file, text] of Object.entries(sources)) write(file, row.module === "module" ? asEsModule(text) : text);
}

const asEsModule = (text: string): string =>
  text.replaceAll(/(from "\.\/\w+)"/g, '$1.js"').replaceAll("__filename", "import.meta.url");

/** With no `skipLibCheck`, so that the package's declarations are checked too. */
function compilerOptions({ module, resolution, typescript }: Row): object {
  return {
    strict: true,
    target: "ES2020",
    module: resolution === "nodenext" ? "nodenext" : { commonjs: "commonjs", module: "ES2020" }[module],
    moduleResolution: resolution,
    ...(typescript && { types: ["node"] }),
  };
}
