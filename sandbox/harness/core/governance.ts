import { randomUUID } from "node:crypto";
import type { Tags } from "./kind";
import { success } from "./replies";
import type { Call } from "./request";

/**
 * The sandbox runs no Rego. Instead a secret, connector or pipeline that carries this tag is denied on create and on
 * update, as if by an OPA policy. The tag's value names the policy: `sandbox-deny:no_public_repos`.
 */
const DENY_TAG = "sandbox-deny";

export interface Denial {
  policy: string;
  policySet: string;
  reason: string;
}

export function denialOf(tags: Tags): Denial | undefined {
  const value = tags[DENY_TAG];
  if (value === undefined) return undefined;
  return { policy: value || "sandbox_policy", policySet: "sandbox_policies", reason: `the tag ${DENY_TAG} is set` };
}

/**
 * The classic APIs' reply to a save that is denied, or else nothing. Its `governanceMetadata` is as Harness's web UI
 * reads it: the Go SDK's `detailsList` is not on the wire.
 */
export function classicDenial(c: Call, type: string, tags: Tags): Response | undefined {
  const denial = denialOf(tags);
  if (!denial) return undefined;
  const { policy, policySet, reason } = denial;
  const verdict = { identifier: policy, policyName: policy, status: "error", denyMessages: [reason] };
  const details = [
    { identifier: policySet, policySetName: policySet, deny: true, status: "error", policyMetadata: [verdict] },
  ];
  const governanceMetadata = { id: randomUUID(), deny: true, status: "error", type, action: "onsave", details };
  return success(c, { [type]: null, governanceMetadata });
}

/** `governance_metadata` of `/v1`. */
export function v1Governance({ policy, policySet, reason }: Denial, type: string): object[] {
  const verdict = { identifier: policy, policy_name: policy, status: "error", deny_messages: [reason] };
  const set = { identifier: policySet, policy_set: policySet, deny: true, status: "error", policy_metadata: [verdict] };
  return [
    { identifier: randomUUID(), deny: true, status: "error", type, action: "onsave", policy_set_metadata: [set] },
  ];
}
