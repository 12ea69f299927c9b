import type { ResourceDefinition } from "../../providers/core/declaration";
import { mapValues } from "../../providers/core/values";
import { definitionOf, TestStack, type Config, type HostName, type Outputs, type ResourceType } from "../stack";

type Inputs = Record<string, unknown>;

/** Makes something that the resource under test depends on. It is deleted at the end or, for what it leaves behind, at once. */
export type Need = (type: ResourceType, args: object, options?: { thenDelete?: boolean }) => Promise<Outputs>;

/** A path here names fields only, with no list positions: `settings.scopes.matchType`. */
export interface LifecycleData {
  /** Inputs that between them set every field, to values that are not the server's defaults. The first is the main one. */
  examples: Inputs[];
  /** The paths whose change takes a new object, as the vendor has it. Every other change must not. */
  replaces: string[];
  /**
   * Another value for a field, where one cannot be made up from its type. When other fields must change with it, give
   * a function from the example to the changed example.
   */
  changes?: Record<string, string | number | boolean | object | ((example: Inputs) => Inputs)>;
  /**
   * Steps that cannot be done, each with the reason: `"<change|drift|remove|keep|spare> <path>"`, `"vanish"`,
   * `"garble <empty|maintenance|gateway>"`, `"ignore <update|delete>"`, `"lose a create"` for a create that cannot be undone
   * without its reply, or `"forget an edit"` for a delete that leaves the last settings behind.
   */
  skip?: Record<string, string>;
  /** Inputs that no example can set, as the server at hand refuses them, each with the reason. */
  untried?: Record<string, string>;
}

export interface LifecycleCase {
  resource: ResourceType;
  /** @internal */
  host?: HostName;
  data: LifecycleData | ((need: Need, config: Config) => Promise<LifecycleData>);
}

/** Runs `work` with a case's data, and afterwards deletes what the case needed. */
export async function withData<T>(
  test: LifecycleCase,
  config: Config,
  work: (data: LifecycleData) => Promise<T>,
): Promise<T> {
  const needs = new TestStack(config);
  let count = 0;
  const need: Need = async (type, args, { thenDelete } = {}) => {
    const name = `needed${++count}`;
    const { outputs } = await needs.up(type, name, args);
    if (thenDelete) await needs.destroy(name);
    return outputs;
  };
  return cleaningUp(needs, async () => {
    const result = await work(typeof test.data === "function" ? await test.data(need, config) : test.data);
    // The steps that play someone else can leave their entries behind, which a guard then finds.
    await needs.destroy().catch(() => needs.destroy(undefined, { allowDataLoss: true }));
    return result;
  });
}

/** Leaves nothing behind in a real account, without hiding the failure that ended the work. */
export async function cleaningUp<T>(stack: TestStack, work: () => Promise<T>): Promise<T> {
  const result = await work().catch(async (error: unknown) => {
    await stack.destroy().catch(() => undefined);
    throw error;
  });
  await stack.destroy();
  return result;
}

/** Stack config that points a resource's vendor at the sandbox at `url`, with no need of environment variables. */
export function sandboxConfig(resource: ResourceType, url: string): Config {
  const { vendor }: ResourceDefinition = definitionOf(resource);
  if (!vendor.sandbox)
    throw new Error(`the sandbox does not serve ${vendor.name}: pass the config of a server that does`);
  const settings = mapValues(vendor.sandbox(url, {}), (value) => value);
  return Object.fromEntries(Object.entries(settings).map(([name, value]) => [`${vendor.name}:${name}`, value]));
}
