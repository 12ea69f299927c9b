import type { Entity, HarnessClient, Scope } from "../../../clients/harness";
import { listPolicies } from "../../../clients/harness/contents";
import { PolicyCollection } from "../../../clients/harness/policies";
import { boolean, object, set, string } from "../../core";
import { inEveryScope } from "../shared/listing";
import { lookupOf } from "../shared/lookup";
import { POLICY } from "../shared/targets";
import { harness } from "../vendor";
import { addressRules, policyFields } from "./fields";

const link = object({
  /** The policy. Prefix `org.` or `account.` for a wider scope's. */
  identifier: string({ required: true, minLength: 1, references: POLICY }),
  /** Whether a denial stops the action, or only warns. */
  severity: string({ required: true, oneOf: ["warning", "error"] }),
});

const setsOf = (client: HarnessClient, scope: Scope): PolicyCollection =>
  new PolicyCollection(client, "policysets", scope);

/** A linked policy comes back with its own scope, where a program gives a prefix. */
function asReference(policy: Entity, policySet: Entity): Entity {
  const identifier = String(policy.identifier);
  const isNear =
    identifier.includes(".") || (!policy.org_id === !policySet.org_id && !policy.project_id === !policySet.project_id);
  return { ...policy, identifier: isNear ? identifier : `${policy.org_id ? "org" : "account"}.${identifier}` };
}

/** Policies that Harness evaluates when something is done to one type of entity. */
export const policySet = harness.resource({
  ...addressRules,
  type: "platform.PolicySet",
  inputs: {
    ...policyFields,
    /** What it is for. */
    description: string({ cleared: "" }),
    /** The type of entity, such as `pipeline` or `connector`. */
    type: string({ required: true, minLength: 1 }),
    /** When it is evaluated, such as `onsave` or `onrun`. */
    action: string({ required: true, minLength: 1 }),
    /** Whether it is enforced. */
    enabled: boolean({ default: false }),
    /** Its policies. */
    policyReferences: set(link, {
      key: "identifier",
      wire: "policies",
      emptyIsUnset: true,
      cleared: [],
      alwaysShown: true,
      changesWith: ["policies"],
    }),
    /** The older name of `policyReferences`. */
    policies: set(link, {
      key: "identifier",
      emptyIsUnset: true,
      cleared: [],
      alwaysShown: true,
      changesWith: ["policyReferences"],
    }),
  },
  atMostOne: [["policies", "policyReferences"]],
  listing: inEveryScope(({ client, scope }) => listPolicies(client, "policysets", scope)),

  async read({ client, id, state }): Promise<Entity | undefined> {
    const found = await setsOf(client, state).find(id);
    return found && { ...found, policies: ((found.policies ?? []) as Entity[]).map((one) => asReference(one, found)) };
  },
  find: async ({ client, inputs }) => (await setsOf(client, inputs).find(inputs.identifier)) && inputs.identifier,
  async create({ client, inputs, body }) {
    await setsOf(client, inputs).create({ ...body, policies: undefined });
    return inputs.identifier;
  },
  // A create takes no policies.
  // https://github.com/harness/harness-go-sdk/blob/v0.8.20/harness/policymgmt/model_create_request_body2.go#L11
  async complete({ client, id, inputs }) {
    const policies = [...(inputs.policyReferences ?? []), ...(inputs.policies ?? [])];
    if (policies.length > 0) await setsOf(client, inputs).update(id, { policies });
  },
  update({ client, id, inputs, body }) {
    const policies = inputs.policyReferences?.length ? inputs.policyReferences : body.policies;
    return setsOf(client, inputs).update(id, { ...body, identifier: undefined, policies });
  },
  delete: ({ client, id, state }) => setsOf(client, state).delete(id),
});

/** Reads a policy set. */
export const getPolicySet = lookupOf(policySet, {
  expectable: ["type", "action", "enabled", "policies", "policyReferences"],
});
