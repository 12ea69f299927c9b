import { existsSync } from "node:fs";
import path from "node:path";
import { REFERENCE, type Declared } from "./organization";
import { PARALLELISM } from "./pulumi";
import type { Cost, Workplace } from "./workplace";

const PROVIDER = "terraform-provider-azuredevops";

/** Where Terraform's name is not Pulumi's in snake case. */
const NAMES: Record<string, string> = {
  Git: "git_repository",
  ServiceEndpointGitHub: "serviceendpoint_github",
  ServiceEndpointDockerRegistry: "serviceendpoint_dockerregistry",
  ServiceEndpointGeneric: "serviceendpoint_generic",
  scopes: "scope",
  variables: "variable",
};

const terraformName = (name: string): string => NAMES[name] ?? name.replace(/\B[A-Z]/g, "_$&").toLowerCase();

/** The same resources in Terraform's JSON syntax. */
function configurationOf(resources: readonly Declared[]): object {
  const typeOf = new Map(resources.map(({ name, type }) => [name, `azuredevops_${terraformName(type)}`]));
  const translate = (value: unknown): unknown => {
    if (typeof value === "string")
      return value.replace(REFERENCE, (_, name, key) => `\${${typeOf.get(name)}.${name}.${key}}`);
    if (Array.isArray(value)) return value.map(translate);
    if (typeof value !== "object" || value === null) return value;
    const entries = Object.entries(value);
    return Object.fromEntries(
      entries.map(([key, item]) => [terraformName(key), key === "permissions" ? item : translate(item)]),
    );
  };
  return {
    terraform: { required_providers: { azuredevops: { source: "microsoft/azuredevops" } } },
    resource: resources.map(({ name, inputs }) => ({ [typeOf.get(name) as string]: { [name]: translate(inputs) } })),
  };
}

/** Gives a way to run `tofu` commands on these resources, with the provider at `binary` and no registry. */
export function tofuFor(
  place: Workplace,
  binary: string,
  resources: readonly Declared[],
): (command: string) => Promise<Cost> {
  // OpenTofu is given the folder, and looks in it for this name.
  if (!existsSync(binary) || !path.basename(binary).startsWith(PROVIDER))
    throw new Error(`${binary} is not a file named ${PROVIDER}`);
  place.write("main.tf.json", JSON.stringify(configurationOf(resources)));
  const overrides = `"microsoft/azuredevops" = ${JSON.stringify(path.dirname(path.resolve(binary)))}`;
  const env = {
    // Nothing else of the environment, which may hold a real credential or a logging level.
    PATH: process.env.PATH,
    HOME: place.folder,
    TF_CLI_CONFIG_FILE: place.write("tofurc", `provider_installation {\n  dev_overrides { ${overrides} }\n}\n`),
    CHECKPOINT_DISABLE: "1",
    ARM_USE_CLI: "false",
  };
  const flags = ["-auto-approve", "-no-color", `-parallelism=${PARALLELISM}`];
  return (command) => place.time(process.env.TOFU ?? "tofu", [...command.split(" "), ...flags], env);
}
