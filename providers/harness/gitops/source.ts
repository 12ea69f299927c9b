// Where an application's manifests come from, and the tool that renders them.
import { boolean, list, map, mapValues, object, getOwn, string, type Values } from "../../core";
import { block } from "../shared/block";
import { savedText } from "./fields";

export const variable = {
  /** Its name. */
  name: string(),
  /** Its value. */
  value: string(),
};

/** On the wire it is a Kubernetes `RawExtension`: JSON, as bytes. */
const valuesObject = map(string(), {
  encode: (values) =>
    Object.keys(values as Values).length > 0
      ? { raw: Buffer.from(JSON.stringify(values)).toString("base64") }
      : undefined,
  decode(extension) {
    const raw = getOwn(extension, "raw");
    const values = (
      typeof raw === "string" ? JSON.parse(Buffer.from(raw, "base64").toString() || "{}") : extension
    ) as Values;
    return mapValues(values, (value) => (typeof value === "string" ? value : JSON.stringify(value)));
  },
});

export const helm = {
  /** The release's name. Unset, that is the application's. */
  releaseName: string(),
  /** The version of Helm, such as `v3`. */
  version: string(),
  /** Files of values. Later ones win. */
  valueFiles: list(string()),
  /** Whether to pass over a file of values that is not there. */
  ignoreMissingValueFiles: boolean(),
  /** Values, as YAML. */
  values: savedText(),
  /** Values, as top-level keys with text. They win over `values`. */
  valuesObject,
  /** Single values, as with `--set`. */
  parameters: list(
    object({
      ...variable,
      /** Whether it stays text even if it looks like a number or a boolean. */
      forceString: boolean(),
    }),
  ),
  /** Single values from files, as with `--set-file`. */
  fileParameters: list(
    object({
      /** The value's name. */
      name: string({ required: true }),
      /** The file's path. */
      path: string({ required: true }),
    }),
  ),
  /** Whether to send the repository's credentials to every domain. */
  passCredentials: boolean(),
  /** Whether to leave out custom resource definitions. */
  skipCrds: boolean(),
  /** Whether to leave out the chart's tests. */
  skipTests: boolean(),
  /** Whether to skip checking the values against the chart's schema. */
  skipSchemaValidation: boolean(),
};

export const kustomize = {
  /** The version of Kustomize. */
  version: string(),
  /** The namespace to put every resource in. */
  namespace: string(),
  /** What to put before every name. */
  namePrefix: string(),
  /** What to put after every name. */
  nameSuffix: string(),
  /** Images to use in place of others. */
  images: list(string()),
  /** Labels for every resource. */
  commonLabels: map(string()),
  /** Whether they overwrite a resource's own. */
  forceCommonLabels: boolean(),
  /** Annotations for every resource. */
  commonAnnotations: map(string()),
  /** Whether they overwrite a resource's own. */
  forceCommonAnnotations: boolean(),
};

const jsonnetVariable = object({
  ...variable,
  /** Whether the value is Jsonnet code and not text. */
  code: boolean(),
});

export const directory = {
  /** Whether to read subdirectories too. */
  recurse: boolean(),
  /** A pattern for the files to read. */
  include: string(),
  /** A pattern for the files to leave out. */
  exclude: string(),
  /** Settings for Jsonnet files. */
  jsonnets: block(
    {
      /** External variables. */
      extVars: list(jsonnetVariable),
      /** Top-level arguments. */
      tlas: list(jsonnetVariable),
      /** More directories to look for libraries in. */
      libs: list(string()),
    },
    { wire: "jsonnet" },
  ),
};

const ksonnet = {
  /** The Ksonnet environment. */
  environment: string(),
  /** Values for its components. */
  parameters: list(
    object({
      ...variable,
      /** The component that has it. */
      component: string(),
    }),
  ),
};

export const plugin = {
  /** The plugin's name. */
  name: string(),
  /** Its environment variables. */
  envs: list(object(variable), { wire: "env" }),
};

export const source = {
  /** The URL of the Git or Helm repository. */
  repoUrl: string({ required: true, minLength: 1, wire: "repoURL" }),
  /** The branch, tag or commit, or the chart's version. */
  targetRevision: string({ required: true }),
  /** The directory, in a Git repository. */
  path: string(),
  /** The chart, in a Helm repository. */
  chart: string(),
  /** What other sources call this one in their `valueFiles`. */
  ref: string(),
  /** The name that Argo CD displays. */
  name: string(),
  /** Settings for Helm. */
  helms: block(helm, { wire: "helm" }),
  /** Settings for Kustomize. */
  kustomizes: block(kustomize, { wire: "kustomize" }),
  /** Settings for plain manifests and Jsonnet. */
  directories: block(directory, { wire: "directory" }),
  /** Settings for Ksonnet, which only old versions of Argo CD have. */
  ksonnets: block(ksonnet, { wire: "ksonnet" }),
  /** Settings for a config management plugin. */
  plugins: block(plugin, { wire: "plugin" }),
};
