import { CliError, findRelease, hasRelease, type CplnClient } from "../../../clients/cpln";
import { boolean, integer, map, mapValues, string, type Fields, type ValuesOf } from "../../core";
import { cpln } from "../vendor";
import { chartInputs } from "./chart";
import { runHelm, toArguments } from "./command";
import { documentsOf } from "./manifest";
import { releaseName } from "./releaseName";

/** A release does not record the arguments that made it. */
const AN_ARGUMENT = { writeOnly: true, indirect: "it is an argument of the cpln CLI" };

const asArguments = <F extends Fields>(fields: F): F =>
  mapValues(fields, (field) => ({ ...field, ...AN_ARGUMENT })) as F;

const inputs = {
  /** The name of the release, which no other in the org may have. */
  name: releaseName,
  ...asArguments(chartInputs),
  /** Whether an install or upgrade waits until the chart's workloads are ready. */
  wait: boolean({ default: false, ...AN_ARGUMENT }),
  /** How long `wait` waits, in seconds. */
  timeout: integer({ default: 300, min: 0, ...AN_ARGUMENT }),
  /** How many revisions an upgrade keeps. 0 keeps all. */
  maxHistory: integer({ default: 10, min: 0, ...AN_ARGUMENT }),
};

/** Installs that failed but left a release, by their inputs. `complete` reports them, once it has been read. */
const failedInstalls = new WeakMap<object, unknown>();

/** A Helm chart of Control Plane objects, installed as a release. Writes need the `cpln` CLI and `helm`. */
export const helmRelease = cpln.resource({
  type: "HelmRelease",
  inputs,
  outputs: {
    /** `deployed`, unless no revision has got that far. */
    status: string(),
    /** The number of the deployed revision. */
    revision: integer(),
    /** The rendered objects, as YAML documents. */
    manifest: string({ secret: true }),
    /** Each document of the manifest, by `kind/name`, or by `kind/gvc/name` for a kind that lives in a GVC. */
    resources: map(string(), { secret: true }),
  },
  identity: ["name"],
  importId: "{id}",

  // The CLI's `get` answers alike for a release that is gone and one that failed, so its records are read instead.
  async read({ client, id }) {
    const release = await findRelease(client, id);
    if (!release) return undefined;
    const { info, version, manifest = "" } = release;
    return {
      name: id,
      status: info.status,
      revision: version,
      manifest: manifest.trim(),
      resources: documentsOf(manifest),
    };
  },

  find: async ({ client, inputs }) => ((await hasRelease(client, inputs.name)) ? inputs.name : undefined),

  async create({ client, inputs }) {
    try {
      await runHelm(client, "install", inputs, waiting(inputs));
    } catch (error) {
      const ran = error instanceof CliError && !error.said.includes("is already installed");
      if (!ran || !(await hasRelease(client, inputs.name))) throw error;
      failedInstalls.set(inputs, error);
    }
    return inputs.name;
  },

  async complete({ client, inputs, live }) {
    if (failedInstalls.has(inputs)) throw failedInstalls.get(inputs);
    // Only an upgrade can mend what an earlier run's install left.
    if (live.status !== "deployed") await upgrade(client, inputs);
  },

  update: ({ client, inputs }) => upgrade(client, inputs),

  async delete({ client, id, state }) {
    if (!(await hasRelease(client, id))) return;
    await client.cli(["helm", "uninstall", id, ...toArguments({ gvc: state.gvc })]);
  },
});

type Inputs = ValuesOf<typeof inputs>;

function waiting({ wait, timeout }: Inputs): { wait?: boolean; timeout?: number } {
  return wait ? { wait, timeout } : {};
}

function upgrade(client: CplnClient, release: Inputs): Promise<string> {
  return runHelm(client, "upgrade", release, { ...waiting(release), "history-limit": release.maxHistory });
}
