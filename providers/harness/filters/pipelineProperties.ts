import { list, map, mapValues, object, set, string, type Values } from "../../core";
import { ENVIRONMENT, PIPELINE, SERVICE } from "../shared/targets";
import { commonProperties } from "./filter";

/** The bridged package takes one value. Unconfirmed: Harness may give it back in a list. */
const oneValue = { decode: (value: unknown) => [value].flat()[0] };

const ci = object({
  /** The kind of build, such as `branch`. */
  buildType: string(),
  /** The branch that was built. */
  branch: string(),
  /** The tag that was built. */
  tag: string(),
  /** The repository that was built. */
  repoNames: string(oneValue),
  /** What started the build. */
  ciExecutionInfo: object(
    {
      /** The kind of event, such as `pullRequest`. */
      event: string(),
      /** The pull request. */
      pullRequest: object({
        /** The branch that it merges from. */
        sourceBranch: string(),
        /** The branch that it merges into. */
        targetBranch: string(),
      }),
    },
    { wire: "ciExecutionInfoDTO" },
  ),
});

const cd = object({
  /** The deployment type, such as `Kubernetes`, for a filter of pipelines. */
  deploymentTypes: string(oneValue),
  /** The deployment type, for a filter of executions. */
  serviceDefinitionTypes: string(oneValue),
  /** The names of the services. */
  serviceNames: set(string()),
  /** The identifiers of the services. */
  serviceIdentifiers: set(string({ references: SERVICE })),
  /** The names of the environments. */
  environmentNames: set(string()),
  /** The identifiers of the environments. */
  environmentIdentifiers: set(string({ references: ENVIRONMENT }), { wire: "envIdentifiers" }),
  /** The artifacts, as Harness displays them. */
  artifactDisplayNames: set(string()),
});

const pipelineTag = map(string(), {
  keys: ["key", "value"],
  validate: ({ key }) => !key && "needs a key",
  normalize: (tag) => mapValues(tag, (text) => text || undefined),
  encode: (tag) => ({ value: "", ...(tag as Values) }),
});

export const pipelineProperties = {
  ...commonProperties,
  /** Text in the pipeline's name, for a filter of pipelines. */
  name: string(),
  /** Text in the pipeline's name, for a filter of executions. */
  pipelineName: string(),
  /** Text in the pipeline's description. */
  description: string(),
  /** The identifiers of the pipelines. */
  pipelineIdentifiers: list(string({ references: PIPELINE })),
  /** The pipeline's tags, each with a `key` and perhaps a `value`. */
  pipelineTags: list(pipelineTag),
  /** Conditions on what the pipeline builds or deploys. */
  moduleProperties: object({
    /** Conditions on builds. */
    ci,
    /** Conditions on deployments. */
    cd,
  }),
};
