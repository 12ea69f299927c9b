import { AS_JSON_PATCH, type AzureDevOps } from "../../../clients/azuredevops";
import type { Path, Query } from "../../../clients/http";
import { STABLE, omit, string, type StringField, type Values } from "../../core";
import { notBlank } from "../fields";
import { sameName } from "../names";
import { requireSuccess, type Outcome } from "./outcome";

const LICENSE_TYPES = ["advanced", "earlyAdopter", "express", "basic", "none", "professional", "stakeholder"];
const LICENSING_SOURCES = ["none", "account", "msdn", "profile", "auto", "trial"];

const spelling = (choices: string[], value: unknown): string | undefined =>
  choices.find((choice) => sameName(choice, String(value)));

/** Basic is the product's name for what the API calls express. */
const licenseTypeOnWire = (value: unknown): string | undefined =>
  sameName(String(value), "basic") ? "express" : spelling(LICENSE_TYPES, value);

type LicenseFields = {
  /** The access level. `basic`, `express` and `earlyAdopter` count as the same, and `advanced` adds Test Plans. */
  accountLicenseType: StringField<"filled">;
  /** Where the license comes from. `msdn` is a Visual Studio subscription. */
  licensingSource: StringField<"filled">;
};

/**
 * The service moves a user who has a Visual Studio subscription to it, and would again after a reset to the default.
 * https://github.com/microsoft/terraform-provider-azuredevops/issues/1589
 */
const isSubscriber = (last: Values, given: Values): boolean =>
  sameName(String(last.licensingSource), "msdn") && !given.accountLicenseType && !given.licensingSource;

/** A subscriber's license is the service's choice, and a program that names none keeps it. */
export const withoutSubscription = <Inputs extends { accountLicenseType?: string; licensingSource?: string }>(
  derived: Inputs,
): Omit<Inputs, "accountLicenseType" | "licensingSource"> =>
  sameName(derived.licensingSource, "msdn") ? omit(derived, "accountLicenseType", "licensingSource") : derived;

/** The fields of a license, which is under `key` in the entitlement. */
export function licenseFields(key: "accessLevel" | "licenseRule"): LicenseFields {
  const keepsValue = key === "accessLevel" ? isSubscriber : undefined;
  return {
    accountLicenseType: string({
      wire: `${key}.accountLicenseType`,
      oneOf: LICENSE_TYPES,
      ignoreCase: true,
      default: "express",
      keepsValue,
      encode: licenseTypeOnWire,
      normalize: (type) => type.toLowerCase().replace(/^(basic|earlyadopter)$/, "express"),
    }),
    licensingSource: string({
      wire: `${key}.licensingSource`,
      oneOf: LICENSING_SOURCES,
      ignoreCase: true,
      default: "account",
      keepsValue,
      encode: (source) => spelling(LICENSING_SOURCES, source),
    }),
  };
}

/** Options for a field that says whom an entitlement is for. The server fills in those that a program leaves out. */
export const naming = { ...notBlank, ...STABLE, ignoreCase: true, serverDefault: true, replaceOnChange: true } as const;

export function originGoesWithId({ origin, originId }: { origin?: string; originId?: string }): string | false {
  return (origin === undefined) !== (originId === undefined) && "needs both origin and originId, or neither";
}

/**
 * The patch's path is `/accessLevel` for a group's rule too.
 * https://github.com/microsoft/terraform-provider-azuredevops/blob/5152042c/azuredevops/internal/service/memberentitlementmanagement/resource_group_entitlement.go#L194
 */
export async function setAccessLevel(client: AzureDevOps, path: Path, value: unknown, query?: Query): Promise<void> {
  const change = [{ op: "replace", path: "/accessLevel", value }];
  requireSuccess(await client.entitlements.patch<Outcome>(path, change, { ...AS_JSON_PATCH, query, idempotent: true }));
}

export interface AccessLevel {
  accountLicenseType?: string;
  licensingSource?: string;
  msdnLicenseType?: string;
}

export interface MemberEntitlement {
  id: string;
  accessLevel?: AccessLevel & { status?: string; assignmentSource?: string };
}

/** A group's rule gives and takes such a license, so it is the `GroupEntitlement`'s. */
export const isByGroupRule = ({ accessLevel }: MemberEntitlement): boolean =>
  sameName(accessLevel?.assignmentSource, "groupRule");

/**
 * A member who was removed stays readable, with one of these statuses.
 * https://github.com/microsoft/terraform-provider-azuredevops/blob/3bd1fdb/azuredevops/internal/service/memberentitlementmanagement/resource_user_entitlement.go#L360
 */
export function unlessRemoved<Member extends MemberEntitlement>(member: Member | undefined): Member | undefined {
  return ["none", "deleted"].includes(member?.accessLevel?.status ?? "") ? undefined : member;
}
