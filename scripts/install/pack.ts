import { cpSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import manifest from "../../package.json";
import { Shell } from "./shell";

const ROOT = path.resolve(__dirname, "../..");

export interface Packed {
  tarball: string;
  /** In bytes. */
  size: number;
  unpackedSize: number;
  files: { path: string; mode: number }[];
}

/**
 * Packs the last build into `folder`. It packs a copy that has no `prepare`, because npm 10 runs that script despite
 * `--ignore-scripts`, and the build would remove dist/ from under whatever else is running.
 */
export function pack(folder: string): Packed {
  const copy = mkdtempSync(path.join(folder, "package-"));
  try {
    for (const entry of [...manifest.files, "README.md", "LICENSE"])
      cpSync(path.join(ROOT, entry), path.join(copy, entry), { recursive: true });
    const { prepare, ...scripts } = manifest.scripts;
    writeFileSync(path.join(copy, "package.json"), JSON.stringify({ ...manifest, scripts }));
    const report = new Shell(copy).run("npm", "pack", "--json", "--pack-destination", folder);
    // A list before npm 12, and then an object by package name.
    const [packed] = Object.values(JSON.parse(report) as object) as [Packed & { filename: string }];
    return { ...packed, tarball: path.join(folder, packed.filename) };
  } finally {
    rmSync(copy, { recursive: true, force: true });
  }
}
