// The API has one list of triggers of all kinds. Fields map to a form of it that has a key for each kind.
import { boolean, integer, object, pick, string, type Values } from "../../core";
import { branchFilters, pathFilters } from "./filters";

/**
 * The `settingsSourceType` of a trigger that the YAML file defines.
 * https://github.com/microsoft/terraform-provider-azuredevops/blob/5152042c/azuredevops/internal/service/build/resource_build_definition.go#L1186
 */
const FROM_YAML = 2;

export const triggerSource = {
  /** Whether the pipeline's YAML file says when to run. */
  useYaml: boolean({
    default: false,
    wire: "settingsSourceType",
    encode: (useYaml) => (useYaml ? FROM_YAML : undefined),
    decode: (type) => type === FROM_YAML,
  }),
};

const oneSource = {
  validate: ({ useYaml, override }: { useYaml: boolean; override?: object }) =>
    useYaml && override !== undefined && { path: "override", reason: "cannot be set with useYaml: true" },
};

export const ciOverride = object({
  /** Whether changes that arrive during a build wait, and are built together. */
  batch: boolean({ default: true, wire: "batchChanges" }),
  /** The branches whose changes start a build. */
  branchFilters,
  /** How many builds of one branch may run at once, with `batch`. */
  maxConcurrentBuildsPerBranch: integer({ default: 1, min: 0 }),
  /** The files whose changes start a build. */
  pathFilters,
  /** The seconds between looks at an external repository. */
  pollingInterval: integer({ min: 0, cleared: 0 }),
  /** The id of the server's job that polls. */
  pollingJobId: string({ readOnly: true }),
});

export const ciTrigger = object(
  {
    ...triggerSource,
    /** Settings that count in place of the YAML file's. With neither this nor `useYaml`, pushes start nothing. */
    override: ciOverride,
  },
  { ...oneSource, wire: "triggers.ci", changesWith: "any" },
);

export const pullRequestOverride = object({
  /** Whether a new push to the pull request cancels its running build. */
  autoCancel: boolean({ default: true }),
  /** The target branches whose pull requests are built. */
  branchFilters,
  /** The files whose changes start a build. */
  pathFilters,
});

export const forks = object(
  {
    /** Whether pull requests from forks are built. */
    enabled: boolean({ required: true }),
    /** Whether those builds get the pipeline's secrets. */
    shareSecrets: boolean({ required: true, wire: "allowSecrets" }),
  },
  { required: true, typeName: "Forks" },
);

export const pullRequestFields = {
  ...triggerSource,
  /** With `useYaml`, the branch filter that is stored until the YAML file's takes over. */
  initialBranch: string({ default: "Managed by Terraform" }),
  /** Whose pull requests are built only after a team member's comment. */
  commentRequired: string({ oneOf: ["All", "NonTeamMembers"], indirect: "it is sent as two flags" }),
};

export const pullRequestTrigger = object(
  {
    ...pullRequestFields,
    /** What to do with pull requests from forks. */
    forks,
    /** Settings that count in place of the YAML file's. */
    override: pullRequestOverride,
  },
  {
    ...oneSource,
    wire: "triggers.pullRequest",
    // Anyone can open a pull request from a fork, and so run code on the pipeline's agents.
    grantsAccess: (trigger) => trigger.forks?.enabled === true,
  },
);

export const completionTrigger = object({
  /** The id of the pipeline whose successful runs start this one. */
  buildDefinitionId: integer({ required: true, min: 1, wire: "definition.id", references: "BuildDefinition" }),
  /** The branches of that pipeline that count. */
  branchFilters,
});

export interface TriggersByKind {
  ci?: Values;
  pullRequest?: Values;
  completions?: Values[];
  schedules?: Values[];
  /** Kinds that no field speaks for. */
  others?: Values[];
}

const KINDS = ["continuousIntegration", "pullRequest", "buildCompletion", "schedule"];

/** `initialBranch` is what to report for a pull request trigger that has an override, and so holds none. */
export function triggersByKind(triggers: Values[] = [], initialBranch?: string): TriggersByKind {
  const [[ci] = [], [pullRequest] = [], completions, timed = []] = KINDS.map((kind) =>
    triggers.filter(({ triggerType }) => triggerType === kind),
  );
  return {
    ci: ci && withOverride(ci),
    pullRequest: pullRequest && readPullRequest(pullRequest, initialBranch),
    completions,
    schedules: timed.flatMap(({ schedules }) => (schedules ?? []) as Values[]),
    others: triggers.filter(({ triggerType }) => !KINDS.includes(triggerType as string)),
  };
}

const OVERRIDABLE = [
  ...["autoCancel", "batchChanges", "branchFilters", "maxConcurrentBuildsPerBranch"],
  ...["pathFilters", "pollingInterval", "pollingJobId"],
];

function withOverride(trigger: Values): Values {
  if (trigger.settingsSourceType === FROM_YAML) return trigger;
  const rest = Object.entries(trigger).filter(([name]) => !OVERRIDABLE.includes(name));
  return { ...Object.fromEntries(rest), override: pick(trigger, ...OVERRIDABLE) };
}

function readPullRequest(trigger: Values, declaredBranch: string | undefined): Values {
  const firstBranch = (trigger.branchFilters as string[] | undefined)?.[0]?.replace(/^\+/, "");
  const who = trigger.requireCommentsForNonTeamMembersOnly ? "NonTeamMembers" : "All";
  return {
    ...withOverride(trigger),
    initialBranch: trigger.settingsSourceType === FROM_YAML ? firstBranch : (declaredBranch ?? firstBranch),
    commentRequired: trigger.isCommentRequiredForPullRequest ? who : undefined,
  };
}

export function triggerList(projectId: string, byKind: TriggersByKind = {}): Values[] {
  const { ci, pullRequest, completions = [], schedules = [], others = [] } = byKind;
  const ciIsOn = ci && (ci.settingsSourceType === FROM_YAML || ci.override);
  return [
    ...(ciIsOn ? [withoutOverride("continuousIntegration", ci)] : []),
    ...(pullRequest ? [writePullRequest(pullRequest)] : []),
    ...completions.map((trigger) => ({
      triggerType: "buildCompletion",
      requiresSuccessfulBuild: true,
      ...trigger,
      definition: { project: { id: projectId }, ...(trigger.definition as Values) },
    })),
    ...(schedules.length > 0 ? [{ triggerType: "schedule", schedules }] : []),
    ...others,
  ];
}

function withoutOverride(triggerType: string, { override, ...trigger }: Values): Values {
  const defaults = triggerType === "pullRequest" ? {} : { batchChanges: false, maxConcurrentBuildsPerBranch: 1 };
  const settings = trigger.settingsSourceType === FROM_YAML ? {} : (override as Values | undefined);
  return { triggerType, branchFilters: [], pathFilters: [], ...defaults, ...trigger, ...settings };
}

function writePullRequest({ initialBranch, commentRequired, ...trigger }: Values): Values {
  const fromYaml = trigger.settingsSourceType === FROM_YAML;
  return {
    ...withoutOverride("pullRequest", trigger),
    ...(fromYaml && initialBranch ? { branchFilters: [`+${initialBranch}`] } : {}),
    isCommentRequiredForPullRequest: commentRequired !== undefined,
    requireCommentsForNonTeamMembersOnly: commentRequired === "NonTeamMembers",
  };
}
