import { accessRoutes } from "../../../clients/harness/access";
import { resourceGroupContents } from "../../../clients/harness/contents";
import { boolean, isEmpty, object, set, STABLE, string, type Values, type ValueOf } from "../../core";
import { block } from "../shared/block";
import { addressIn } from "../shared/contents";
import { entity } from "../shared/entity";
import { anyScope, entityFields, withoutDefaultColor } from "../shared/fields";
import { entitiesOf, inEveryScope } from "../shared/listing";
import { lookupOf } from "../shared/lookup";
import { sameScope } from "../shared/references";
import { expectOwnAccount, levelOf, LEVELS, ownAccount } from "../shared/scope";
import { ORGANIZATION, PROJECT } from "../shared/targets";

const includedScope = object({
  /** Whether the organizations and projects inside that scope count too. */
  filter: string({ required: true, oneOf: ["EXCLUDING_CHILD_SCOPES", "INCLUDING_CHILD_SCOPES"] }),
  /** The scope's account. */
  accountId: string({ wire: "accountIdentifier" }),
  /** The scope's organization. */
  orgId: string({ wire: "orgIdentifier", grantsAccess: true, references: ORGANIZATION }),
  /** The scope's project. */
  projectId: string({ wire: "projectIdentifier", grantsAccess: true, references: PROJECT }),
});

/** Harness fills in the group's own scope for one that names none. */
const reachesFurther = (scopes: ValueOf<typeof includedScope>[], group: Values): boolean =>
  scopes.some((scope) => scope.filter !== "EXCLUDING_CHILD_SCOPES" || !sameScope(scope, group));

const resource = object({
  /** The kind of resource, such as `CONNECTOR` or `PIPELINE`. */
  resourceType: string({ required: true, minLength: 1 }),
  /** Only the resources with these identifiers. */
  identifiers: set(string()),
  /** Only the resources with such an attribute. */
  attributeFilters: block(
    {
      /** The attribute to look at. */
      attributeName: string({ oneOf: ["category", "type", "labels", "tag", "tags"] }),
      /** The values to look for, such as `CODE_REPO` for a category or `Production` for a type. */
      attributeValues: set(string()),
    },
    { wire: "attributeFilter" },
  ),
});

/** The resources that a role assignment applies to. It is not deleted or replaced while there is one. */
export const resourceGroup = entity({
  type: "platform.ResourceGroup",
  route: accessRoutes.resourceGroups,
  inputs: {
    ...entityFields,
    ...anyScope,
    ...ownAccount,
    /** The color that marks it in the web app, such as `#0063F7`. */
    color: string({ serverDefault: true, ...STABLE }),
    /** The level at which it can be used, which is always its own. */
    allowedScopeLevels: set(string({ oneOf: LEVELS }), {
      serverDefault: true,
      normalize: () => "its own level",
      unusedWhen: (group) =>
        ((group.allowedScopeLevels ?? []) as string[]).some((level) => level !== levelOf(group)) &&
        `as Harness allows a resource group at its own level alone, here ${levelOf(group)}`,
      ...STABLE,
    }),
    /** Where its resources are. Unset, that is its own scope, without those inside. */
    includedScopes: set(includedScope, { grantsAccess: reachesFurther, hidden: "whenUnset" }),
    /** Which resources of those scopes it holds. */
    resourceFilters: block(
      {
        /** Whether it holds every resource. */
        includeAllResources: boolean({ grantsAccess: true }),
        /** The resources that it holds, by kind. */
        resources: set(resource, { grantsAccess: true }),
      },
      { wire: "resourceFilter", cleared: {} },
    ),
  },
  contents: (context) => resourceGroupContents(context.client, addressIn(context)),
  listing: inEveryScope(entitiesOf(accessRoutes.resourceGroups)),
  deriveInputs: ({ includedScopes = [], ...derived }) => ({
    ...withoutDefaultColor(derived),
    allowedScopeLevels: undefined,
    includedScopes: reachesFurther(includedScopes, derived) ? includedScopes : undefined,
  }),
  override: (family) => ({
    async create(context) {
      expectOwnAccount(context.client, context.inputs);
      return family.create({ ...context, body: { resourceFilter: {}, ...context.body } });
    },
    // With no `includedScopes`, a create gets the group's scope, but an update would leave it with no scope at all.
    // https://github.com/vigneswara-propelo/harness-core/blob/1dcec145c507a87fc596b148cc2fc73d47cbc9cc/platform-service/modules/resource-group-service/src/main/java/io/harness/resourcegroup/framework/v2/service/impl/ResourceGroupServiceImpl.java#L403
    update(context) {
      if (!isEmpty(context.merged.includedScopes)) return family.update(context);
      const { accountIdentifier, orgIdentifier, projectIdentifier } = context.merged;
      const scope = { filter: "EXCLUDING_CHILD_SCOPES", accountIdentifier, orgIdentifier, projectIdentifier };
      return family.update({ ...context, merged: { ...context.merged, includedScopes: [scope] } });
    },
  }),
});

/** Reads a resource group, a built-in one too. */
export const getResourceGroup = lookupOf(resourceGroup);
