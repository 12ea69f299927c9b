// A set's spec, as Harness's Go SDK has it. A write has JSON as bytes, and each schema gives what Kubernetes then stores.
import { z } from "zod";
import { parseJson } from "../../core/json";
import { source, spec as applicationSpec } from "./applications";
import { bool, dictionary, int64, message, repeated, str, strings } from "./proto";

const jsonBytes = z
  .strictObject({ raw: z.base64() })
  .transform(({ raw }) => parseJson(Buffer.from(raw, "base64").toString()))
  .refine((value) => value !== undefined, "is not JSON");

const ignoredPaths = { name: str, jsonPointers: strings, jqPathExpressions: strings };
const partialSource = source.extend({ repoURL: str });

const template = message({
  metadata: message({ name: str, namespace: str, labels: dictionary, annotations: dictionary, finalizers: strings }),
  spec: message({
    ...applicationSpec.shape,
    source: partialSource.optional(),
    sources: repeated(partialSource),
    info: repeated(z.strictObject({ name: str, value: str })),
    ignoreDifferences: repeated(z.strictObject({ ...ignoredPaths, group: str, kind: str, namespace: str })),
    syncPolicy: message({
      ...applicationSpec.shape.syncPolicy.unwrap().shape,
      managedNamespaceMetadata: message({ labels: dictionary, annotations: dictionary }),
    }),
  }),
});

const matchExpressions = repeated(z.strictObject({ key: str, operator: str, values: strings }));
const selector = message({ matchLabels: dictionary, matchExpressions });
const secretRef = message({ secretName: str, key: str });
const caRef = message({ configMapName: str, key: str });
const basicAuth = message({ username: str, passwordRef: secretRef });
const withToken = { api: str, tokenRef: secretRef };
const polled = { template, requeueAfterSeconds: int64 };

const simple = {
  selector,
  list: message({ template, elements: repeated(jsonBytes), elementsYaml: str }),
  clusters: message({ template, selector, values: dictionary, flatList: bool }),
  git: message({
    ...polled,
    repoURL: str,
    revision: str,
    directories: repeated(z.strictObject({ path: str, exclude: bool })),
    files: repeated(z.strictObject({ path: str })),
    pathParamPrefix: str,
    values: dictionary,
  }),
  scmProvider: message({
    ...polled,
    github: message({ ...withToken, organization: str, appSecretName: str, allBranches: bool }),
    gitlab: message({ ...withToken, group: str, includeSubgroups: bool, allBranches: bool, insecure: bool, caRef }),
    gitea: message({ ...withToken, owner: str, allBranches: bool, insecure: bool }),
    bitbucket: message({ owner: str, user: str, appPasswordRef: secretRef, allBranches: bool }),
    bitbucketServer: message({ project: str, api: str, basicAuth, allBranches: bool }),
    azureDevOps: message({
      organization: str,
      api: str,
      teamProject: str,
      accessTokenRef: secretRef,
      allBranches: bool,
    }),
    filters: repeated(
      z.strictObject({
        repositoryMatch: str,
        pathsExist: strings,
        pathsDoNotExist: strings,
        labelMatch: str,
        branchMatch: str,
      }),
    ),
    cloneProtocol: str,
    values: dictionary,
  }),
  pullRequest: message({
    ...polled,
    github: message({ ...withToken, owner: str, repo: str, appSecretName: str, labels: strings }),
    gitlab: message({ ...withToken, project: str, labels: strings, pullRequestState: str, insecure: bool, caRef }),
    gitea: message({ ...withToken, owner: str, repo: str, insecure: bool }),
    bitbucketServer: message({ project: str, repo: str, api: str, basicAuth }),
    filters: repeated(z.strictObject({ branchMatch: str, targetBranchMatch: str })),
  }),
  clusterDecisionResource: message({
    ...polled,
    configMapRef: str,
    name: str,
    labelSelector: selector,
    values: dictionary,
  }),
  plugin: message({
    ...polled,
    configMapRef: message({ name: str }),
    input: message({ parameters: z.record(z.string(), jsonBytes).optional() }),
    values: dictionary,
  }),
};

const generators = repeated(z.strictObject({ ...simple, matrix: jsonBytes.optional(), merge: jsonBytes.optional() }));

const intOrString = z
  .strictObject({ type: z.enum(["0", "1"]).default("0"), intVal: z.int32().default(0), strVal: z.string().default("") })
  .transform(({ type, intVal, strVal }) => (type === "0" ? intVal : strVal));

export const applicationSetSpec = z.strictObject({
  template,
  generators: repeated(
    z.strictObject({
      ...simple,
      matrix: message({ template, generators }),
      merge: message({ template, generators, mergeKeys: strings }),
    }),
  ),
  goTemplate: bool,
  goTemplateOptions: strings,
  templatePatch: str,
  applyNestedSelectors: bool,
  preservedFields: message({ annotations: strings, labels: strings }),
  ignoreApplicationDifferences: repeated(z.strictObject(ignoredPaths)),
  syncPolicy: message({ preserveResourcesOnDeletion: bool, applicationsSync: str }),
  strategy: message({
    type: str,
    rollingSync: message({ steps: repeated(z.strictObject({ matchExpressions, maxUpdate: intOrString.optional() })) }),
  }),
});
