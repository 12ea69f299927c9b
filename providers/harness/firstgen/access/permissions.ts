import {
  asObject,
  canonical,
  isEmpty,
  isRecord,
  mapValues,
  object,
  getOwn,
  set,
  string,
  toWire,
  type Entries,
  type Values,
  type ValuesOf,
} from "../../../core";
import { withoutBlanks } from "../shared/fields";
import { grantFields, isDeclarable } from "./grants";

function byType(wire: unknown): Record<string, Values[]> | undefined {
  const groups: Record<string, Values[]> = {};
  for (const grant of wire as Values[]) (groups[String(grant.permissionType)] ??= []).push(grant);
  return isEmpty(groups) ? undefined : groups;
}

export const permissionFields = {
  /** What members may do in the account, such as `VIEW_AUDITS` or `MANAGE_SECRETS`. */
  accountPermissions: set(string(), { wire: "accountPermissions.accountPermissionTypes", cleared: [] }),
  /** What members may do in applications. A kind that is unset is left alone. */
  appPermissions: object(grantFields, {
    decode: byType,
    encode: (groups) => withoutBlanks(Object.values(groups as Values).flat()),
  }),
};

export type Permissions = Partial<ValuesOf<typeof permissionFields>>;

/** Without the kinds that have a grant which no input can say. Unset, they are left as they are. */
export function declarablePart(permissions: Permissions = {}): Permissions | undefined {
  const kinds = Object.entries(permissions.appPermissions ?? {}).filter(([kind, grants]) =>
    grants.every((grant) => isDeclarable(kind, grant)),
  );
  const part = { ...permissions, appPermissions: kinds.length > 0 ? Object.fromEntries(kinds) : undefined };
  return (part.accountPermissions ?? part.appPermissions) && part;
}

/** The account's permissions are one kind, and each `permissionType` on applications is another. */
const ACCOUNT = "account";

function kindsIn(permissions: Permissions | undefined): string[] {
  const declared = Object.entries(grantFields).filter(
    ([name]) => getOwn(permissions?.appPermissions, name) !== undefined,
  );
  return [...(permissions?.accountPermissions ? [ACCOUNT] : []), ...declared.map(([, { wire }]) => String(wire))];
}

const entryOf = (groupId: string, kind: string): string => `user group ${groupId} permissions ${kind}`;

export const permissionClaims = (groupId: string, permissions: Permissions | undefined): string[] =>
  kindsIn(permissions).map((kind) => entryOf(groupId, kind));

/** The permissions of one kind, as Harness takes them. */
function partOf(wire: unknown, kind: string): unknown[] {
  if (kind === ACCOUNT) return (getOwn(getOwn(wire, "accountPermissions"), "accountPermissionTypes") ?? []) as string[];
  const grants = (getOwn(wire, "appPermissions") ?? []) as Values[];
  return grants.filter(({ permissionType }) => permissionType === kind).map(withoutBlanks);
}

function withPart(wire: Values, kind: string, part: unknown[]): Values {
  if (kind === ACCOUNT) return { ...wire, accountPermissions: { accountPermissionTypes: part } };
  return { ...wire, appPermissions: [...((wire.appPermissions ?? []) as unknown[]), ...part] };
}

/** Harness holds every list of a group's permissions as a set. */
function unordered(value: unknown): unknown {
  if (Array.isArray(value)) return value.map((item) => canonical(unordered(item))).sort();
  return isRecord(value) ? mapValues(value, unordered) : value;
}

export interface PermissionsChange {
  groupId: string;
  wanted: Permissions | undefined;
  prior: Permissions | undefined;
  live: unknown;
  entries: Entries;
}

export interface PermissionsWrite {
  permissions: Values;
  /** Whether a later read shows the kinds that were given up as they were sent. */
  showsRemovals(live: unknown): boolean;
}

/**
 * Harness replaces a group's permissions whole. This is `live`, with only what the program spoke for changed. A kind
 * that it gives up goes back to what was there before, unless another resource claims it.
 * https://github.com/vigneswara-propelo/harness-core/blob/1dcec145c5/400-rest/src/main/java/software/wings/graphql/datafetcher/userGroup/UpdateUserGroupDataFetcher.java#L103
 */
export function permissionsWrite({ groupId, wanted, prior, live, entries }: PermissionsChange): PermissionsWrite {
  const kinds = kindsIn(wanted);
  for (const kind of kinds) {
    const part = partOf(live, kind);
    entries.remember(entryOf(groupId, kind), isEmpty(part) ? undefined : part);
  }
  // An empty block drops only the kinds that were declared, and a missing one would drop them all.
  const inputs = { accountPermissions: wanted?.accountPermissions, appPermissions: wanted?.appPermissions ?? {} };
  let permissions = toWire(asObject(permissionFields), inputs, { prior, live });
  const dropped = kindsIn(prior).filter((kind) => !kinds.includes(kind));
  for (const kind of dropped) {
    const { was } = entries.release(entryOf(groupId, kind)) ?? { was: partOf(live, kind) };
    if (!isEmpty(was)) permissions = withPart(permissions, kind, was as unknown[]);
  }
  const removals = (wire: unknown): string => canonical(dropped.map((kind) => unordered(partOf(wire, kind))));
  return { permissions, showsRemovals: (now) => removals(now) === removals(permissions) };
}
