import { boolean, list, map, mapValues, object, STABLE, string, type Values } from "../../core";
import { entityFields, projectScope } from "../shared/fields";
import { CONNECTOR, PIPELINE, VARIABLE_SET } from "../shared/targets";
import { connectors, REVISIONS, variableFields } from "./fields";

/** A template can give these, so one that a program drops keeps its value. */
const inheritable = { serverDefault: true, changesWith: ["associatedTemplate"] };

/** A workspace has one revision, so naming one takes the others away. */
const revision = { ...inheritable, changesWith: [...inheritable.changesWith, ...REVISIONS] };

const referencesIn = (list: unknown): unknown[] => ((list ?? []) as Values[]).map(({ connectorRef }) => connectorRef);

/** Unconfirmed: a read may show one connector in both fields, and a template's as the workspace's own. */
const givesCredentials = (references: unknown[], mirrored: unknown[], { associatedTemplate }: Values): boolean =>
  !associatedTemplate && references.some((reference) => !!reference && !mirrored.includes(reference));

export const workspaceFields = {
  ...entityFields,
  ...projectScope,
  /** The tool that provisions it: `terraform`, `opentofu` or `awscdk`. */
  provisionerType: string({ required: true, wire: "provisioner" }),
  /** The version of that tool. */
  provisionerVersion: string({ ...inheritable, wire: "provisioner_version" }),
  /** What an `awscdk` program is written in. Harness does not show it, so a change made there is not seen. */
  provisionerConfig: object(
    {
      /** The language, such as `python`. */
      language: string({ required: true }),
      /** Its version. */
      languageVersion: string({ required: true, wire: "language_version" }),
      /** The package manager, such as `pip`. */
      packageManager: string({ required: true, wire: "package_manager" }),
      /** Its version. */
      packageManagerVersion: string({ required: true, wire: "package_manager_version" }),
    },
    { wire: "provisioner_configuration", writeOnly: true },
  ),
  /** Whether it runs through Terragrunt. */
  terragruntProvider: boolean({ wire: "terragrunt_provider" }),
  /** The version of Terragrunt. */
  terragruntVersion: string({ wire: "terragrunt_version" }),
  /** Whether Terragrunt runs all its modules. */
  runAll: boolean({ wire: "run_all" }),
  /** The repository that holds its code. */
  repository: string(inheritable),
  /** The connector that reaches the repository. */
  repositoryConnector: string({ ...inheritable, wire: "repository_connector", references: CONNECTOR }),
  /** The branch to use. */
  repositoryBranch: string({ ...revision, wire: "repository_branch" }),
  /** The tag to use. */
  repositoryCommit: string({ ...revision, wire: "repository_commit" }),
  /** The commit to use. */
  repositorySha: string({ ...revision, wire: "repository_sha" }),
  /** The code's folder in the repository. */
  repositoryPath: string({ ...inheritable, wire: "repository_path" }),
  /** Whether runs estimate the cost of their changes. */
  costEstimationEnabled: boolean({ ...inheritable, alwaysShown: true, wire: "cost_estimation_enabled" }),
  /** The connector that gives it cloud credentials. */
  providerConnector: string({
    wire: "provider_connector",
    changesWith: ["connectors", "associatedTemplate"],
    grantsAccess: (reference, outputs) => givesCredentials([reference], referencesIn(outputs.connectors), outputs),
    references: CONNECTOR,
  }),
  /** The connectors that give it credentials, one of each type. */
  connectors: {
    ...connectors("provider_connectors", ["aws", "azure", "gcp", "vault"]),
    changesWith: ["providerConnector", "associatedTemplate"],
    grantsAccess: (list: unknown, outputs: Values) =>
      givesCredentials(referencesIn(list), [outputs.providerConnector], outputs),
  },
  ...variableFields,
  /** The references of the variable sets that it uses. */
  variableSets: list(string({ references: VARIABLE_SET }), { wire: "variable_sets" }),
  /** The pipeline for each operation, such as `plan`, in place of the project's default. */
  defaultPipelines: map(string({ references: PIPELINE }), {
    wire: "default_pipelines",
    // A read shows the project's defaults here too.
    // https://github.com/harness/terraform-provider-harness/blob/cb1a0595/internal/service/platform/workspace/resource_workspace.go#L495
    decode: (all) => mapValues(all as Record<string, Values>, (one) => one.workspace_pipeline || undefined),
    encode: (pipelines) => mapValues(pipelines as Values, (pipeline) => ({ workspace_pipeline: pipeline })),
  }),
  /** The workspace template that it takes its settings from. */
  associatedTemplate: object(
    {
      /** The template's identifier. */
      templateId: string({ required: true, replaceOnChange: true, wire: "template_id" }),
      /** The template's version. */
      version: string({ serverDefault: true }),
    },
    // An `IacmWorkspaceTemplate` sets it too. On the way back, the bridged plugin would replace the workspace to unset it.
    { wire: "associated_template", hidden: "whenUnset", ...STABLE },
  ),
};
