import type { Entity, HarnessClient, Route, Scope } from "../../../clients/harness";
import { accessRoutes, listAssignments, Users, type User } from "../../../clients/harness/access";
import type { Principal, RoleAssignment } from "../../../clients/harness/access/roles";
import { ignoreErrors } from "../../../clients/http";
import { precaution } from "../../../operation";
import { boolean, hasUnknown, object, objectLookup, STABLE, string, type Objection, type ValuesOf } from "../../core";
import { block } from "../shared/block";
import { entity } from "../shared/entity";
import { inEveryScope } from "../shared/listing";
import { idOutput } from "../shared/lookup";
import { sameScope } from "../shared/references";
import { levelOf, LEVELS, queryScope, scopeAt, withScope } from "../shared/scope";
import { USER } from "../shared/targets";
import { harness } from "../vendor";
import { bindingKey, releaseGrant } from "./grants";
import { assignmentsIn } from "./listing";

const roleReference = {
  /** The role's identifier. */
  identifier: string({ references: "platform.Roles" }),
  /** The level of the scope that has the role. */
  scopeLevel: string({ oneOf: LEVELS }),
};

// Harness refuses to change an assignment's principal, role or resource group, so each of them replaces.
// https://github.com/vigneswara-propelo/harness-core/blob/1dcec145c5/access-control/libs/core/src/main/java/io/harness/accesscontrol/roleassignments/RoleAssignmentServiceImpl.java#L110
const fields = {
  ...queryScope,
  /** The resource's id. Unset, Harness makes one up. */
  identifier: string({
    replaceOnChange: true,
    serverDefault: true,
    ...STABLE,
    pattern: [/^[a-z_][\w$]{0,127}$/i, "start with a letter or _, and hold up to 128 letters, digits, _ and $"],
  }),
  /** The role to give, which is built in or of this scope. */
  roleIdentifier: string({ replaceOnChange: true, serverDefault: true, ...STABLE, references: "platform.Roles" }),
  /** The resource group that the role applies to, such as `_all_project_level_resources`. */
  resourceGroupIdentifier: string({
    replaceOnChange: true,
    alwaysShown: true,
    ...STABLE,
    references: "platform.ResourceGroup",
  }),
  /** Who is given the role. */
  principals: block(
    {
      /** What kind of principal it is. */
      type: string({ required: true, oneOf: ["USER", "USER_GROUP", "SERVICE", "API_KEY", "SERVICE_ACCOUNT"] }),
      /** Its identifier. For a user, that is the id and not the email address. */
      identifier: string({ references: ["platform.Usergroup", "platform.ServiceAccount", USER] }),
      /** The level of the scope that has the group or the service account. Unset, that is the assignment's. */
      scopeLevel: string({ oneOf: LEVELS }),
    },
    { wire: "principal", replaceOnChange: true, alwaysShown: true, ...STABLE },
  ),
  /** Whether it is switched off. */
  disabled: boolean({ cleared: false }),
  /** Whether Harness made it and looks after it. A program can say so only of one that it imports. */
  managed: boolean(),
};

const inputs = {
  ...fields,
  /** The role to give, when it may be of a wider scope. */
  roleReference: object(roleReference, { replaceOnChange: true }),
};

type Assignment = ValuesOf<typeof inputs>;

const roleOf = (assignment: Assignment): string =>
  assignment.roleReference?.identifier || assignment.roleIdentifier || "";

const userOf = ({ principals = [] }: Assignment): string | undefined =>
  principals[0]?.type === "USER" ? principals[0].identifier : undefined;

const entryOf = (assignment: Assignment, user: string): string =>
  bindingKey(assignment, { ...assignment, roleIdentifier: roleOf(assignment) }, user);

/** The bridged package's types leave all of it optional, but Harness does not. */
function mustBeWhole(assignment: Assignment): Objection {
  const { roleIdentifier, resourceGroupIdentifier, principals = [], roleReference } = assignment;
  if (!resourceGroupIdentifier) return { path: "resourceGroupIdentifier", reason: "is required" };
  if (!principals[0]?.identifier) return { path: "principals[0].identifier", reason: "is required" };
  if (!roleOf(assignment)) return { path: "roleIdentifier", reason: "or roleReference.identifier is required" };
  if (roleIdentifier && roleIdentifier !== roleOf(assignment)) {
    return { path: "roleReference.identifier", reason: "must be the same as roleIdentifier" };
  }
  const reachable: readonly string[] = LEVELS.slice(0, LEVELS.findIndex((level) => level === levelOf(assignment)) + 1);
  const levels = {
    "principals[0].scopeLevel": principals[0].scopeLevel,
    "roleReference.scopeLevel": roleReference?.scopeLevel,
  };
  const [path] = Object.entries(levels).find(([, level]) => level && !reachable.includes(level)) ?? [];
  return !!path && { path, reason: "cannot be below the assignment's own level" };
}

/**
 * The assignment that already gives this role on this resource group to this principal. Harness allows only one.
 * https://github.com/vigneswara-propelo/harness-core/blob/1dcec145c5/access-control/libs/core/src/main/java/io/harness/accesscontrol/roleassignments/persistence/RoleAssignmentDBO.java#L140
 */
async function sameGrant(client: HarnessClient, wanted: Assignment): Promise<string | undefined> {
  const [principal] = wanted.principals ?? [];
  if (!principal) return undefined;
  const grant = { role: roleOf(wanted), resourceGroup: wanted.resourceGroupIdentifier ?? "" };
  const agree = (shown?: string | null, given?: string): boolean => !shown || shown === (given ?? levelOf(wanted));
  const list = (to: Principal): Promise<RoleAssignment[]> =>
    listAssignments(client, wanted, { ...grant, principal: to });
  // A fixture may hold only the listing of the whole type, and takes that POST for a write that must be sent.
  const candidates = (await precaution(() => list(principal))) ?? (await list({ type: principal.type }));
  return candidates.find(
    (other) =>
      other.principal.identifier === principal.identifier &&
      agree(other.principal.scopeLevel, principal.scopeLevel) &&
      agree(other.roleReference?.scopeLevel, wanted.roleReference?.scopeLevel),
  )?.identifier;
}

/** Two assignments of a scope can share neither their identifier nor what they grant. */
function collides(olds: Assignment, news: Assignment): boolean {
  const grantOf = (one: Assignment): string => {
    const [{ type, identifier, scopeLevel } = { type: "" }] = one.principals ?? [];
    const levels = [type === "USER" ? "" : scopeLevel, one.roleReference?.scopeLevel].map((at) => at || levelOf(one));
    return [roleOf(one), one.resourceGroupIdentifier, type, identifier, ...levels].join();
  };
  return sameScope(olds, news) && (olds.identifier === news.identifier || grantOf(olds) === grantOf(news));
}

/** Why Harness would refuse to make this assignment once the one with the id `old` is gone. */
async function obstacleTo(
  client: HarnessClient,
  wanted: Assignment,
  old: string | undefined,
): Promise<string | undefined> {
  const [principal] = wanted.principals ?? [];
  const needs: [route: Route, identifier: string | undefined, scope: Scope][] = [
    [accessRoutes.roles, roleOf(wanted), scopeAt(wanted.roleReference?.scopeLevel, wanted)],
    [accessRoutes.resourceGroups, wanted.resourceGroupIdentifier, wanted],
  ];
  const principals = { USER_GROUP: accessRoutes.userGroups, SERVICE_ACCOUNT: accessRoutes.serviceAccounts }[
    String(principal?.type)
  ];
  if (principals) needs.push([principals, principal?.identifier, scopeAt(principal?.scopeLevel, wanted)]);
  for (const [route, identifier = "", { orgId, projectId }] of needs) {
    const found = await client.collection(route).find({ orgId, projectId, identifier });
    if (!found)
      return `the ${route.wrapper} ${identifier} does not exist. Make it first, or refer to it by its \`id\` output`;
  }
  const other = await sameGrant(client, wanted);
  return other && other !== old ? `the assignment ${other} already grants the same` : undefined;
}

/** A level is the assignment's own unless it is given, and Harness makes up an identifier where there is none. */
function withoutImplied({ identifier, principals, roleIdentifier, roleReference, ...rest }: Assignment): Assignment {
  const other = (level: string | undefined): string | undefined => (level === levelOf(rest) ? undefined : level);
  return {
    ...rest,
    identifier: identifier?.startsWith("role_assignment_") ? undefined : identifier,
    principals: principals?.map((principal) => ({ ...principal, scopeLevel: other(principal.scopeLevel) })),
    ...(other(roleReference?.scopeLevel) ? { roleReference } : { roleIdentifier }),
  };
}

/** Gives a role on a resource group to a user, a user group or a service account. */
export const roleAssignments = entity({
  type: "platform.RoleAssignments",
  route: accessRoutes.roleAssignments,
  inputs,
  validate: mustBeWhole,
  holds: false,
  identity: ["orgId", "projectId"],
  collides,
  listing: inEveryScope(assignmentsIn),
  deriveInputs: withoutImplied,
  claims(inputs) {
    const user = userOf(inputs);
    return user ? [entryOf(inputs, user)] : [];
  },
  // Harness drops the flag from a request, so it is true only of an assignment that Harness has already made.
  // https://github.com/vigneswara-propelo/harness-core/blob/1dcec145c507a87fc596b148cc2fc73d47cbc9cc/access-control/service/src/main/java/io/harness/accesscontrol/roleassignments/api/RoleAssignmentDTOMapper.java#L94
  async vet({ client, inputs }) {
    if (inputs.managed !== true || hasUnknown(inputs)) return [];
    const id = inputs.identifier ?? (await sameGrant(client, inputs));
    const assignments = client.collection(accessRoutes.roleAssignments);
    const live = id === undefined ? undefined : await assignments.find({ ...inputs, identifier: id });
    return live?.managed ? [] : [{ path: "managed", reason: "cannot be true: only Harness makes managed assignments" }];
  },
  // Harness keeps no `scopeLevel` for a user. If the program gives one, keep it, or every run would see drift and replace.
  // https://github.com/vigneswara-propelo/harness-core/blob/1dcec145c5/access-control/service/src/main/java/io/harness/accesscontrol/roleassignments/api/RoleAssignmentApiUtils.java#L188
  afterRead(assignment, { state }) {
    const principal = Object(assignment.principal) as Entity;
    const scopeLevel = principal.scopeLevel ?? state.principals?.[0]?.scopeLevel;
    return withScope({ ...assignment, principal: { ...principal, scopeLevel } }, state);
  },
  override: (family) => ({
    find: async (context) =>
      (context.inputs.identifier ? await family.find(context) : undefined) ?? sameGrant(context.client, context.inputs),
    // If a `User` now lists the same role, the assignment has become that resource's, and must stay.
    async delete(context) {
      const { client, state, entries } = context;
      const userId = userOf(state);
      const look = (id: string): Promise<User | undefined> =>
        ignoreErrors(["forbidden", "rejected"], new Users(client, state).byId(id));
      const user = userId ? await precaution(() => look(userId)) : undefined;
      if (!user || releaseGrant(entries, user, (name) => entryOf(state, name))) await family.delete(context);
    },
  }),
  async vetReplacement({ client, state, inputs }) {
    if (!collides(state, inputs)) return;
    const obstacle = await obstacleTo(client, inputs, state.identifier);
    if (obstacle) throw new Error(`the old assignment would be deleted and the new one refused: ${obstacle}.`);
  },
});

/** Reads a role assignment. */
export const getRoleAssignments = objectLookup(harness, {
  name: "platform.getRoleAssignments",
  address: {
    ...queryScope,
    /** The assignment's identifier. */
    identifier: string({ required: true }),
  },
  outputs: {
    ...fields,
    ...idOutput,
    /** The role that it gives. */
    roleReferences: block(roleReference, { wire: "roleReference" }),
  },
  expectable: [],
  find: (client, state, { journal }) =>
    roleAssignments.declaration.read({ client, journal, id: state.identifier, state }),
});
