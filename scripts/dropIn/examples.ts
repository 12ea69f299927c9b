import { readFileSync, readdirSync } from "node:fs";
import path from "node:path";
import ts from "typescript";

/** A bridged package's Node SDK: its `sdk/nodejs` sources, or the installed package. */
export interface BridgedPackage {
  folder: string;
  /** Such as `@pulumi/azuredevops`. */
  name: string;
  vendor: string;
}

export interface Example {
  /** The module whose documentation holds it and its place there, such as `git.2`. */
  name: string;
  code: string;
}

export function bridgedPackageIn(folder: string): BridgedPackage {
  const { name } = JSON.parse(readFileSync(path.join(folder, "package.json"), "utf8")) as { name: string };
  return { folder: path.resolve(folder), name, vendor: path.posix.basename(name) };
}

/** The examples that import only Pulumi and this package. */
export function examplesOf(bridged: BridgedPackage): Example[] {
  const files = readdirSync(bridged.folder).filter((file) => file.endsWith(".ts"));
  return files
    .sort()
    .flatMap((file) => {
      const blocks = codeBlocksIn(readFileSync(path.join(bridged.folder, file), "utf8"));
      return blocks.map((code, index) => ({ name: `${file.split(".")[0]}.${index + 1}`, code }));
    })
    .filter(({ code }) => importsOf(code).every((name) => name === "@pulumi/pulumi" || name === bridged.name));
}

/** The one change that a user makes. */
export const switched = ({ name, code }: Example, bridged: BridgedPackage): Example => ({
  name,
  code: code.replace(`from "${bridged.name}"`, `from "pulumi-direct/${bridged.vendor}"`),
});

function codeBlocksIn(source: string): string[] {
  // `getXOutput` has the comment of `getX` again, which counts once.
  const comments = [...new Set(source.match(/\/\*\*.*?\*\//gs))].join("\n");
  // Pulumi's generator escapes whatever would end a comment.
  const prose = comments.replace(/^ *\* ?/gm, "").replaceAll("*&#47;", "*/");
  return [...prose.matchAll(/^```typescript\r?\n(.*?)^```/gms)].map(([, code]) => code as string);
}

const importsOf = (code: string): string[] => ts.preProcessFile(code).importedFiles.map(({ fileName }) => fileName);
