import { z } from "zod";
import { enumeration, falseByDefault, model, nonBlank, oneOf, optional, withDefault } from "../kit/schema";

const count = z.int().min(0);
const anyList = optional(z.array(z.unknown()));
const scope = enumeration({ projectCollection: 1, project: 2 });
const filters = withDefault(z.array(z.string().regex(/^[+-]./, "must begin with + or -")), []);

export const folderPath = z
  .string()
  .regex(/^[^<>|:$@"/%+*?]*$/, "holds a character that a folder may not have")
  .transform((path) => `\\${path.split("\\").filter(Boolean).join("\\")}`);

export const DAYS = {
  monday: 1,
  tuesday: 2,
  wednesday: 4,
  thursday: 8,
  friday: 16,
  saturday: 32,
  sunday: 64,
  all: 127,
};

const schedule = model({
  branchFilters: filters,
  daysToBuild: z.union([count.max(DAYS.all), enumeration(DAYS).transform((name) => DAYS[name])]),
  scheduleOnlyWithChanges: falseByDefault,
  startHours: withDefault(count.max(23), 0),
  startMinutes: withDefault(count.max(59), 0),
  timeZoneId: nonBlank.regex(/^(UTC([+-]\d\d)?|.+ Time( .+)?|Russia Time Zone \d+)$/, "is no Windows time zone id"),
  scheduleJobId: optional(z.guid()),
});

const fromRepository = {
  branchFilters: filters,
  pathFilters: filters,
  settingsSourceType: optional(z.literal([1, 2])),
};

const trigger = z.discriminatedUnion("triggerType", [
  model({
    triggerType: z.literal("continuousIntegration"),
    ...fromRepository,
    batchChanges: falseByDefault,
    maxConcurrentBuildsPerBranch: withDefault(count, 1),
    pollingInterval: optional(count),
    pollingJobId: optional(z.guid()),
  }),
  model(
    {
      triggerType: z.literal("pullRequest"),
      ...fromRepository,
      autoCancel: optional(z.boolean()),
      forks: model({ enabled: falseByDefault, allowSecrets: falseByDefault, allowFullAccessToken: falseByDefault }),
      isCommentRequiredForPullRequest: falseByDefault,
      requireCommentsForNonTeamMembersOnly: falseByDefault,
      requireCommentsForNonTeamMemberAndNonContributors: falseByDefault,
    },
    "pipelineTriggerSettings",
  ),
  model({
    triggerType: z.literal("buildCompletion"),
    branchFilters: filters,
    // Clients send anything from a reference to the whole definition.
    definition: z.object({ id: z.int() }),
    requiresSuccessfulBuild: falseByDefault,
  }),
  model({ triggerType: z.literal("schedule"), schedules: z.array(schedule) }),
]);

const parallel = { maxConcurrency: z.int().min(1), continueOnError: falseByDefault };
const once = model({ type: z.literal(0) });
const perValue = model({ type: z.literal(1), ...parallel, multipliers: z.array(z.string()) });
const perAgent = model({ type: z.literal(2), ...parallel });

const target = z.discriminatedUnion("type", [
  model(
    {
      type: z.literal(1),
      executionOptions: optional(z.discriminatedUnion("type", [once, perValue, perAgent])),
      demands: optional(z.array(nonBlank)),
      allowScriptsAuthAccessOption: falseByDefault,
    },
    "agentSpecification queue",
  ),
  model({ type: z.literal(2), executionOptions: optional(z.discriminatedUnion("type", [once, perValue])) }),
]);

const phase = model(
  {
    name: nonBlank,
    refName: nonBlank,
    condition: optional(z.string()),
    dependencies: optional(z.array(model({ scope: nonBlank, event: oneOf("Completed") }))),
    target,
    jobTimeoutInMinutes: optional(count),
    jobCancelTimeoutInMinutes: optional(count.max(60)),
    jobAuthorizationScope: optional(scope),
    // The vendor reads names without regard to case, and Microsoft's provider spells this one so.
    JobAuthorizationScope: optional(scope),
    steps: anyList,
  },
  "variables",
).transform(({ JobAuthorizationScope, ...rest }) => ({
  ...rest,
  jobAuthorizationScope: rest.jobAuthorizationScope ?? JobAuthorizationScope ?? "projectCollection",
}));

const designerProcess = model({
  type: z.literal(1),
  phases: withDefault(z.array(phase), []),
  target: optional(model({ agentSpecification: model({ identifier: nonBlank }) })),
});
const yamlProcess = model({ type: z.literal(2).optional(), yamlFilename: z.string() }, "errors resources");

const repository = model({
  id: nonBlank,
  type: oneOf("TfsGit", "GitHub", "GitHubEnterprise", "Bitbucket", "Git"),
  name: optional(z.string()),
  url: optional(z.string()),
  defaultBranch: optional(z.string()),
  clean: optional(z.string()),
  checkoutSubmodules: falseByDefault,
  rootFolder: optional(z.string()),
  properties: withDefault(z.record(z.string(), z.string()), {}),
});

/** The spec's BuildDefinition. */
export const definitionBody = model(
  {
    id: optional(z.int()),
    revision: optional(z.int()),
    name: nonBlank.max(260).regex(/^[^"/:<>\\|$@%*?]*$/, "holds a character that a name may not have"),
    path: withDefault(folderPath, "\\"),
    type: withDefault(enumeration({ build: 2 }), "build"),
    quality: withDefault(enumeration({ definition: 1, draft: 2 }), "definition"),
    queueStatus: withDefault(enumeration({ enabled: 0, paused: 1, disabled: 2 }), "enabled"),
    queue: optional(model({ id: optional(z.int()), name: optional(z.string()) }, "_links pool url")),
    jobAuthorizationScope: withDefault(scope, "projectCollection"),
    jobTimeoutInMinutes: withDefault(count, 60),
    jobCancelTimeoutInMinutes: withDefault(count, 5),
    repository,
    process: z.discriminatedUnion("type", [designerProcess, yamlProcess]),
    // Microsoft's provider sends null for a trigger that is switched off.
    triggers: withDefault(z.array(trigger.nullable()), []).transform((all) => all.filter((one) => one !== null)),
    variables: withDefault(
      z.record(
        nonBlank,
        model({ value: optional(z.string()), isSecret: falseByDefault, allowOverride: falseByDefault }),
      ),
      {},
    ),
    variableGroups: withDefault(z.array(model({ id: z.int() }, "alias description name type variables")), []),
    badgeEnabled: optional(z.boolean()),
    buildNumberFormat: optional(z.string()),
    comment: optional(z.string()),
    description: optional(z.string()),
    dropLocation: optional(z.string()),
    demands: anyList,
    options: anyList,
    retentionRules: anyList,
    tags: optional(z.array(z.string())),
  },
  "_links authoredBy createdDate draftOf drafts latestBuild latestCompletedBuild metrics processParameters project " +
    "properties uri url",
);

export type DefinitionBody = z.output<typeof definitionBody>;
