import type { Entity, HarnessClient } from "../../../clients/harness";
import { FlagCollection, type FlagPlace, type Instruction } from "../../../clients/harness/featureFlags";
import { boolean, canonical, list, object, set, STABLE, string, type ValuesOf } from "../../core";
import { expectOwnAccount } from "../shared/scope";
import { harness } from "../vendor";
import { environmentAddress, environmentFields, forTargets, identifiersOf, scopeOnWire } from "./fields";
import { inEnvironments } from "./listing";

const rule = {
  /** The target's attribute to look at, or `identifier` or `name`. */
  attribute: string({ required: true, minLength: 1 }),
  /** How to compare, such as `equal`, `starts_with` or `in`. */
  op: string({ required: true, minLength: 1 }),
  /** What to compare with. */
  values: list(string(), { required: true }),
  /** Whether it matches when the comparison fails. */
  negate: boolean(),
  /** The id that Harness gave it. */
  id: string({ readOnly: true }),
};

type Rule = ValuesOf<typeof rule>;

const inputs = {
  ...environmentFields,
  /** Targets that are in it whatever its rules say. */
  includeds: set(string(), {
    wire: "included",
    grantsAccess: true,
    cleared: [],
    alwaysShown: true,
    changesWith: ["excludeds"],
  }),
  /** Targets that are out of it whatever its rules say. */
  excludeds: set(string(), { wire: "excluded", cleared: [], alwaysShown: true, changesWith: ["includeds"] }),
  /** A target that matches any of these is in it. */
  rules: set(object(rule), { grantsAccess: true, cleared: [], alwaysShown: true, ...STABLE }),
};

interface Segment {
  name: string;
  included: string[];
  excluded: string[];
  rules: Rule[];
}

const groupsOf = (client: HarnessClient, scope: FlagPlace): FlagCollection =>
  new FlagCollection(client, "segments", scope);

const clauseOf = ({ attribute, op, values, negate = false }: Rule): Entity => ({ attribute, op, values, negate });

const notAmong = (rules: Rule[], others: Rule[]): Rule[] =>
  rules.filter((one) => !others.some((other) => canonical(clauseOf(one)) === canonical(clauseOf(other))));

/** Removals go first. Unconfirmed: a target cannot be in both lists. */
function instructionsFor(live: Segment, { name, included, excluded, rules }: Segment): Instruction[] {
  return [
    ...(name === live.name ? [] : [{ kind: "updateName", parameters: { name } }]),
    ...forTargets("removeFromIncludeList", live.included, included),
    ...forTargets("removeFromExcludeList", live.excluded, excluded),
    ...forTargets("addToIncludeList", included, live.included),
    ...forTargets("addToExcludeList", excluded, live.excluded),
    ...notAmong(live.rules, rules).map(({ id }) => ({ kind: "removeClause", parameters: { clauseID: id } })),
    ...notAmong(rules, live.rules).map((one) => ({ kind: "addClause", parameters: clauseOf(one) })),
  ];
}

/** A set of targets, by name and by rule, that a flag can serve a variation to. */
export const featureFlagTargetGroup = harness.resource({
  ...environmentAddress,
  type: "platform.FeatureFlagTargetGroup",
  inputs,
  listing: inEnvironments("segments", "environment"),
  holds: async ({ client, id, state, declared }) => {
    const live = await groupsOf(client, state).find(id);
    const isOthers = (target: string): boolean => !declared.excludeds?.includes(target);
    return identifiersOf(live?.excluded).some(isOthers) && "targets that were excluded from it elsewhere";
  },
  validate({ includeds, excludeds }) {
    const both = excludeds?.findIndex((id) => includeds?.includes(id)) ?? -1;
    return both >= 0 && { path: `excludeds[${both}]`, reason: "is in includeds too" };
  },

  async read({ client, id, state }): Promise<Segment | undefined> {
    const group = await groupsOf(client, state).find<Partial<Segment> & { name: string }>(id);
    return (
      group && {
        ...group,
        ...scopeOnWire(client, state),
        included: identifiersOf(group.included),
        excluded: identifiersOf(group.excluded),
        rules: group.rules ?? [],
      }
    );
  },
  find: async ({ client, inputs }) => (await groupsOf(client, inputs).find(inputs.identifier)) && inputs.identifier,
  async create({ client, inputs, body }) {
    expectOwnAccount(client, inputs);
    await groupsOf(client, { orgId: inputs.orgId }).create({
      ...body,
      project: inputs.projectId,
      rules: inputs.rules?.map(clauseOf),
    });
    return inputs.identifier;
  },
  update: ({ client, id, inputs, body, live }) =>
    groupsOf(client, inputs).instruct(id, instructionsFor(live, { ...live, ...body })),
  delete: ({ client, id, state }) => groupsOf(client, state).delete(id),
  vetReplacement: async ({ client, inputs }) => expectOwnAccount(client, inputs),
});
