import { STABLE, string } from "../../core";
import { queryScope } from "../shared/scope";

export const scopeFields = {
  /** The identifier of its organization. Unset, it belongs to the account. */
  orgIdentifier: { ...queryScope.orgId, wire: "organizationIdentifier" },
  /** The identifier of its project, in the organization `orgIdentifier`. */
  projectIdentifier: queryScope.projectId,
};

export const correlation = {
  /** A label for its requests, to find them by in Harness's logs. */
  correlationId: string({ local: "it labels the requests, and is no part of the object" }),
};

export const lookupScope = {
  /** The identifier of its organization. Unset, it belongs to the account. */
  orgIdentifier: string(),
  /** The identifier of its project. */
  projectIdentifier: string(),
};

export const times = {
  /** When it was made. */
  createdAt: string(STABLE),
  /** When it last changed. */
  updatedAt: string({ changesWith: "any" }),
};

export const needsOrganization = (scope: { orgIdentifier?: string; projectIdentifier?: string }): string | false =>
  !!scope.projectIdentifier && !scope.orgIdentifier && "needs orgIdentifier beside projectIdentifier";
