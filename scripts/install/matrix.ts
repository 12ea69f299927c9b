export interface Row {
  from: "tarball" | "git";
  /** Plain `npm` is the one that comes with the row's Node. */
  manager: "npm" | `npm@${string}` | `pnpm@${string}`;
  module: "commonjs" | "module";
  resolution: "node" | "nodenext";
  node: string;
  sdk: string;
  /** With none, Pulumi falls back on the TypeScript 3.8 that it carries. */
  typescript?: string;
  /** Also runs `examples/own-api`, whose provider jiti loads. */
  ownApi?: true;
  quick?: true;
}

const OLDEST = { node: "20.19.3", sdk: "3.216.0" };
const LAST_FOR_NODE_20 = { node: "20.19.3", sdk: "3.248.0" };
const NEWEST = { node: "24.16.0", sdk: "latest" };
const [NPM_12, PNPM_10, PNPM_12] = ["npm@12.2.3", "pnpm@10.34.10", "pnpm@12.30.1"] as const;
const [KITS_OLDEST_TS, TS_5, TS_6] = ["5.4.3", "5.9.3", "6.0.3"];

/**
 * Any two of source, npm or pnpm, module kind, resolution and SDK meet in every combination, which a test holds to.
 * Each package manager has its own gate on git dependencies, and so a git row. The kit meets both module kinds under
 * both managers, and every SDK. A project without TypeScript is CommonJS, as Pulumi's fallback knows nothing else.
 */
// prettier-ignore
export const ROWS: Row[] = [
  { from: "tarball", manager: "npm",   module: "commonjs", resolution: "node",     ...OLDEST, quick: true },
  { from: "tarball", manager: "npm",   module: "module",   resolution: "nodenext", ...OLDEST,           typescript: TS_5, ownApi: true },
  { from: "git",     manager: PNPM_10, module: "commonjs", resolution: "nodenext", ...OLDEST,           typescript: TS_5 },
  { from: "tarball", manager: PNPM_10, module: "commonjs", resolution: "node",     ...LAST_FOR_NODE_20, typescript: KITS_OLDEST_TS, ownApi: true, quick: true },
  { from: "git",     manager: "npm",   module: "module",   resolution: "nodenext", ...LAST_FOR_NODE_20, typescript: TS_5 },
  { from: "tarball", manager: PNPM_12, module: "module",   resolution: "nodenext", ...NEWEST,           typescript: TS_6, ownApi: true },
  { from: "tarball", manager: PNPM_10, module: "commonjs", resolution: "node",     ...NEWEST },
  { from: "git",     manager: NPM_12,  module: "commonjs", resolution: "nodenext", ...NEWEST,           typescript: TS_6, ownApi: true },
  { from: "git",     manager: PNPM_12, module: "module",   resolution: "node",     ...NEWEST,           typescript: TS_5 },
];

export const managerOf = ({ manager }: Row): "npm" | "pnpm" => (manager.startsWith("pnpm") ? "pnpm" : "npm");
