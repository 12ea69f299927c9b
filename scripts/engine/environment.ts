import { mkdirSync } from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";

/** An environment in which Pulumi keeps everything in `scratch`, and needs no account and no network. */
export function throwawayEnvironment(engineFolder: string, scratch: string): NodeJS.ProcessEnv {
  const backend = path.join(scratch, "backend");
  mkdirSync(backend, { recursive: true });
  return {
    ...process.env,
    PATH: [engineFolder, process.env.PATH].join(path.delimiter),
    PULUMI_HOME: path.join(scratch, "home"),
    PULUMI_BACKEND_URL: pathToFileURL(backend).href,
    PULUMI_CONFIG_PASSPHRASE: "throwaway",
    PULUMI_SKIP_UPDATE_CHECK: "true",
    PULUMI_DISABLE_AUTOMATIC_PLUGIN_ACQUISITION: "true",
    PULUMI_IGNORE_AMBIENT_PLUGINS: undefined,
    PULUMI_STACK: undefined,
  };
}
