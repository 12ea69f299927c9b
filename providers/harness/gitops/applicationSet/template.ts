// The application that a set makes for each group of parameters. Any text in it may hold `{{placeholders}}`.
import { list, map, object, omit, pick, string } from "../../../core";
import { block } from "../../shared/block";
import { applicationFields } from "../applicationFields";
import { metadata } from "../metadata";
import { directory, helm, kustomize, plugin, source, variable } from "../source";

const application = applicationFields.specs.item.fields;
const syncPolicy = application.syncPolicies.item.fields;
const retry = syncPolicy.retries.item.fields;

/** An application's source, with a plain object wherever that has a list of one. */
const templateSource = {
  ...pick(source, "path", "chart", "ref"),
  /** The URL of the Git or Helm repository. */
  repoUrl: string({ wire: "repoURL" }),
  /** The branch, tag or commit, or the chart's version. */
  targetRevision: string(),
  /** Settings for Helm. */
  helm: object(helm),
  /** Settings for Kustomize. */
  kustomize: object(kustomize),
  /** Settings for plain manifests and Jsonnet. */
  directory: object({
    ...omit(directory, "jsonnets"),
    /** Settings for Jsonnet files. */
    jsonnet: object(directory.jsonnets.item.fields),
  }),
  /** Settings for a config management plugin. */
  plugin: object(plugin),
};

export const ignoredPaths = {
  /** The fields, as JSON pointers. */
  jsonPointers: list(string()),
  /** The fields, as jq paths. */
  jqPathExpressions: list(string()),
};

const spec = {
  ...pick(application, "revisionHistoryLimit"),
  /** Its Argo CD project. */
  project: string(),
  /** Its one source. */
  source: block(templateSource),
  /** Its several sources, in place of `source`. */
  sources: list(object(templateSource)),
  /** Where it deploys to. */
  destination: object(application.destinations.item.fields),
  /** When and how it syncs. */
  syncPolicy: object({
    ...pick(syncPolicy, "syncOptions"),
    /** Give it, even empty, and the application syncs by itself when its source changes. */
    automated: object(syncPolicy.automateds.item.fields),
    /** How a failed sync is tried again. */
    retry: object({
      ...pick(retry, "limit"),
      /** How long to wait between tries. */
      backoff: object(retry.backoffs.item.fields),
    }),
    /** The metadata of a namespace that it creates. */
    managedNamespaceMetadata: object({
      /** The namespace's labels. */
      labels: map(string()),
      /** Its annotations. */
      annotations: map(string()),
    }),
  }),
  /** Fields of its resources that may differ from the source. */
  ignoreDifferences: list(
    object({
      ...ignoredPaths,
      /** The resources' API group. */
      group: string(),
      /** Their kind. */
      kind: string(),
      /** Only the one of this name. */
      name: string(),
      /** Only those in this namespace. */
      namespace: string(),
    }),
  ),
  /** Notes and links that Argo CD displays. */
  infos: list(object(variable), { wire: "info" }),
};

const templateMetadata = {
  ...pick(metadata, "labels", "annotations", "finalizers"),
  /** Its name. */
  name: string(),
  /** Its namespace. */
  namespace: string(),
};

/** A generator's, which need not be whole. */
export const partialTemplate = object({
  /** The application's Kubernetes metadata. */
  metadata: object(templateMetadata),
  /** What it deploys, and where. */
  spec: object(spec),
});

/** The set's own. */
export const template = object(
  {
    /** The application's Kubernetes metadata. */
    metadata: object(templateMetadata, {
      required: true,
      validate: ({ name }) => !name && { path: "name", reason: "is required" },
    }),
    /** What it deploys, and where. */
    spec: object(
      {
        ...spec,
        /** Its Argo CD project. Unset, Harness chooses. */
        project: application.project,
        /** Where it deploys to. */
        destination: object(spec.destination.fields, { required: true }),
      },
      {
        required: true,
        exactlyOne: [["source", "sources"]],
        validate({ source, sources }) {
          const [path, all = []] = source?.length ? ["source", source] : ["sources", sources];
          const index = all.findIndex(({ repoUrl }) => !repoUrl);
          return index >= 0 && { path: `${path}[${index}].repoUrl`, reason: "is required" };
        },
      },
    ),
  },
  { required: true },
);
