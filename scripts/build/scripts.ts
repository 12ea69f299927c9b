import path from "node:path";
import { build, type BuildOptions, type Plugin } from "esbuild";
import { VENDORS } from "../../providers/vendors";
import { ROOT } from "./program";

const VENDOR_FOLDER = new RegExp(`^(providers|clients)/(${VENDORS.join("|")})(/|$)`);

const fromRoot = (file: string): string => path.relative(ROOT, file).split(path.sep).join("/");

/**
 * Writes the JavaScript. A vendor's hundreds of files become one, since the program and the provider each load them on
 * every run. The rest stays file by file, so that all vendors share one core.
 */
export async function emitScripts(sources: readonly string[], outdir: string): Promise<void> {
  const options: BuildOptions = { outbase: ROOT, outdir, format: "cjs", platform: "node", target: "node20.19" };
  await Promise.all([
    build({ ...options, entryPoints: sources.filter((file) => !VENDOR_FOLDER.test(fromRoot(file))) }),
    build({
      ...options,
      entryPoints: VENDORS.map((vendor) => path.join(ROOT, "providers", vendor, "index.ts")),
      absWorkingDir: ROOT,
      bundle: true,
      packages: "external",
      plugins: [leaveTheCoreOut],
    }),
  ]);
}

const leaveTheCoreOut: Plugin = {
  name: "leave the core out",
  setup: (bundler) =>
    bundler.onResolve({ filter: /^\./ }, ({ path: specifier, resolveDir }) => {
      const target = fromRoot(path.resolve(resolveDir, specifier));
      return VENDOR_FOLDER.test(target) ? undefined : { path: `../../${target}`, external: true };
    }),
};
