import { routes } from "../../../clients/harness";
import { scopeContents } from "../../../clients/harness/contents";
import { ACCOUNT } from "../../core";
import { entity } from "../shared/entity";
import { entityFields, identifier } from "../shared/fields";
import { entitiesOf, listedIn } from "../shared/listing";

/**
 * Harness makes it with the account, and refuses to delete it.
 * https://github.com/vigneswara-propelo/harness-core/blob/1dcec145c5/120-ng-manager/src/main/java/io/harness/ng/core/remote/OrganizationResource.java#L277
 */
const DEFAULT_ORGANIZATION = "default";

/** A group of projects, and a scope for what they share. It is deleted only when it is empty. */
export const organization = entity({
  type: "platform.Organization",
  route: routes.organizations,
  inputs: {
    ...entityFields,
    /** What other resources give as `orgId`, and the resource's id. Unique in the account, whatever its case. */
    identifier: identifier({ ignoreCase: true }),
  },
  contents: ({ client, id }) => scopeContents(client, { orgId: id }),
  listing: {
    ...listedIn([ACCOUNT], entitiesOf(routes.organizations)),
    isScope: true,
    isBuiltIn: (id) => id.toLowerCase() === DEFAULT_ORGANIZATION,
  },
});
