// What the central notification types have in common. They call their scope `org` and `project`.
import type { Scope } from "../../../clients/harness";
import { integer, object, set, STABLE, string } from "../../core";
import { anyScope, entityFields } from "../shared/fields";
import { TEMPLATE } from "../shared/targets";

export const CHANNEL_TYPES = ["EMAIL", "SLACK", "PAGERDUTY", "MSTEAMS", "WEBHOOK", "DATADOG"];

export const named = {
  /** What other entities call it, and the resource's id. Unique among its kind in its scope. */
  identifier: entityFields.identifier,
  /** The name that Harness displays. */
  name: entityFields.name,
};

export const centralScope = {
  /** The identifier of its organization. Unset, it belongs to the account. */
  org: { ...anyScope.orgId, wire: "org" },
  /** The identifier of its project, in the organization `org`. */
  project: { ...anyScope.projectId, wire: "project" },
};

export interface CentralScope {
  org?: string;
  project?: string;
}

export const scopeOf = ({ org, project }: CentralScope): Scope => ({ orgId: org, projectId: project });

export const status = string({ default: "ENABLED", oneOf: ["ENABLED", "DISABLED"] });

export const times = {
  /** When it was made, in milliseconds since 1970. */
  created: integer(STABLE),
  /** When it last changed, in milliseconds since 1970. */
  lastModified: integer({ readFrom: "last_modified", changesWith: "any" }),
};

export const centralOutputs = {
  /** The id of its account. */
  account: string(STABLE),
  ...times,
};

export const templateFields = {
  /** The notification template, with `account.` or `org.` in front for one of a higher scope. */
  templateRef: string({ required: true, wire: "template_ref", references: TEMPLATE }),
  /** The template's version. */
  versionLabel: string({ required: true, wire: "version_label" }),
  /** The values of the template's inputs. */
  variables: set(
    object({
      /** The input's name. */
      name: string({ required: true }),
      /** Its value. */
      value: string({ required: true }),
      /** Its type, such as `string`. */
      type: string(),
    }),
    { key: "name" },
  ),
};
