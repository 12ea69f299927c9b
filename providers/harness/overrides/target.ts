// What an override applies to. A target has one override at most.
import type { OverrideTarget } from "../../../clients/harness/stored";
import { STABLE, string, type Objection, type ValuesOf } from "../../core";
import { anyScope, identifier } from "../shared/fields";
import { addressPart, qualified, sameScope } from "../shared/references";
import { CLUSTER, ENVIRONMENT, SERVICE } from "../shared/targets";

/**
 * In the order that Harness joins them into an identifier.
 * https://github.com/vigneswara-propelo/harness-core/blob/1dcec145c5/125-cd-nextgen/modules/common/core/src/main/java/io/harness/cdng/service/steps/helpers/serviceoverridesv2/validators/EnvServiceOverrideRequestParamsHandler.java#L49
 */
const PARTS = [
  ["serviceId", /SERVICE/],
  ["infraId", /^INFRA/],
  ["clusterId", /^CLUSTER/],
] as const;

export const targetFields = {
  /** The resource's id. Unset, it is the references to what it applies to, joined by `_`. */
  identifier: { ...identifier(), presence: "optional" as const, serverDefault: true, ...STABLE },
  ...anyScope,
  /**
   * What it applies to: an environment, one of its infrastructures or one of its GitOps clusters, for all services or
   * for one.
   */
  type: string({
    required: true,
    replaceOnChange: true,
    oneOf: ["ENV", "INFRA", "CLUSTER"].flatMap((level) => [`${level}_GLOBAL_OVERRIDE`, `${level}_SERVICE_OVERRIDE`]),
  }),
  /** The environment: its identifier, after `org.` or `account.` if it is in a scope above. */
  envId: string({ ...addressPart, required: true, minLength: 1, wire: "environmentRef", references: ENVIRONMENT }),
  /** The service, named in the same way, for the `_SERVICE_` types. */
  serviceId: string({ ...addressPart, alwaysShown: true, ...STABLE, wire: "serviceRef", references: SERVICE }),
  /** The identifier of the infrastructure, for the `INFRA_` types. */
  infraId: string({
    replaceOnChange: true,
    alwaysShown: true,
    ...STABLE,
    wire: "infraIdentifier",
    references: "platform.Infrastructure",
  }),
  /** The identifier of the cluster, for the `CLUSTER_` types. */
  clusterId: string({
    replaceOnChange: true,
    alwaysShown: true,
    ...STABLE,
    wire: "clusterIdentifier",
    references: CLUSTER,
  }),
};

export type Target = ValuesOf<typeof targetFields>;

export const targetRules = PARTS.map(
  ([name, types]) =>
    (inputs: Target): Objection =>
      types.test(inputs.type) && !inputs[name] && { path: name, reason: `is required when type is ${inputs.type}` },
);

/**
 * Above a project, Harness refuses an environment that lacks its scope's prefix.
 * https://github.com/vigneswara-propelo/harness-core/blob/1dcec145c507a87fc596b148cc2fc73d47cbc9cc/125-cd-nextgen/modules/common/core/src/main/java/io/harness/cdng/service/steps/helpers/serviceoverridesv2/validators/ServiceOverrideValidatorServiceImpl.java#L232
 */
export function targetOf(at: Partial<Target>): OverrideTarget {
  return {
    type: at.type ?? "",
    environmentRef: qualified(at.envId ?? "", at),
    serviceRef: at.serviceId ? qualified(at.serviceId, at) : undefined,
    infraIdentifier: at.infraId || undefined,
    clusterIdentifier: at.clusterId || undefined,
  };
}

function referencesOf(at: Partial<Target>): unknown[] {
  const { type, environmentRef, serviceRef, infraIdentifier, clusterIdentifier } = targetOf(at);
  const parts = [serviceRef, infraIdentifier, clusterIdentifier].filter((_, index) => PARTS[index]?.[1].test(type));
  return [environmentRef, ...parts];
}

export const identifierOf = (at: Partial<Target>): string =>
  at.identifier || referencesOf(at).join("_").replaceAll(".", "_");

export function collides(olds: Partial<Target>, news: Partial<Target>): boolean {
  const isSameTarget = olds.type === news.type && referencesOf(olds).join() === referencesOf(news).join();
  return sameScope(olds, news) && (isSameTarget || identifierOf(olds) === identifierOf(news));
}
