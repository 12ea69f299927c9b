import { ignoreErrors, path } from "../../../clients/http";
import { Collection, type Document, type Region } from "../../../clients/openstack";
import { STABLE, boolean, object, set, string, omit } from "../../core";
import { regional } from "../shared/regional";
import { loginUserId, withTimeZone } from "./keystone";
import { applicationCredentialListing } from "./listings";

function credentialsOf(client: Region): Collection {
  const base = path`/users/${loginUserId(client)}/application_credentials`;
  const shape = { base, key: "application_credential", plural: "application_credentials" };
  return new Collection(client.service("identity"), shape);
}

const RFC_3339 = /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]\d\d:\d\d)$/;

/** A secret with which a program acts as the login's user, in the login's project. */
export const applicationCredential = regional({
  type: "identity.ApplicationCredential",
  service: "identity",
  inputs: {
    /** Its name, which is unique among the user's. */
    name: string({ autoName: true, maxLength: 255 }),
    /** What it is for. */
    description: string(),
    /** The secret. Unset, Keystone makes one. */
    secret: string({ ...STABLE, emptyIsUnset: true, secret: true, serverDefault: true, shownOnce: true }),
    /** Lets it make and delete other credentials and trusts. */
    unrestricted: boolean({ default: false }),
    /** When it stops working, such as `2030-01-01T00:00:00Z`. */
    expiresAt: string({
      wire: "expires_at",
      emptyIsUnset: true,
      pattern: [RFC_3339, "be a time such as 2030-01-01T00:00:00Z"],
      validate: (time) => Number.isNaN(Date.parse(time)) && "is not a date",
      normalize: Date.parse,
      // Keystone takes no offset.
      // https://github.com/openstack/keystone/blob/30ef2ffa65/keystone/common/utils.py#L361
      encode: (time) => new Date(time as string).toISOString(),
      decode: withTimeZone,
    }),
    /** The names of the user's roles that it has. Unset, all of them. */
    roles: set(
      string({
        encode: (name) => ({ name }),
        decode: (role) => (role as Document).name,
        references: { type: "identity.Role", output: "name" },
      }),
      {
        ...STABLE,
        serverDefault: true,
        emptyIsUnset: true,
      },
    ),
    /** The only requests that it may make. */
    accessRules: set(
      object({
        /** The rule's id. Set it to use a rule that the user has already. */
        id: string({ serverDefault: true }),
        /** The service's type, such as `compute`. */
        service: string({ required: true }),
        /** The HTTP method. */
        method: string({ required: true, oneOf: ["GET", "HEAD", "POST", "PUT", "PATCH", "DELETE"] }),
        /** The URL's path, in which `*` is any one segment and `**` any number of them. */
        path: string({ required: true }),
      }),
      { ...STABLE, wire: "access_rules" },
    ),
  },
  outputs: {
    /** The project that it acts in. */
    projectId: string({ ...STABLE, wire: "project_id" }),
  },
  identity: ["name"],
  holds: "the id and secret that programs log in with",
  importId: "{id}",
  importHints: ["secret", "roles"],
  listing: applicationCredentialListing,
  // The secret is shown once, and setting one would make another credential.
  deriveInputs: (derived) => ({
    ...omit(derived, "secret"),
    accessRules: derived.accessRules?.map((rule) => omit(rule, "id")),
  }),
  async read({ client, id, state }) {
    const live = await credentialsOf(client).find(id);
    // Recent releases add the roles that the given ones imply. Taken for drift, that would replace the credential.
    // https://github.com/openstack/keystone/blob/30ef2ffa65/keystone/api/users.py#L733
    const held = ((live?.roles ?? []) as Document[]).map(({ name }) => name);
    const isAsGiven = state.roles?.length && state.roles.every((name) => held.includes(name));
    return live && isAsGiven ? { ...live, roles: state.roles?.map((name) => ({ name })) } : live;
  },
  find: async ({ client, inputs }) =>
    (await credentialsOf(client).list({ name: inputs.name })).map(({ id }) => id as string),
  async create({ client, body }) {
    const reply = await credentialsOf(client).create(body);
    return { id: reply.id as string, reply };
  },
  // A replacement that keeps the name deletes first, so what would stop the create is checked before that.
  async vetReplacement({ client, state, inputs }) {
    const { application_credential: login, roles = [] } = client.session.details;
    if (login && login.name === state.name)
      throw new Error("the provider logs in with this credential, and could not go on once it is deleted.");
    if (Date.parse(inputs.expiresAt ?? "") < Date.now()) throw new Error("expiresAt is in the past.");
    const lacking = inputs.roles?.find((name) => !roles.some((role) => role.name === name));
    if (lacking) throw new Error(`roles holds ${lacking}, which the login does not have.`);
  },
  async delete({ client, id, state, declared }) {
    await ignoreErrors("notFound", credentialsOf(client).delete(id));
    const borrowed = declared.accessRules?.map((rule) => rule.id) ?? [];
    for (const { id: rule } of state.accessRules ?? []) {
      if (!rule || borrowed.includes(rule)) continue;
      // Keystone keeps a credential's rules after it, and refuses to delete one that another still uses.
      // https://github.com/openstack/keystone/blob/30ef2ffa65/keystone/application_credential/backends/sql.py#L303
      const removal = client.service("identity").delete(path`/users/${loginUserId(client)}/access_rules/${rule}`);
      await ignoreErrors(["notFound", "forbidden"], removal);
    }
  },
});
