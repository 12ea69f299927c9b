// What database schemas and instances share.
import { pick, string, type Objection } from "../../core";
import { entityFields, projectScope } from "../shared/fields";

const NO_DESCRIPTION = "Database DevOps keeps no description";

export const databaseFields = {
  ...pick(entityFields, "identifier", "name", "tags"),
  ...projectScope,
  /** A note that is kept in state only: Database DevOps keeps no description. */
  description: string({ local: NO_DESCRIPTION }),
};

export const descriptionStaysInState = ({ description }: { description?: string }): Objection =>
  !!description && { path: "description", reason: `is kept in state only: ${NO_DESCRIPTION}`, isWarning: true };

/** A reply does not repeat the scope that was asked for. */
export const inProject = <T extends object>(
  found: T | undefined,
  at: { orgId: string; projectId: string },
): T | undefined => found && { ...found, org: at.orgId, project: at.projectId };
