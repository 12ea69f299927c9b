import { runLookup } from "../../../../providers/core/lifecycle/lookup";
import { catalogFor } from "../../../../providers/vendors";
import type { Config } from "../../../../testing";

export const settingsOf = (config: Config) =>
  Object.fromEntries(Object.entries(config).map(([key, value]) => [key.replace("harness:", ""), value]));

/** Calls the Harness function of this name, with a stack's config. */
export function call({ config }: { config: Config }, name: string, args: object) {
  const definition = catalogFor("harness").lookups.find(({ declaration }) => declaration.name === name);
  return runLookup(definition, settingsOf(config), { ...args });
}
