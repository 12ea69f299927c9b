// What a user does to install the package, with each package manager.
import { writeFileSync } from "node:fs";
import path from "node:path";
import { stringify } from "yaml";
import { managerOf, type Row } from "./matrix";
import type { Shell } from "./shell";

/** `source` is the tarball's path or the git URL. */
export function installDependencies(shell: Shell, row: Row, source: string): void {
  const manifest = { name: "trial", private: true, type: row.module };
  writeFileSync(path.join(shell.cwd, "package.json"), JSON.stringify(manifest));
  const packages = [
    source,
    `@pulumi/pulumi@${row.sdk}`,
    ...(row.typescript ? [`typescript@${row.typescript}`, `@types/node@${parseInt(row.node)}`] : []),
    // The ts-node that Pulumi carries cannot load ES modules.
    ...(row.module === "module" ? ["ts-node@10"] : []),
  ];
  if (managerOf(row) === "pnpm") {
    // From pnpm 11, a build script that is neither allowed nor denied fails the install. The SDK brings protobufjs's.
    const allowBuilds = { protobufjs: false, ...(row.from === "git" && { [`pulumi-direct@${source}`]: true }) };
    writeFileSync(path.join(shell.cwd, "pnpm-workspace.yaml"), stringify({ allowBuilds }));
  } else if (row.from === "git" && row.manager !== "npm") {
    // From npm 12, git dependencies are refused unless allowed.
    writeFileSync(path.join(shell.cwd, ".npmrc"), "allow-git=root\n");
  }
  shell.run(managerOf(row), "add", ...packages);
}
