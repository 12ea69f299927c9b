import { OAuthProviders } from "../../../clients/harness/oauthProviders";
import { ACCOUNT, integer, object, pick, set, STABLE, string } from "../../core";
import { entityFields } from "../shared/fields";
import { listedIn } from "../shared/listing";
import { lookupOf } from "../shared/lookup";
import { CONNECTOR, SECRET } from "../shared/targets";
import { harness } from "../vendor";

const spec = object(
  {
    /** The kind of host. */
    type: string({ required: true, oneOf: ["BITBUCKET_SERVER"] }),
    /** The host's URL. */
    domain: string(),
    /** The secret manager that keeps the users' access and refresh tokens. */
    secretManagerRef: string({ references: CONNECTOR }),
    /** The tags of the delegates that fetch the tokens. */
    delegateSelectors: set(string()),
    /** The OAuth app's client id. */
    clientId: string(),
    /** The secret that holds the OAuth app's client secret. */
    clientSecretRef: string({ references: SECRET }),
  },
  { required: true },
);

/** An OAuth app on a self-managed Git host, with which the account's users sign in to that host. */
export const provider = harness.resource({
  type: "platform.Provider",
  inputs: {
    ...pick(entityFields, "identifier", "name", "description"),
    /** The host and the app. */
    spec,
  },
  outputs: {
    /** The kind of host. */
    type: string(STABLE),
    /** When it last changed, in milliseconds since 1970. */
    lastModifiedAt: integer({ changesWith: "any" }),
  },
  identity: ["identifier"],
  idFrom: ["identifier"],
  importId: "{id}",
  holds: false,
  listing: listedIn([ACCOUNT], ({ client }) => new OAuthProviders(client).list()),

  async read({ client, id }) {
    const found = await new OAuthProviders(client).find(id);
    // What a request calls `spec`, a reply calls `providerResponseInfo`.
    return found && { ...found, spec: { ...Object(found.providerResponseInfo), type: found.type } };
  },
  find: async ({ client, inputs }) => (await new OAuthProviders(client).find(inputs.identifier))?.identifier,
  create: async ({ client, body }) => (await new OAuthProviders(client).create(body)).identifier,
  update: ({ client, id, merged }) =>
    new OAuthProviders(client).update(id, pick(merged, "name", "description", "spec")),
  delete: ({ client, id }) => new OAuthProviders(client).delete(id),
});

/** Reads an OAuth app of a self-managed Git host. */
export const getProvider = lookupOf(provider);
