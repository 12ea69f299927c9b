import type { Entity, HarnessClient } from "../../../clients/harness";
import { AssetGovernance, type GovernanceKind } from "../../../clients/harness/cost";
import { extend, omit, string, type Fields, type Hooks, type Member, type ResourceDefinition } from "../../core";
import { inAccount } from "../shared/cost";
import { harness } from "../vendor";

export const RULE = "governance.Rule";
export const RULE_SET = "governance.RuleSet";

export const governanceFields = {
  /** Its name, which is unique among its kind in the account. */
  name: string({ minLength: 1, autoName: true }),
  /** What it is for. */
  description: string({ cleared: "" }),
  // Harness ignores another cloud in a rule's update, and refuses it in the others'.
  /** The cloud that it is for. */
  cloudProvider: string({ required: true, replaceOnChange: true, oneOf: ["AWS", "AZURE", "GCP"] }),
};

export const uuidOutput = {
  /** Its id. */
  id: string({ readFrom: "uuid" }),
};

/** A rule, a rule set or an enforcement. Its id is the one that Harness gives it. */
export function governed<I extends Fields & typeof governanceFields, O extends Fields>({
  kind,
  ...member
}: Member<HarnessClient, I, O, Entity> & { kind: GovernanceKind }): ResourceDefinition<I, O> {
  const api = (client: HarnessClient): AssetGovernance => new AssetGovernance(client, kind);
  const family: Hooks<HarnessClient, typeof governanceFields, Fields, Entity> = {
    identity: ["name"],
    holds: false,
    importId: "{id}",
    listing: inAccount(async (client) => (await api(client).list()).map(({ uuid }) => ({ id: uuid }))),

    read: ({ client, id }) => api(client).find(id),
    find: async ({ client, inputs }) => (await api(client).named(inputs.name))?.uuid,
    create: ({ client, body }) => api(client).create(body),
    // Servers of 2024 refuse a rule's or a set's own name as a duplicate.
    // https://github.com/vigneswara-propelo/harness-core/blob/1dcec145c5/450-ce-views/src/main/java/io/harness/ccm/views/dao/RuleDAO.java#L223
    update: ({ client, id, body, live }) => api(client).update(id, body.name === live.name ? omit(body, "name") : body),
    delete: ({ client, id }) => api(client).delete(id),
  };
  return harness.resource(extend<HarnessClient, typeof governanceFields, I, O, Entity>(family, member));
}
