import { existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { setImmediate as nextTurn } from "node:timers/promises";
import { z } from "zod";
import { parseJson } from "./json";
import { Store } from "./store";

const FORMAT = 1;

const header = z.object({ sandboxState: z.number() });
const content = z.object({ tables: z.record(z.string(), z.array(z.tuple([z.string(), z.unknown()]))) });

/** Opens a state file; a missing or empty one is an empty sandbox. */
export function loadState(file: string): Store {
  const text = existsSync(file) ? new TextDecoder().decode(readFileSync(file)) : "";
  if (text.trim() === "") return new Store();
  const unreadable = new Error(`${file} is not a sandbox state file. It was left as it is; name another file.`);
  const json = parseJson(text);
  const format = header.safeParse(json).data?.sandboxState;
  if (format === undefined) throw unreadable;
  if (format > FORMAT) {
    throw new Error(
      `${file} has state format ${format}, and this release reads up to ${FORMAT}. Upgrade pulumi-direct.`,
    );
  }
  const tables = content.safeParse(json).data?.tables;
  if (!tables) throw unreadable;
  return Store.fromJSON(tables);
}

/** Writes beside the file and renames, so that a kill never leaves half of one. */
export function saveState(file: string, store: Store): void {
  const draft = `${file}.${process.pid}.tmp`;
  writeFileSync(draft, JSON.stringify({ sandboxState: FORMAT, tables: store }) + "\n", { mode: 0o600 });
  renameSync(draft, file);
}

/** A save that the writes which arrive together share, since each save writes the whole state. */
export function batchedSaver(file: string, store: Store): () => Promise<void> {
  let due: Promise<void> | undefined;
  return () =>
    (due ??= nextTurn().then(() => {
      due = undefined;
      saveState(file, store);
    }));
}
