import { writeFile } from "node:fs/promises";
import path from "node:path";
import { withTemporaryFolder, type CplnClient } from "../../../clients/cpln";
import { withoutByteOrderMark } from "../../core";
import type { Chart } from "./chart";

type Flags = Record<string, string | number | boolean | string[] | undefined>;

/** Runs `cpln helm <verb>` on a chart, and gives what it printed. */
export function runHelm(
  client: CplnClient,
  verb: "install" | "upgrade" | "template",
  chart: Chart,
  more: Flags = {},
): Promise<string> {
  return withTemporaryFolder(async (folder) => {
    const files: string[] = [];
    for (const document of chart.values?.filter(Boolean) ?? []) {
      const file = path.join(folder, `values-${files.length}.yaml`);
      await writeFile(file, withoutByteOrderMark(document), { mode: 0o600 });
      files.push(file);
    }
    const flags = toArguments({ ...flagsOf(chart), values: files, ...more });
    return client.cli(["helm", verb, chart.name, chart.chart, ...flags], { readsOnly: verb === "template" });
  });
}

/** A value is joined to its flag, so that one which starts with a hyphen stays a value. */
export function toArguments(flags: Flags): string[] {
  return Object.entries(flags).flatMap(([flag, given]) =>
    [given].flat().flatMap((value) => {
      if (value === undefined || value === false || value === "") return [];
      return value === true ? `--${flag}` : `--${flag}=${value}`;
    }),
  );
}

function flagsOf(chart: Chart): Flags {
  const pairs = (entries: Record<string, string> = {}): string[] =>
    Object.entries(entries).map(([key, value]) => `${key}=${value}`);
  return {
    gvc: chart.gvc,
    repo: chart.repository,
    version: chart.version,
    set: pairs(chart.set),
    "set-string": pairs(chart.setString),
    "set-file": pairs(chart.setFile),
    description: chart.description,
    verify: chart.verify,
    "dependency-update": chart.dependencyUpdate,
    username: chart.repositoryUsername,
    password: chart.repositoryPassword,
    "ca-file": chart.repositoryCaFile,
    "cert-file": chart.repositoryCertFile,
    "key-file": chart.repositoryKeyFile,
    "insecure-skip-tls-verify": chart.insecureSkipTlsVerify,
    "render-subchart-notes": chart.renderSubchartNotes,
    "post-renderer": chart.postrender?.binaryPath,
    "post-renderer-args": chart.postrender?.args,
  };
}
