// Writes docs/reference/ from the declarations. With --check it fails when that is stale, and writes nothing.
import { existsSync, mkdirSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { parseArgs } from "node:util";
import type { ResourceDefinition } from "../providers/core/declaration";
import type { Field } from "../providers/core/fields/field";
import { importForms } from "../providers/core/lifecycle/importId";
import { exportedName } from "../providers/core/vendor";
import { VENDORS } from "../providers/vendors";
import { describeVendor, notesOn, type Member, type Property, type VendorApi } from "./build/describe";
import { ROOT, sourceProgram } from "./build/program";
import { LABELS, evidenceFor, functionEvidenceFor } from "./evidence";

const FOLDER = path.join(ROOT, "docs/reference");
const GENERATED = "Generated from the declarations by `npm run docs`.";

const typeName = (field: Field): string =>
  "item" in field ? `${kindOf(field)} of ${typeName(field.item)}` : field.kind;
const kindOf = (field: Field): string => (field.kind === "list" && !field.ordered ? "set" : field.kind);
const typeOf = ({ module, name }: Member<unknown>): string => [module, name].filter(Boolean).join(".");
const titleOf = (member: Member<unknown>): string => exportedName(typeOf(member));

function rows(properties: Property[], prefix = ""): string[] {
  return properties.flatMap(({ name, description, field, block }) => {
    const role = field.readOnly ? ", output" : field.presence === "required" ? ", required" : "";
    const repeat = block?.sameAs ? [`Its fields are those of \`${block.sameAs.path}\`.`] : [];
    const text = [description, ...notesOn(field), ...repeat].join(" ").replace(/\s+/g, " ").replaceAll("|", "\\|");
    const row = `| \`${prefix}${name}\` | ${typeName(field)}${role} | ${text} |`;
    return [row, ...rows(block && !block.sameAs ? block.properties : [], `${prefix}${name}.`)];
  });
}

const table = (head: string[], lines: string[]): string =>
  [`| ${head.join(" | ")} |`, `|${" --- |".repeat(head.length)}`, ...lines].join("\n");
const fieldTable = (properties: Property[]): string => table(["Field", "Type", "Notes"], rows(properties));
const page = (...parts: string[]): string => parts.filter(Boolean).join("\n\n") + "\n";

interface Entry {
  member: Member<unknown>;
  evidence: string;
  importing?: string;
  loss?: string;
}

const section = ({ member, evidence, importing, loss }: Entry): string[] => [
  `## ${titleOf(member)}`,
  member.description,
  [loss, importing, `Evidence: ${evidence}.`].filter(Boolean).join(" "),
  fieldTable([...member.inputs, ...member.outputs]),
];

function lossOf({ declaration: { holds, contents } }: ResourceDefinition): string {
  const replacing =
    typeof holds === "string" ? `A replacement would lose ${holds}, and` : "While it holds data, a replacement";
  const refused = "is [refused](../../safety.md).";
  return [holds && `${replacing} ${refused}`, contents && `A delete over other objects ${refused}`]
    .filter(Boolean)
    .join(" ");
}

function unlisted({ declaration: { listing } }: ResourceDefinition): string | undefined {
  if (!listing || "run" in listing) return undefined;
  const how = "comesOutAs" in listing ? `Its objects come out as \`${listing.comesOutAs}\`.` : listing.impossible;
  return `[The importer](../../importing.md) does not list it. ${how}`;
}

function contents(fileOf: (entry: Entry) => string, entries: Entry[]): string {
  const row = (entry: Entry): string => {
    const title = titleOf(entry.member);
    return `| [${title}](${fileOf(entry)}#${title.replace(".", "").toLowerCase()}) | ${entry.evidence} |`;
  };
  return table(["Name", "[Evidence](README.md#evidence)"], entries.map(row));
}

/** These have a page of their own, as GitHub shows none of over 512 KB. */
const LARGE_MODULES = ["chaos", "autostopping"];

/** A vendor's pages by their paths. */
function pagesOf({ name, settings, resources, lookups }: VendorApi): Record<string, string> {
  const resourceEntries = resources.map((member) => {
    const forms = importForms(member.definition).map((form) => `\`${form}\``);
    const importing = forms.length > 0 ? `Import id: ${forms.join(" or ")}.` : "Cannot be imported.";
    return {
      member,
      importing: [importing, unlisted(member.definition)].filter(Boolean).join(" "),
      loss: lossOf(member.definition),
      evidence: evidenceFor(name, typeOf(member)),
    };
  });
  const functionEntries = lookups.map((member) => ({ member, evidence: functionEvidenceFor(name, typeOf(member)) }));
  const subjectOf = ({ member: { module = "" } }: Entry): string =>
    LARGE_MODULES.includes(module) ? module : "resources";
  const functionsFile = `${name}/functions.md`;
  const title = `# \`pulumi-direct/${name}\``;
  const lead = `${GENERATED} See [the index](../${name}.md).`;
  return {
    [`${name}.md`]: page(
      title,
      `${GENERATED} See also [the notes on this vendor](../${name}.md).`,
      "## Provider",
      fieldTable(settings),
      "## Resources",
      contents((entry) => `${name}/${subjectOf(entry)}.md`, resourceEntries),
      "## Functions",
      contents(() => functionsFile, functionEntries),
    ),
    ...Object.fromEntries(
      [...new Set(resourceEntries.map(subjectOf))].map((subject) => {
        const entries = resourceEntries.filter((entry) => subjectOf(entry) === subject);
        return [`${name}/${subject}.md`, page(`${title}: ${subject}`, lead, ...entries.flatMap(section))];
      }),
    ),
    [functionsFile]: page(`${title}: functions`, lead, ...functionEntries.flatMap(section)),
  };
}

function index(apis: VendorApi[]): string {
  const vendorRow = ({ name, resources, lookups }: VendorApi): string =>
    `| [\`pulumi-direct/${name}\`](${name}.md) | ${resources.length} | ${lookups.length} |`;
  return page(
    "# Reference",
    `${GENERATED} Each resource has its fields, which of them replace it, its import id and its evidence.`,
    table(["Import", "Resources", "Functions"], apis.map(vendorRow)),
    "## Evidence",
    "A label names the strongest check passed. None means that a live account or a production cloud was used.",
    table(
      ["Label", "Meaning"],
      Object.entries(LABELS).map(([label, meaning]) => `| ${label} | ${meaning} |`),
    ),
  );
}

function staleAmong(pages: Record<string, string>): string[] {
  const present = existsSync(FOLDER) ? readdirSync(FOLDER, { recursive: true, encoding: "utf8" }) : [];
  const files = present.filter((file) => file.endsWith(".md")).map((file) => file.replaceAll(path.sep, "/"));
  return [...new Set([...Object.keys(pages), ...files])].filter(
    (file) => !files.includes(file) || readFileSync(path.join(FOLDER, file), "utf8") !== pages[file],
  );
}

const { values } = parseArgs({ options: { check: { type: "boolean" } } });
const program = sourceProgram();
const apis = VENDORS.map((vendor) => describeVendor(program, vendor));
const pages = Object.assign({ "README.md": index(apis) }, ...apis.map(pagesOf)) as Record<string, string>;
if (values.check) {
  for (const file of staleAmong(pages)) {
    console.error(`docs/reference/${file} is stale: run npm run docs`);
    process.exitCode = 1;
  }
} else {
  rmSync(FOLDER, { recursive: true, force: true });
  for (const [file, text] of Object.entries(pages)) {
    mkdirSync(path.dirname(path.join(FOLDER, file)), { recursive: true });
    writeFileSync(path.join(FOLDER, file), text);
  }
}
