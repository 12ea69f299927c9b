// The fields that most of the chaos module's objects have.
import { boolean, integer, set, string } from "../../core";
import { projectScope } from "../shared/fields";
import { queryScope } from "../shared/scope";

export const HUB = "chaos.HubV2";
export const INFRASTRUCTURE = "chaos.InfrastructureV2";

export const labels = {
  /** The name that Harness displays. */
  name: string({ minLength: 1, autoName: true }),
  /** What it is for. */
  description: string({ cleared: "" }),
  /** Labels, as plain text. */
  tags: set(string(), { cleared: [] }),
};

/** A read adds the scope with `withScope`, as few replies repeat it and each in its own way. */
export const inAnyScope = queryScope;

export const inProject = {
  /** The identifier of its project's organization. */
  orgId: { ...projectScope.orgId, wire: "orgIdentifier" },
  /** The identifier of its project. */
  projectId: { ...projectScope.projectId, wire: "projectIdentifier" },
};

export const audit = {
  /** When it was made, in milliseconds since 1970. */
  createdAt: integer({ changesWith: [] }),
  /** The id of the user who made it. */
  createdBy: string({ changesWith: [] }),
  /** When it was last changed, in milliseconds since 1970. */
  updatedAt: integer({ changesWith: "any" }),
  /** The id of the user who last changed it. */
  updatedBy: string({ changesWith: "any" }),
};

export const record = {
  ...audit,
  /** The id of its account. */
  accountId: string({ wire: "accountID", changesWith: [] }),
  /** Whether it is marked as deleted. */
  isRemoved: boolean({ changesWith: "any" }),
};

/** For the APIs that give their times as text. */
export const textTimes = {
  /** When it was made. */
  createdAt: string({ changesWith: [] }),
  /** When it was last changed. */
  updatedAt: string({ changesWith: "any" }),
};

export const idResult = {
  /** The id that its resource has. */
  id: string(),
};
