import path from "node:path";
import ts from "typescript";
import type { Example } from "./examples";

const ROOT = path.resolve(__dirname, "../..");

/** As in the tsconfig.json that `pulumi new` writes. */
const OPTIONS: ts.CompilerOptions = {
  strict: true,
  target: ts.ScriptTarget.ES2020,
  module: ts.ModuleKind.CommonJS,
  moduleResolution: ts.ModuleResolutionKind.Node10,
  noImplicitReturns: true,
};

/** The first error of each example that has one. `packages` says where each imported package's index is. */
export function compileErrors(examples: Example[], packages: Record<string, string>): Map<Example, string> {
  const places = { ...packages, "@pulumi/pulumi": path.dirname(require.resolve("@pulumi/pulumi")) };
  const options: ts.CompilerOptions = {
    ...OPTIONS,
    types: ["node"],
    typeRoots: [path.join(ROOT, "node_modules/@types")],
    paths: Object.fromEntries(Object.entries(places).map(([name, place]) => [name, [place]])),
  };
  const files = new Map(examples.map((example, index) => [`/example${index}.ts`, example]));
  const host = ts.createCompilerHost(options);
  host.readFile = (file) => files.get(file)?.code ?? ts.sys.readFile(file);
  const program = ts.createProgram([...files.keys()], options, host);

  const errors = new Map<Example, string>();
  for (const [file, example] of files) {
    const source = program.getSourceFile(file);
    const [first] = [...program.getSyntacticDiagnostics(source), ...program.getSemanticDiagnostics(source)];
    if (first) errors.set(example, ts.flattenDiagnosticMessageText(first.messageText, "\n"));
  }
  return errors;
}

export const toJavaScript = ({ code }: Example): string => ts.transpile(code, OPTIONS);
