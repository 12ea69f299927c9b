import { LifecycleRules } from "../../../clients/harness/artifactRegistry/lifecycleRules";
import { inModule } from "../../../clients/harness/contents";
import { boolean, integer, isEmpty, list, object, pick, set, STABLE, string } from "../../core";
import type { ListField, Objection, StringField, Values } from "../../core";
import { projectNeedsOrganization } from "../shared/entity";
import { inEveryScope } from "../shared/listing";
import { expectOwnAccount, ownAccount, queryScope } from "../shared/scope";
import { setByHarness } from "../shared/setByHarness";
import { harness } from "../vendor";

// https://github.com/harness/harness-go-sdk/blob/v0.8.20/harness/har/model_lifecycle.go
const FILTERS_OF: Record<string, string[]> = {
  DOCKER: ["packageName", "tagName"],
  MAVEN: ["groupId", "packageName", "versionName"],
  HUGGINGFACE: ["model", "dataset", "versionName"],
};

const takes = (packageType: unknown, filter: string): boolean =>
  (FILTERS_OF[String(packageType)] ?? ["packageName", "versionName"]).includes(filter.replace(/AllowedPatterns$/, ""));

function patterns(filter: string): ListField<StringField<"optional">, "optional"> {
  return set(string(), {
    wire: `${filter}AllowedPattern`,
    unusedWhen: ({ packageType }, _, { action }) =>
      action === "PROTECT" && !takes(packageType, filter) && "for this packageType",
  });
}

/** Without a filter that it was given, a rule would delete more than the program says. */
function filtersApply({ action, filterConfig }: { action: string; filterConfig?: Values }): Objection {
  const { packageType, ...filters } = filterConfig ?? {};
  const unused = Object.keys(filters).find((name) => !isEmpty(filters[name]) && !takes(packageType, name));
  const reason = `does not apply to ${String(packageType)} packages, so the rule would delete more than it says`;
  return action === "DELETE" && unused && { path: `filterConfig.${unused}`, reason };
}

/** The same goes for registries that it names, and does not keep to. */
function registriesApply({ action, applyTo }: { action: string; applyTo: Values }): Objection {
  const isIgnored = applyTo.mode === "ALL_IN_SCOPE" && !isEmpty(applyTo.registries);
  const reason = "needs the mode EXPLICIT: with ALL_IN_SCOPE the rule would delete from every registry";
  return action === "DELETE" && isIgnored && { path: "applyTo.registries", reason };
}

const criterion = object({
  /** `KEEP_LAST_N` versions, or those past an age (`AGE_BASED`) or `UNUSED_FOR` a time. */
  type: string({ required: true, oneOf: ["KEEP_LAST_N", "AGE_BASED", "UNUSED_FOR"] }),
  /** The number of versions, or of `unit`s. */
  value: integer({ min: 1, wire: "config.value" }),
  /** `DAYS`, `MONTHS` or `YEARS`. */
  unit: string({ oneOf: ["DAYS", "MONTHS", "YEARS"], wire: "config.unit" }),
});

const inputs = {
  /** The id of its account, which must be the provider's. */
  accountId: { ...ownAccount.accountId, inBody: false },
  ...queryScope,
  /** The name that Harness displays. */
  name: string({ minLength: 1, autoName: true }),
  /** What it is for. */
  description: string(),
  /** Whether to `DELETE` the versions that it matches, or to `PROTECT` them from other rules. */
  action: string({ required: true, oneOf: ["DELETE", "PROTECT"] }),
  /** Only registries of this type of package, such as `DOCKER`. */
  packageType: string(),
  /** The registries that it looks at. */
  applyTo: object(
    {
      /** `ALL_IN_SCOPE`, or `EXPLICIT` for `registries`. */
      mode: string({ required: true, oneOf: ["ALL_IN_SCOPE", "EXPLICIT"] }),
      /** The registries' identifiers. */
      registries: set(string({ references: "platform.HarRegistry" }), {
        unusedWhen: ({ mode }, _, { action }) =>
          action === "PROTECT" && mode === "ALL_IN_SCOPE" && "unless mode is EXPLICIT",
      }),
    },
    {
      required: true,
      validate: ({ mode, registries }) =>
        mode === "EXPLICIT" &&
        isEmpty(registries) && { path: "registries", reason: "is required when mode is EXPLICIT" },
    },
  ),
  /** Which versions it takes. */
  criteria: object({
    /** Whether `ALL` or `ANY` of the rules must hold. */
    match: string({ required: true, oneOf: ["ALL", "ANY"] }),
    /** The conditions. */
    rules: list(criterion, { required: true, minItems: 1 }),
  }),
  /** Narrows it by name. Each list has glob patterns. */
  filterConfig: object({
    /** The type of package, which decides what the filters are. */
    packageType: string({ required: true, minLength: 1 }),
    /** Packages or images, for all but `HUGGINGFACE`. */
    packageNameAllowedPatterns: patterns("packageName"),
    /** Versions, for all but `DOCKER`. */
    versionNameAllowedPatterns: patterns("versionName"),
    /** Tags, for `DOCKER`. */
    tagNameAllowedPatterns: patterns("tagName"),
    /** Groups, for `MAVEN`. */
    groupIdAllowedPatterns: patterns("groupId"),
    /** Models, for `HUGGINGFACE`. */
    modelAllowedPatterns: patterns("model"),
    /** Data sets, for `HUGGINGFACE`. */
    datasetAllowedPatterns: patterns("dataset"),
  }),
  /** When it runs. */
  schedule: object({
    /** A cron expression, such as `0 2 * * *`. */
    expression: string({ required: true, minLength: 1 }),
    /** Its time zone, such as `UTC`. */
    timezone: string({ required: true, minLength: 1 }),
  }),
  /** Whether it is in force. No request can say so, and `false` is refused. */
  enabled: boolean({
    ...pick(setByHarness, "readOnly", "deprecated"),
    ...STABLE,
    validate: (enabled) => !enabled && "cannot be false: the API has no way to disable a rule, so it would still run",
  }),
};

const WRITTEN = ["name", "description", "action", "packageType", "applyTo", "criteria", "filterConfig", "schedule"];

/** A rule of Harness Artifact Registry that deletes old versions of artifacts, or protects them from that. */
export const harLifecycleRule = harness.resource({
  type: "platform.HarLifecycleRule",
  inputs,
  outputs: {
    /** Its id. */
    ruleId: string({ wire: "id", ...STABLE }),
    /** When it was made, in milliseconds since 1970. */
    createdAt: integer(STABLE),
    /** When it was last changed. */
    updatedAt: integer({ changesWith: "any" }),
    /** When it last ran. */
    lastRunAt: integer({ changesWith: "any" }),
    /** When it runs next. */
    nextRunAt: integer({ changesWith: "any" }),
  },
  validate: [projectNeedsOrganization, filtersApply, registriesApply],
  lookalikes: ["orgId", "projectId", "name"],
  importId: ["{accountId}/{id}", "{accountId}/{orgId}/{id}", "{accountId}/{orgId}/{projectId}/{id}"],
  holds: false,
  listing: inEveryScope(async ({ client, scope }) => {
    const rules = await inModule(client, "HAR", () => new LifecycleRules(client, scope).list());
    return rules.map(({ id }) => ({ identifier: id, at: { accountId: client.accountId } }));
  }),

  async read({ client, id, state }) {
    expectOwnAccount(client, state);
    const found = await new LifecycleRules(client, state).find(id);
    return found && { ...found, accountIdentifier: client.accountId };
  },
  async find({ client, inputs }) {
    expectOwnAccount(client, inputs);
    const rules = await new LifecycleRules(client, inputs).list(inputs.name);
    return rules.filter(({ name }) => name === inputs.name).map(({ id }) => id);
  },
  async create({ client, inputs, body }) {
    expectOwnAccount(client, inputs);
    return (await new LifecycleRules(client, inputs).create(body)).id;
  },
  update({ client, id, inputs, merged }) {
    expectOwnAccount(client, inputs);
    return new LifecycleRules(client, inputs).update(id, pick(merged, ...WRITTEN));
  },
  delete: ({ client, id, state }) => new LifecycleRules(client, state).delete(id),
});
