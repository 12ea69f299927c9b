// Where a set's parameters come from. Each block is made once, and shared by every place that has it.
import { boolean, list, map, mapValues, object, string, type Values } from "../../../core";
import { block } from "../../shared/block";
import { int64 } from "../fields";
import { pullRequestHosts, repositoryHosts } from "./gitHosts";
import { partialTemplate } from "./template";

export const requirements = {
  /** Conditions on labels, all of which must hold. */
  matchExpressions: list(
    object({
      /** The label's key. */
      key: string(),
      /** `In`, `NotIn`, `Exists` or `DoesNotExist`. */
      operator: string(),
      /** The values for `In` and `NotIn`. */
      values: list(string()),
    }),
  ),
};

const labelSelector = object({
  ...requirements,
  /** Labels that must have these values. */
  matchLabels: map(string()),
});

const override = {
  /** What differs from the set's template, for this generator's applications. */
  template: partialTemplate,
};

const polling = {
  /** The seconds between two looks. */
  requeueAfterSeconds: int64(),
};

const extraValues = {
  /** More parameters for the template, under `values`. */
  values: map(string()),
};

const branchMatch = {
  /** A regular expression for the branch's name. */
  branchMatch: string(),
};

const asText = (value: unknown): string => (typeof value === "string" ? value : JSON.stringify(value));

/** Argo CD takes any JSON as a value, and a program only text. A value whose JSON a program repeats keeps its type. */
const elements = list(map(string({ decode: asText })), {
  required: true,
  indirect: "each element is sent in base64",
  encode: (items, live) =>
    (items as Values[]).map((item, index) => {
      const before = Object((live as Values[] | undefined)?.[index]) as Values;
      return mapValues(item, (text, key) => (asText(before[key]) === text ? before[key] : text));
    }),
});

/** The generators that hold no others. */
const simpleGenerators = {
  /** Parameters that are written out. */
  lists: block(
    {
      ...override,
      /** The parameters of each application. */
      elements,
    },
    { wire: "list" },
  ),
  /** An application for each of the agent's clusters. */
  clusters: block(
    {
      ...override,
      ...extraValues,
      /** Only the clusters that have these labels. */
      selector: labelSelector,
      /** It marks a block that sets nothing else, and must be `true`. */
      enabled: boolean({
        default: true,
        inBody: false,
        indirect: "the block itself says it",
        validate: (enabled) => !enabled && "cannot switch the generator off. Remove the generator",
      }),
    },
    { item: { decode: (generator) => ({ ...(generator as Values), enabled: true }) } },
  ),
  /** An application for each directory or file of a Git repository. */
  gits: block(
    {
      ...override,
      /** The repository's URL. */
      repoUrl: string({ required: true, wire: "repoURL" }),
      /** The branch, tag or commit. */
      revision: string(),
      /** The directories. */
      directories: list(
        object({
          /** A path, which may hold wildcards. */
          path: string({ required: true }),
          /** Whether to leave out what it matches. */
          exclude: boolean(),
        }),
      ),
      /** The JSON or YAML files that hold parameters. */
      files: list(
        object({
          /** A path, which may hold wildcards. */
          path: string({ required: true }),
        }),
      ),
      /** What to put before the names of the path's parameters. */
      pathParamPrefix: string(),
    },
    { wire: "git" },
  ),
  /** An application for each repository of an organization. */
  scmProviders: block(
    {
      ...override,
      ...polling,
      ...repositoryHosts,
      /** `ssh` or `https`, for the URLs that it gives. */
      cloneProtocol: string(),
      /** Only the repositories that meet one of these. */
      filters: list(
        object({
          ...branchMatch,
          /** A regular expression for the repository's name. */
          repositoryMatch: string(),
          /** A regular expression for one of its labels. */
          labelMatch: string(),
          /** Paths that it must have. */
          pathsExists: list(string(), { wire: "pathsExist" }),
          /** Paths that it must not have. */
          pathsDoNotExists: list(string(), { wire: "pathsDoNotExist" }),
        }),
      ),
    },
    { wire: "scmProvider" },
  ),
  /** An application for each open pull request. */
  pullRequests: block(
    {
      ...override,
      ...polling,
      ...pullRequestHosts,
      /** Only the pull requests that meet one of these. */
      filters: list(object(branchMatch)),
    },
    { wire: "pullRequest" },
  ),
  /** An application for each cluster that a Kubernetes resource names. */
  clusterDecisionResources: block(
    {
      ...override,
      ...polling,
      ...extraValues,
      /** The ConfigMap that says which kind of resource to read, and where its clusters are. */
      configMapRef: string({ required: true }),
      /** The resource's name. */
      name: string(),
      /** The resource's labels, in place of its name. */
      labelSelector,
    },
    { wire: "clusterDecisionResource" },
  ),
  /** Keeps only the parameters that match. */
  selector: labelSelector,
};

const merging = {
  ...override,
  /** The parameters by which the generators' results are matched. */
  mergeKeys: list(string(), { required: true }),
};

const PAIR = { required: true, minItems: 2, maxItems: 2 } as const;
const SEVERAL = { required: true, minItems: 2 } as const;

const nestedGenerators = {
  ...simpleGenerators,
  /** Every combination of two generators' parameters. */
  matrices: block(
    {
      ...override,
      /** The two generators. */
      generators: list(object(simpleGenerators), PAIR),
    },
    { wire: "matrix", item: { typeName: "Matrix" } },
  ),
  /** The first generator's parameters, with those of the others laid over them. */
  merges: block(
    {
      ...merging,
      /** The generators. */
      generators: list(object(simpleGenerators), SEVERAL),
    },
    { wire: "merge" },
  ),
};

export const generator = object({
  ...simpleGenerators,
  /** Every combination of two generators' parameters. */
  matrices: block(
    {
      ...override,
      /** The two generators. */
      generators: list(object(nestedGenerators), PAIR),
    },
    { wire: "matrix", item: { typeName: "Matrix" } },
  ),
  /** The first generator's parameters, with those of the others laid over them. */
  merges: block(
    {
      ...merging,
      /** The generators. */
      generators: list(object(nestedGenerators), SEVERAL),
    },
    { wire: "merge" },
  ),
});
