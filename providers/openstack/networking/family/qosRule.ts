import { path } from "../../../../clients/http";
import { pick, string, type Fields, type NoFields, type Listed, type Listing } from "../../../core";
import type { RegionalResource } from "../../shared/regional";
import type { Route } from "../../shared/route";
import type { SearchLookup } from "../../shared/search";
import { underParent } from "../../shared/underParent";
import { type Region } from "../../../../clients/openstack";
import { listAt } from "../../shared/items";
import { ofProject, ownObjects, unlessAbsent } from "../../shared/listing";
import { neutronObject } from "./object";
import { neutronSearch } from "./search";
import { isAdoptable } from "./listing";
import { QOS_POLICIES } from "./routes";

const inPolicy = {
  /** The QoS policy that it is in. */
  qosPolicyId: string({ required: true, replaceOnChange: true, inBody: false, references: "networking.QosPolicy" }),
};

export interface QosRuleKind<I extends Fields> {
  /** Its key in a body. */
  key: string;
  inputs: I;
}

const routeOf = (key: string): Route => ({
  service: "network",
  base: ({ qosPolicyId }) => path`/qos/policies/${qosPolicyId as string}/${key}s`,
  key,
  plural: `${key}s`,
});

const KINDS = ["bandwidth_limit_rule", "dscp_marking_rule", "minimum_bandwidth_rule"];

/** A policy shows its rules of every kind. The first of our kinds reports those that no resource stands for. */
const ruleListing = (key: string): Listing<Region> =>
  ofProject(async (context) => {
    const policies = await unlessAbsent(ownObjects(context, QOS_POLICIES));
    return policies
      .filter((policy) => isAdoptable(context.client, policy))
      .flatMap((policy) =>
        listAt(policy, "rules").flatMap(({ id, type, direction = "" }): Listed[] => {
          const listed = { id: `${policy.id}/${id}`, name: `${policy.name} ${type} ${direction}`.trim() };
          if (KINDS.includes(`${type}_rule`)) return `${type}_rule` === key ? [listed] : [];
          return key === KINDS[0] ? [{ ...listed, unsupported: `No resource stands for a ${type} rule.` }] : [];
        }),
      );
  });

/**
 * A rule of a QoS policy, which has one of a kind for each direction. Its id is `<policy>/<rule>`.
 * https://github.com/openstack/neutron/blob/2131d26f73/neutron/objects/qos/qos_policy_validator.py#L55
 */
export function qosRule<I extends Fields>(
  type: string,
  { key, inputs }: QosRuleKind<I>,
): RegionalResource<I & typeof inPolicy, NoFields> {
  return neutronObject<Fields>({
    type,
    route: routeOf(key),
    inputs: { ...inputs, ...inPolicy },
    identity: "direction" in inputs ? ["qosPolicyId", "direction"] : ["qosPolicyId"],
    idFrom: ["qosPolicyId"],
    listing: ruleListing(key),
    findQuery: () => ({ direction: undefined }),
    lock: ({ qosPolicyId }) => `qos policy ${qosPolicyId}`,
    override: (family) => ({ ...underParent(family, "qosPolicyId", "qosPolicyId/ruleId"), complete: undefined }),
  }) as RegionalResource<I & typeof inPolicy, NoFields>;
}

export function qosRuleSearch<I extends Fields, Filter extends keyof I & string>(
  name: string,
  { key, inputs }: QosRuleKind<I>,
  filters: Filter[],
): SearchLookup<Pick<I, Filter>, typeof inPolicy, I> {
  return neutronSearch<Fields, Fields, Fields>({
    name,
    route: routeOf(key),
    filters: pick(inputs, ...filters),
    arguments: inPolicy,
    outputs: inputs,
    narrow: (rules, context) => rules.map((rule) => ({ ...rule, id: `${context.inputs.qosPolicyId}/${rule.id}` })),
  }) as SearchLookup<Pick<I, Filter>, typeof inPolicy, I>;
}
