import { inModule } from "../../../clients/harness/contents";
import { Scorecards } from "../../../clients/harness/idp/scorecards";
import { ACCOUNT, boolean, integer, list, number, object, objectLookup, omit, pick, set, string } from "../../core";
import { entityFields } from "../shared/fields";
import { listedIn } from "../shared/listing";
import { idOutput } from "../shared/lookup";
import { setByHarness } from "../shared/setByHarness";
import { harness } from "../vendor";

const filter = {
  /** The kind of catalog entity, such as `component`. */
  kind: string({ required: true, minLength: 1 }),
  /** Only entities of this type, such as `service`. */
  type: string(),
  /** Only entities with one of these owners. */
  owners: set(string()),
  /** Only entities with these tags. */
  tags: set(string()),
  /** Only entities in one of these stages, such as `production`. */
  lifecycles: set(string(), { wire: "lifecycle" }),
  /** Only entities in these scopes. */
  scopes: set(string()),
};

const check = object({
  /** The check's id. */
  identifier: string({ required: true, minLength: 1, references: "platform.IdpScorecardCheck" }),
  /** Whether it is one of the account's checks, and not one of Harness's. */
  custom: boolean({ required: true }),
  /** Its weight in the score, when `weightageStrategy` is `CUSTOM`. */
  weightage: number({ min: 0, serverDefault: true }),
  /** The check's name. */
  name: string(setByHarness),
  /** The check's description. */
  description: string(setByHarness),
});

const settings = {
  ...pick(entityFields, "name", "description"),
  /** Whether the portal computes and shows it. */
  published: boolean({ required: true }),
  /** Whether it is computed only on request. */
  onDemand: boolean({ wire: "on_demand", cleared: false }),
  /** The group of tiers that its scores are sorted into. */
  tierGroupIdentifier: string({ wire: "tier_group_identifier", serverDefault: true, changesWith: "any" }),
  /** `EQUAL_WEIGHTS`, or `CUSTOM` for each check's `weightage`. */
  weightageStrategy: string({
    wire: "weightage_strategy",
    oneOf: ["EQUAL_WEIGHTS", "CUSTOM"],
    serverDefault: true,
    changesWith: "any",
  }),
  /** The checks that make up the score. */
  checks: set(check, { required: true, minItems: 1, key: "identifier", changesWith: "any" }),
};

const outputs = {
  /** The identifiers of its checks that were deleted. */
  checksMissings: list(string(), { wire: "checks_missing", changesWith: "any" }),
  /** How many entities it scores. */
  components: integer({ changesWith: "any" }),
  /** Their average score. */
  percentage: number({ changesWith: "any" }),
  /** How the entities are spread over the tiers. */
  tierAnalytics: list(
    object({
      /** The tier's name. */
      tierName: string({ wire: "tier_name" }),
      /** Its color. */
      tierColour: string({ wire: "tier_colour" }),
      /** Its lowest score. */
      minScore: integer({ wire: "min_score" }),
      /** Its highest score. */
      maxScore: integer({ wire: "max_score" }),
      /** How many entities are in it. */
      componentCount: integer({ wire: "component_count" }),
      /** Their share of all. */
      percentage: number(),
    }),
    { wire: "tier_analytics", changesWith: "any" },
  ),
};

/** A scorecard of the Internal Developer Portal, which scores catalog entities by its checks. */
export const idpScorecard = harness.resource({
  type: "platform.IdpScorecard",
  inputs: {
    ...pick(entityFields, "identifier"),
    ...settings,
    /** The entities that it scores. */
    filter: object(filter, { required: true }),
  },
  outputs,
  identity: ["identifier"],
  idFrom: ["identifier"],
  importId: "{id}",
  holds: "the history of its scores",
  listing: listedIn([ACCOUNT], ({ client }) => inModule(client, "IDP", () => new Scorecards(client).list())),

  read: ({ client, id }) => new Scorecards(client).find(id),
  find: async ({ client, inputs }) => (await new Scorecards(client).find(inputs.identifier))?.identifier,
  async create({ client, inputs, body }) {
    await new Scorecards(client).create(body);
    return inputs.identifier;
  },
  update: ({ client, id, merged }) =>
    new Scorecards(client).update(id, omit(merged, "checks_missing", "components", "percentage", "tier_analytics")),
  delete: ({ client, id }) => new Scorecards(client).delete(id),
});

/** Reads a scorecard. */
export const getIdpScorecard = objectLookup(harness, {
  name: "platform.getIdpScorecard",
  address: pick(entityFields, "identifier"),
  outputs: {
    ...settings,
    ...outputs,
    ...idOutput,
    /** The entities that it scores, as a list of one. */
    filters: list(object(filter), { wire: "filter", decode: (one) => [one] }),
  },
  expectable: [],
  find: (client, { identifier }) => new Scorecards(client).find(identifier),
});
