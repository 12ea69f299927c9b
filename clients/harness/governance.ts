// A save that an OPA policy denies is answered with HTTP 200, no entity, and the evaluation.
// https://github.com/harness/terraform-provider-harness/blob/v0.45.0/helpers/governance.go#L12

interface Evaluation {
  deny?: boolean;
  id?: string;
  identifier?: string;
  details?: PolicySet[];
  policy_set_metadata?: PolicySet[];
}

interface PolicySet {
  policyMetadata?: Policy[];
  policy_metadata?: Policy[];
}

interface Policy {
  status?: string;
  identifier?: string;
  name?: string;
  policyName?: string;
  policy_name?: string;
  denyMessages?: string[];
  deny_messages?: string[];
}

interface SaveReply {
  data?: { governanceMetadata?: Evaluation };
  governance_metadata?: Evaluation | Evaluation[];
}

/** Which policies denied a request and why, if any did. It reads the classic spelling and that of `/v1`. */
export function denialIn(body: unknown): string | undefined {
  const reply = Object(body) as SaveReply;
  const denial = [reply.data?.governanceMetadata, reply.governance_metadata].flat().find((one) => one?.deny);
  if (!denial) return undefined;
  const verdicts = (denial.details ?? denial.policy_set_metadata ?? [])
    .flatMap((set) => set.policyMetadata ?? set.policy_metadata ?? [])
    .filter(({ status }) => status?.toLowerCase() === "error")
    .map((policy) => {
      const reasons = (policy.denyMessages ?? policy.deny_messages ?? []).join(", ");
      return `the policy "${policy.policyName ?? policy.policy_name ?? policy.name ?? policy.identifier}"${reasons && `: ${reasons}`}`;
    });
  const evaluation = denial.id ?? denial.identifier;
  return `denied by ${verdicts.join(" and by ") || "a policy"}${evaluation ? ` (evaluation ${evaluation})` : ""}`;
}
