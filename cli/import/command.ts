import path from "node:path";
import { setFlagsFromString } from "node:v8";
import { Argument, Option, type Command } from "commander";
import { withOperation } from "../../operation/context";
import type { Catalog } from "../../providers/core/catalog";
import { connect } from "../../providers/core/connection";
import type { ResourceDefinition } from "../../providers/core/declaration";
import { likelyMeant } from "../../providers/core/fields/validate";
import { beyondImportId } from "../../providers/core/lifecycle/importId";
import { describeFound, walk, type Found, type Skipped } from "../../providers/core/listing/walk";
import { PLUGIN_VENDORS } from "../../providers/hosts/plugin/packages";
import { catalogFor } from "../../providers/vendors";
import { readStack } from "../stackExport";
import { exportedName } from "../../providers/core/vendor";
import { Managed } from "./managed";
import { importFileOf, lineOf, shown, writeFiles } from "./output";
import { writeProgram } from "./program";
import { select } from "./selection";

const PROGRESS_INTERVAL_MS = 2_000;

interface Flags {
  scope?: string[];
  type?: string[];
  except?: string[];
  out?: string;
  json?: string;
  list?: boolean;
  force?: boolean;
}

const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];

/** What is not the result goes to standard error. */
const tell = (line: string): void => console.error(line);

export function addImportCommand(program: Command): void {
  program
    .command("import")
    .description("Turn an account into a program. It only reads, with the settings that the environment gives.")
    .addArgument(new Argument("<vendor>").choices(PLUGIN_VENDORS))
    .option("--scope <id>", "only this project, organization or GVC; may be repeated", collect)
    .option("--type <type>", "only this type, such as Git or platform.Pipeline; may be repeated", collect)
    .option("--except <STACK.json>", "leave out what this exported stack manages; may be repeated", collect)
    .addOption(new Option("--out <dir>", "write a TypeScript program").conflicts(["json", "list"]))
    .addOption(new Option("--json <file>", "write a file for `pulumi import --file`").conflicts("list"))
    .option("--list", "print what exists")
    .option("--force", "overwrite files")
    .action(runImport);
}

async function runImport(vendor: string, flags: Flags): Promise<void> {
  if (!flags.out && !flags.json && !flags.list) throw new Error("give one of --out, --json and --list.");
  // A walk mostly waits, and keeps little of what it reads. Left alone, V8 lets the garbage double the process's size.
  setFlagsFromString("--optimize-for-size");
  const catalog = catalogFor(vendor);
  const types = flags.type?.map((name) => typeNamed(catalog, name));
  const { account } = withOperation({}, () => connect(catalog.vendor.declaration, {}, []));
  const managed = new Managed((flags.except ?? []).flatMap(readStack), vendor, account);

  tell(`Reading ${shown(account)}`);
  for (const other of managed.otherAccounts)
    tell(`--except passes over the resources that were made in ${shown(other)}`);
  let count = 0;
  const progress = setInterval(() => tell(`${count} objects so far`), PROGRESS_INTERVAL_MS);
  const inventory = await walk(catalog, {}, { scopes: flags.scope, types, onFound: () => count++ }).finally(() =>
    clearInterval(progress),
  );
  const [first] = inventory.skipped;
  if (inventory.found.length === 0 && first)
    throw new Error(shown(`nothing could be read. ${first.what}: ${first.reason}`));

  const ofTheTypes = inventory.found.filter(({ definition }) => types?.includes(definition) ?? true);
  const skipped = [...inventory.skipped, ...unlistable(types ?? catalog.resources)];
  const wanted = ofTheTypes.filter((found) => {
    if (found.builtIn || managed.has(found)) return false;
    const reason = managed.shareIn(found);
    if (reason) skipped.push({ what: describeFound(found), reason });
    return !reason;
  });
  // With --except the list is an audit of what people made.
  if (flags.list) for (const found of flags.except ? wanted : ofTheTypes) console.log(lineOf(found));
  else skipped.push(...write(vendor, inventory.found, wanted, flags));

  const builtIn = ofTheTypes.filter((found) => found.builtIn).length;
  tell(
    `Found ${ofTheTypes.length} objects: ${builtIn} built in, ${ofTheTypes.length - builtIn - wanted.length} in a stack, ${wanted.length} others.`,
  );
  tellOfSkipped(skipped);
  if (skipped.some(({ isFailure }) => isFailure)) process.exitCode = 1;
}

function write(vendor: string, all: Found[], wanted: Found[], { out, json, force }: Flags): Skipped[] {
  const { adopted, skipped } = select(wanted);
  if (json) {
    const reachable = [...adopted.keys()].filter((found) => {
      const field = beyondImportId(found.definition, found.outputs);
      if (field)
        skipped.push({ what: describeFound(found), reason: `An import id cannot hold its ${field}. Use --out.` });
      return !field;
    });
    writeFiles(new Map([[json, importFileOf(vendor, reachable)]]), force);
    tell(`Wrote ${reachable.length} resources to ${json}.`);
    return skipped;
  }
  const { files, secretKeys } = writeProgram(vendor, all, adopted);
  writeFiles(new Map([...files].map(([file, text]) => [path.join(out as string, file), text])), force);
  tell(`Wrote ${adopted.size} resources to ${path.join(out as string, "index.ts")} and what it imports.`);
  if (secretKeys.length > 0) {
    tell(
      "The program holds no secret, and leaves the server's alone. To manage one, run `pulumi config set --secret KEY`:",
    );
    for (const key of secretKeys) tell(`  ${key}`);
  }
  return skipped;
}

function typeNamed({ resources, vendor }: Catalog, name: string): ResourceDefinition {
  const definition = resources.find((one) =>
    [one.declaration.type, exportedName(one.declaration.type), one.type, one.bridgedToken].includes(name),
  );
  if (!definition) {
    const near = likelyMeant(
      name,
      resources.map(({ declaration }) => declaration.type),
    );
    throw new Error(`${vendor.declaration.name} has no type ${name}${near ? `; did you mean ${near}?` : "."}`);
  }
  const { listing } = definition.declaration;
  if (listing && "comesOutAs" in listing)
    throw new Error(`the objects of ${name} come out as ${listing.comesOutAs}. Ask for that type.`);
  return definition;
}

const unlistable = (types: readonly ResourceDefinition[]): Skipped[] =>
  types.flatMap(({ declaration: { type, listing } }) =>
    listing && "impossible" in listing ? { what: `every ${type}`, reason: listing.impossible } : [],
  );

function tellOfSkipped(skipped: readonly Skipped[]): void {
  if (skipped.length > 0) tell("Left out:");
  const byReason = new Map<string, string[]>();
  for (const { what, reason } of skipped)
    (byReason.get(reason) ?? (byReason.set(reason, []).get(reason) as string[])).push(what);
  for (const [reason, whats] of byReason) tell([`  ${shown(reason)}`, ...whats.map(shown)].join("\n    "));
}
