import path from "node:path";
import ts from "typescript";

export const ROOT = path.resolve(__dirname, "../..");

/** The package's source, without the scripts and benchmarks. */
export function sourceProgram(overrides: ts.CompilerOptions = {}): ts.Program {
  const { config } = ts.readConfigFile(path.join(ROOT, "tsconfig.json"), ts.sys.readFile) as { config: object };
  const { fileNames, options } = ts.parseJsonConfigFileContent(
    { ...config, exclude: ["scripts", "bench"] },
    ts.sys,
    ROOT,
  );
  return ts.createProgram(fileNames, { ...options, ...overrides });
}

/** Writes the types of these source files and of all that those refer to. The rest of the source is private. */
export function emitTypes(program: ts.Program, entries: readonly string[]): void {
  const files = new Set(entries.map((entry) => path.join(ROOT, entry)));
  for (const file of files) {
    const write: ts.WriteFileCallback = (target, text) => {
      ts.sys.writeFile(target, text);
      for (const { fileName } of ts.preProcessFile(text).importedFiles) {
        const { resolvedModule } = ts.resolveModuleName(fileName, file, program.getCompilerOptions(), ts.sys);
        if (fileName.startsWith(".") && resolvedModule) files.add(path.resolve(resolvedModule.resolvedFileName));
      }
    };
    const { emitSkipped } = program.emit(program.getSourceFile(file), write, undefined, true);
    if (emitSkipped) throw new Error(`the types of ${file} cannot be written. \`npm run typecheck\` says why.`);
  }
}
