import { inModule } from "../../../clients/harness/contents";
import { Checks, type Check } from "../../../clients/harness/idp/checks";
import { log } from "../../../operation";
import { ACCOUNT, boolean, isEmpty, list, number, object, objectLookup, pick, set, STABLE, string } from "../../core";
import { entityFields, identifier } from "../shared/fields";
import { listedIn } from "../shared/listing";
import { idOutput } from "../shared/lookup";
import { harness } from "../vendor";

const rule = object({
  /** Its id, which Harness makes up when this is unset. */
  identifier: string({ serverDefault: true }),
  /** The data source, such as `github` or `catalog`. */
  dataSourceIdentifier: string({ required: true, minLength: 1, wire: "data_source_identifier" }),
  /** What to ask that source, such as `isFileExists`. */
  dataPointIdentifier: string({ required: true, minLength: 1, wire: "data_point_identifier" }),
  /** How to compare the answer, such as `==`. */
  operator: string({ required: true, minLength: 1 }),
  /** What to compare it with. */
  value: string(),
  /** What the rule is for. */
  ruleDescription: string({ wire: "rule_description" }),
  /** The data point's arguments. */
  inputValues: list(
    object({
      /** The argument's name, such as `filePath`. */
      key: string({ required: true }),
      /** Its value. */
      value: string({ required: true }),
    }),
    { wire: "input_values" },
  ),
});

/** The digits that Harness adds are no drift: a replacement would only get others. */
const withoutLastDigits = (text: string): string => text.replace(/(?<!\d)\d+$/, "");

const address = {
  /** What scorecards call it, and the resource's id. If a deleted check had it, Harness adds digits, which only `id` has. */
  identifier: identifier({ normalizeEcho: withoutLastDigits }),
};

const settings = {
  ...pick(entityFields, "name", "description"),
  /** Labels. */
  tags: set(string()),
  /** `ALL_OF` or `ANY_OF` its `rules`, or `ADVANCED` for an `expression`. */
  ruleStrategy: string({ required: true, oneOf: ["ALL_OF", "ANY_OF", "ADVANCED"], wire: "rule_strategy" }),
  /** The rules to combine. With `ADVANCED`, Harness derives them from the expression. */
  rules: list(rule, {
    serverDefault: true,
    unusedWhen: ({ ruleStrategy }) => ruleStrategy === "ADVANCED" && "when ruleStrategy is ADVANCED",
    changesWith: "any",
  }),
  /** The JEXL expression of an `ADVANCED` check. Otherwise Harness derives it from the rules. */
  expression: string({
    serverDefault: true,
    changesWith: ["rules", "ruleStrategy"],
    unusedWhen: ({ ruleStrategy }) =>
      ["ALL_OF", "ANY_OF"].includes(String(ruleStrategy)) && "unless ruleStrategy is ADVANCED",
  }),
  /** The result when the data is missing: `PASS` or `FAIL`. */
  defaultBehaviour: string({ required: true, oneOf: ["PASS", "FAIL"], wire: "default_behaviour" }),
  /** What the portal shows when it fails. */
  failMessage: string({ wire: "fail_message" }),
};

const ruleDescription = {
  /** What its rules are for. Harness does not show it again. */
  ruleDescription: string({ wire: "rule_description", writeOnly: true }),
};

const outputs = {
  /** Whether the account made it. */
  custom: boolean(STABLE),
  /** Whether Harness manages it. */
  harnessManaged: boolean({ wire: "harness_managed", ...STABLE }),
  /** The share of entities that pass it. */
  percentage: number({ changesWith: "any" }),
};

const WRITTEN = [
  "name",
  "description",
  "tags",
  "rule_strategy",
  "default_behaviour",
  "fail_message",
  "rule_description",
];

/** A custom check, for the scorecards of the Internal Developer Portal. */
export const idpScorecardCheck = harness.resource({
  type: "platform.IdpScorecardCheck",
  inputs: { ...address, ...settings, ...ruleDescription },
  outputs,
  validate: ({ ruleStrategy, rules, expression }) =>
    (ruleStrategy === "ADVANCED" ? !expression?.trim() : isEmpty(rules)) && {
      path: ruleStrategy === "ADVANCED" ? "expression" : "rules",
      reason: `is required when ruleStrategy is ${ruleStrategy}`,
    },
  identity: ["identifier"],
  idFrom: ["identifier"],
  importId: "{id}",
  holds: false,
  listing: listedIn([ACCOUNT], ({ client }) => inModule(client, "IDP", () => new Checks(client).list())),

  read: ({ client, id }) => new Checks(client).find(id),
  find: ({ client, body }) => new Checks(client).madeFor(body as Check),
  async create({ client, inputs, body }) {
    const id = await new Checks(client).create(body as Check);
    if (id !== inputs.identifier) {
      log.warn(`A deleted check had this identifier, so Harness calls this one ${id}. Give scorecards its id.`);
    }
    return id;
  },
  update: ({ client, id, inputs, merged }) =>
    new Checks(client).update(
      id,
      pick(merged, ...WRITTEN, inputs.ruleStrategy === "ADVANCED" ? "expression" : "rules"),
    ),
  delete: ({ client, id }) => new Checks(client).delete(id),
});

/** Reads a scorecard check: the account's own, or else one of Harness's. */
export const getIdpScorecardCheck = objectLookup(harness, {
  name: "platform.getIdpScorecardCheck",
  address,
  outputs: { ...settings, ...ruleDescription, ...outputs, ...idOutput },
  expectable: [],
  async find(client, { identifier }) {
    const checks = new Checks(client);
    return (await checks.find(identifier)) ?? checks.findBuiltIn(identifier);
  },
});
