import { accessRoutes, listPermissions } from "../../../clients/harness/access";
import { roleContents } from "../../../clients/harness/contents";
import { boolean, list, object, set, STABLE, string, omit } from "../../core";
import { addressIn } from "../shared/contents";
import { entity, projectNeedsOrganization } from "../shared/entity";
import { entityFields } from "../shared/fields";
import { entitiesOf, inEveryScope } from "../shared/listing";
import { lookupOf } from "../shared/lookup";
import { levelOf, LEVELS, queryScope, withScope } from "../shared/scope";
import { harness } from "../vendor";

/**
 * Some releases add these to every role, so a role that has only these does not count as granting access.
 * https://github.com/vigneswara-propelo/harness-core/blob/1dcec145c5/access-control/libs/core/src/main/java/io/harness/accesscontrol/roles/RoleServiceImpl.java#L333
 */
const IN_EVERY_ROLE = ["core_account_view", "core_organization_view", "core_project_view"];

/** A set of permissions, to be given with `RoleAssignments`. It is not deleted or replaced while it is assigned. */
export const roles = entity({
  type: "platform.Roles",
  route: accessRoutes.roles,
  inputs: {
    ...entityFields,
    ...queryScope,
    /** What it allows, such as `core_pipeline_view`. Those that Harness adds to every role may be left out. */
    permissions: set(string(), {
      cleared: [],
      grantsAccess: (held) => held.some((permission) => !IN_EVERY_ROLE.includes(permission)),
    }),
    /** The levels at which it can be assigned. Unset, that is its own. */
    allowedScopeLevels: set(string({ oneOf: LEVELS }), { serverDefault: true, replaceOnChange: true, ...STABLE }),
  },
  contents: (context) => roleContents(context.client, addressIn(context)),
  listing: inEveryScope(entitiesOf(accessRoutes.roles)),
  deriveInputs: (role) => (role.allowedScopeLevels?.join() === levelOf(role) ? omit(role, "allowedScopeLevels") : role),
  validate: (role) =>
    !!role.allowedScopeLevels?.length &&
    !role.allowedScopeLevels.includes(levelOf(role)) && {
      path: "allowedScopeLevels",
      reason: `must include ${levelOf(role)}, the role's own level`,
    },
  // Harness adds some permissions to every role. Where the program does not list them, they are not drift.
  // https://github.com/vigneswara-propelo/harness-core/blob/1dcec145c507a87fc596b148cc2fc73d47cbc9cc/access-control/libs/core/src/main/java/io/harness/accesscontrol/roles/RoleServiceImpl.java#L328
  async afterRead(role, { client, state }) {
    const held = (role.permissions ?? []) as string[];
    const unasked = held.filter((permission) => state.permissions && !state.permissions.includes(permission));
    const catalog = unasked.length > 0 ? await listPermissions(client, state) : [];
    const added = catalog.flatMap((one) =>
      one.includeInAllRoles && unasked.includes(one.identifier) ? one.identifier : [],
    );
    return withScope({ ...role, permissions: held.filter((permission) => !added.includes(permission)) }, state);
  },
  // A change of levels alone deletes the role first, and Harness may then refuse any level but that of its scope.
  // https://github.com/vigneswara-propelo/harness-core/blob/1dcec145c507a87fc596b148cc2fc73d47cbc9cc/access-control/libs/core/src/main/java/io/harness/accesscontrol/roles/RoleServiceImpl.java#L320
  async vetReplacement({ replaces }) {
    if (replaces.join() !== "allowedScopeLevels") return;
    throw new Error(
      "Harness cannot change a role's allowedScopeLevels, and may refuse the new ones once the role is deleted. " +
        "Give it another identifier as well.",
    );
  },
});

/** Reads a role, a built-in one too. */
export const getRoles = lookupOf(roles, { expectable: ["allowedScopeLevels", "permissions"] });

/** Lists the permissions that a role of a scope can have. */
export const getPermissions = harness.lookup({
  name: "platform.getPermissions",
  inputs: queryScope,
  validate: projectNeedsOrganization,
  outputs: {
    /** The account, organization and project, joined by slashes. */
    id: string(),
    /** The permissions. */
    permissions: list(
      object({
        /** What a role calls it. */
        identifier: string(),
        /** The name that Harness displays. */
        name: string(),
        /** Its stage in life, such as `ACTIVE`. */
        status: string(),
        /** The kind of resource that it is about. */
        resourceType: string(),
        /** What it allows, such as `view`. */
        action: string(),
        /** The levels at which a role can have it. */
        allowedScopeLevels: set(string()),
        /** Whether Harness adds it to every role. */
        includeInAllRoles: boolean(),
      }),
    ),
  },
  run: async ({ client, inputs }) => ({
    id: [client.accountId, inputs.orgId, inputs.projectId].join("/"),
    permissions: await listPermissions(client, inputs),
  }),
});
