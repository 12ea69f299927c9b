// A batch's program, in this process.
import fs from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { parsePath } from "../../providers/core/propertyPath";
import { getOwn, isRecord, mapValues } from "../../providers/core/values";
import { isSecret, makeSecret, unwrapSecrets } from "../../providers/hosts/shared/secretEnvelope";
import { catalogFor } from "../../providers/vendors";
import { nameOf, type Batch, type Declared } from "../../scripts/bridged/batch";
import { sandboxConfig, startSandbox } from "../../testing";

const REFERENCE = /\$\{([\w-]+)(?:\.([^}]+))?\}/g;

/** An export gives each secret as JSON text. */
export function fromExport(value) {
  if (Array.isArray(value)) return value.map(fromExport);
  if (isSecret(value)) return makeSecret(fromExport(JSON.parse(value["plaintext"])));
  return isRecord(value)
    ? Object.fromEntries(Object.entries(value).map(([key, item]) => [key, fromExport(item)]))
    : value;
}

/** Runs `work` beside the program's files, with a sandbox that is empty or holds the batch's objects. */
export async function onSandbox<T>(
  batch: Batch,
  from: "empty" | "recorded",
  work: (resources: Declared[], url: string) => Promise<T>,
) {
  const folder = fs.mkdtempSync(path.join(tmpdir(), "pulumi-direct-bridged-"));
  const sandbox = await startSandbox({ state: from === "recorded" ? batch.copySandbox(folder) : undefined });
  const cwd = process.cwd();
  try {
    const { resources, files = {} } = batch.program(sandbox.url);
    for (const [name, text] of Object.entries(files)) fs.writeFileSync(path.join(folder, name), text);
    process.chdir(folder);
    return await work(resources, sandbox.url);
  } finally {
    process.chdir(cwd);
    await sandbox.close();
    fs.rmSync(folder, { recursive: true });
  }
}

/** Each of the vendor's resources, with its entry in the recorded stack and its provider's settings. */
export function recordedIn(batch: Batch, resources: Declared[], url: string) {
  const stored = batch.stack(url).deployment.resources;
  return resources.flatMap((declared) => {
    const definition = catalogFor(batch.vendor).resources.find(({ bridgedToken }) => bridgedToken === declared.type);
    if (!definition) return [];
    const entry = stored.find((one) => nameOf(one) === declared.name && one.type === declared.type);
    const provider = stored.find(({ urn }) => entry["provider"].startsWith(`${urn}::`));
    const settings = Object.entries(unwrapSecrets(fromExport(provider.inputs))).map(([key, value]) => [
      `${batch.vendor}:${key}`,
      value,
    ]);
    return {
      declared,
      definition,
      entry,
      config: { ...sandboxConfig({ definition }, url), ...Object.fromEntries(settings) },
    };
  });
}

/** Gives a function that fills in the references in declared inputs. */
export function resolver(outputsOf: (name: string) => object | undefined) {
  const resolve = (value) => {
    if (Array.isArray(value)) return value.map(resolve);
    if (typeof value === "string")
      return value.replace(REFERENCE, (whole, name, at) =>
        outputsOf(name) ? (parsePath(at).reduce(getOwn, outputsOf(name)) as string) : whole,
      );
    if (!isRecord(value)) return value;
    if ("fn::secret" in value) return makeSecret(resolve(value["fn::secret"]));
    return "fn::number" in value ? Number(resolve(value["fn::number"])) : mapValues(value, resolve);
  };
  return resolve;
}
