import type { Document } from "../../../clients/openstack";
import { STABLE, boolean, isEmpty, list, map, mapValues, object, pick, string } from "../../core";
import { named } from "../shared/fields";
import { changedBody, restObject } from "../shared/restObject";
import { collectionOf } from "../shared/route";
import { search } from "../shared/search";
import { keysOfUser } from "./contents";
import { domainOf, inDomain, routeOf, sameInEveryRegion, switchable, withTimeZone } from "./keystone";
import { userListing } from "./listings";

const route = routeOf("user");

/** Keystone keeps any other key that it is given beside these. */
const BUILT_IN_KEYS = new Set(
  "id name domain_id enabled description default_project_id password password_expires_at options links federated extra".split(
    " ",
  ),
);

const option = (name: string): ReturnType<typeof boolean<false>> => boolean({ wire: `options.${name}`, cleared: null });

/** An option that lifts a rule on passwords. */
const exemption = (name: string): ReturnType<typeof option> => ({ ...option(name), grantsAccess: true });

const inputs = {
  ...named,
  ...inDomain,
  ...switchable,
  /** The password. Removing it from the program leaves it as it is. */
  password: string({ ...STABLE, emptyIsUnset: true, secret: true, writeOnly: true, serverDefault: true }),
  /** The project that a login with no scope gets. It gives no role there. */
  defaultProjectId: string({
    ...STABLE,
    emptyIsUnset: true,
    wire: "default_project_id",
    cleared: null,
    alwaysShown: true,
    references: "identity.Project",
  }),
  /** Further attributes, such as `email`. */
  extra: map(string(), {
    inBody: false,
    validate: (extra) => {
      const taken = Object.keys(extra).find((key) => BUILT_IN_KEYS.has(key));
      return taken && `cannot hold ${taken}, which is one of Keystone's own attributes`;
    },
  }),
  /** Exempts the user from changing the password at the first login. */
  ignoreChangePasswordUponFirstUse: exemption("ignore_change_password_upon_first_use"),
  /** Exempts the user from being locked out after failed logins. */
  ignoreLockoutFailureAttempts: exemption("ignore_lockout_failure_attempts"),
  /** Exempts the password from expiring. */
  ignorePasswordExpiry: exemption("ignore_password_expiry"),
  /** Whether `multiFactorAuthRules` are enforced. */
  multiFactorAuthEnabled: option("multi_factor_auth_enabled"),
  /** The ways to log in. A login must meet one of them. */
  multiFactorAuthRules: list(
    object(
      {
        /** The methods that must all be used, such as `password` and `totp`. */
        rules: list(string(), { required: true, minItems: 1 }),
      },
      { encode: (rule) => (rule as Document).rules, decode: (rules) => ({ rules }) },
    ),
    { wire: "options.multi_factor_auth_rules", cleared: null },
  ),
};

/** A user who can log in. */
export const user = restObject({
  type: "identity.User",
  route,
  inputs,
  identity: ["name", "domainId"],
  findQuery: ({ client, inputs }) => ({ domain_id: domainOf(client, inputs.domainId) }),
  holds: "its id, and with that its credentials, key pairs, roles and memberships",
  contents: ({ client, id }) => keysOfUser(client, id),
  judge: sameInEveryRegion,
  afterRead: (live) => ({
    ...live,
    extra: mapValues(live, (value, key) => (BUILT_IN_KEYS.has(key) || typeof value === "object" ? undefined : value)),
  }),
  listing: userListing,
  override: (family) => ({
    create: (context) => family.create({ ...context, body: { ...context.inputs.extra, ...context.body } }),
    async update(context) {
      const { client, id, prior, changed } = context;
      // An attribute cannot be removed, only set to null.
      // https://github.com/openstack/keystone/blob/30ef2ffa65/keystone/identity/backends/sql.py#L267
      const dropped = Object.fromEntries(Object.keys(prior.extra ?? {}).map((key) => [key, null]));
      const changes = {
        ...(changed("extra") && { ...dropped, ...context.inputs.extra }),
        ...changedBody(inputs, context),
      };
      if (!isEmpty(changes)) await collectionOf(client, route, {}).update(id, changes);
    },
  }),
});

/** Finds one user. */
export const getUser = search({
  name: "identity.getUser",
  route,
  filters: pick(inputs, "name", "domainId", "enabled"),
  arguments: {
    /** The identity provider that the user comes from. */
    idpId: string({ wire: "idp_id" }),
    /** The federation protocol that the user comes by. */
    protocolId: string({ wire: "protocol_id" }),
    /** The user's id at the identity provider. */
    uniqueId: string({ wire: "unique_id" }),
    /** A comparison with the time at which the password expires, such as `lt:2030-01-01T00:00:00Z`. */
    passwordExpiresAt: string({
      wire: "password_expires_at",
      pattern: [/^(lte?|gte?|n?eq):\d{4}-\d\d-\d\dT/, "be lt, lte, gt, gte, eq or neq, a colon, and a time"],
    }),
  },
  query: ({ body }) =>
    pick(body, "idp_id", "protocol_id", "unique_id", "password_expires_at") as Record<string, string>,
  outputs: {
    ...pick(inputs, "description", "defaultProjectId"),
    /** When the password expires. Empty if it never does. */
    passwordExpiresAt: string({ wire: "password_expires_at", decode: withTimeZone }),
  },
});
