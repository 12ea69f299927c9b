import { object, string, type Objection, type Values } from "../../../core";
import { connector } from "../connector";
import { googleIdentityPool, oneUser, selectorsField, user, userAndPassword } from "../fields";
import { blockChosenBy, needs, refuses } from "../rules";

const BY_PASSWORD = { type: "UsernamePassword" };
const besideTheBlock = { emptyIsUnset: true, hidden: "whenUnset", variant: BY_PASSWORD } as const;
const BESIDE_THE_BLOCKS = ["username", "usernameRef", "passwordRef"];

const BLOCKS = {
  UsernamePassword: "usernamePassword",
  ServiceAccount: "serviceAccount",
  KeyPair: "keyPair",
  Oidc: "oidc",
  InheritFromDelegate: "inheritFromDelegate",
};

/** A password may be given in its block, or beside the blocks. */
function signsInOneWay(credentials: Values): Objection {
  if (credentials.authType !== "UsernamePassword" || credentials.usernamePassword) {
    return blockChosenBy("authType", BLOCKS)(credentials) || refuses(BESIDE_THE_BLOCKS, "beside a block")(credentials);
  }
  return (
    refuses(Object.values(BLOCKS), 'when authType is "UsernamePassword"')(credentials) ||
    needs(["passwordRef"], "unless usernamePassword is set")(credentials) ||
    (!credentials.username && !credentials.usernameRef && "needs one of username, usernameRef")
  );
}

/** A connection to a database, for Database DevOps. */
export const connectorJdbc = connector({
  type: "platform.ConnectorJdbc",
  entityType: "JDBC",
  spec: {
    /** The JDBC URL. */
    url: string({ required: true }),
    /** How to sign in. */
    credentials: object(
      {
        /** Which block is used. */
        authType: string({ wire: "type", default: "UsernamePassword", oneOf: Object.keys(BLOCKS) }),
        /** The same as `usernamePassword.username`. */
        username: string({ wire: "spec.username", ...besideTheBlock }),
        /** The same as `usernamePassword.usernameRef`. */
        usernameRef: string({ wire: "spec.usernameRef", ...besideTheBlock }),
        /** The same as `usernamePassword.passwordRef`. */
        passwordRef: string({ wire: "spec.passwordRef", ...besideTheBlock }),
        /** Signs in with a password. */
        usernamePassword: object(userAndPassword, {
          ...oneUser,
          wire: "spec",
          hidden: "whenUnset",
          variant: BY_PASSWORD,
        }),
        /** Signs in as a service account. */
        serviceAccount: object(
          {
            /** The secret that holds its token. */
            tokenRef: string({ required: true, wire: "serviceAccountTokenRef" }),
          },
          { wire: "spec", variant: { type: "ServiceAccount" } },
        ),
        /** Signs in with a private key. */
        keyPair: object(
          {
            ...user,
            /** The secret file that holds the key. */
            privateKeyFileRef: string({ required: true }),
            /** The secret that holds the key's passphrase. */
            privateKeyPassphraseRef: string(),
          },
          { ...oneUser, wire: "spec", variant: { type: "KeyPair" } },
        ),
        /** Signs in with a token that Harness issues. */
        oidc: object(
          {
            /** The cloud that takes the token. */
            providerType: string({ required: true, wire: "type", oneOf: ["Gcp"] }),
            /** How Google Cloud takes it. Harness needs it. */
            gcpOidc: object(
              {
                ...googleIdentityPool,
                /** The number of the Google Cloud project that holds the pool. */
                projectNumber: string({ required: true }),
              },
              { wire: "spec" },
            ),
          },
          { wire: "spec", variant: { type: "Oidc" }, validate: needs(["gcpOidc"]) },
        ),
        /** Uses the delegate's own identity. */
        inheritFromDelegate: object(user, {
          wire: "spec",
          variant: { type: "InheritFromDelegate" },
          atMostOne: oneUser.exactlyOne,
        }),
      },
      { required: true, wire: "auth", atMostOne: oneUser.exactlyOne, validate: signsInOneWay },
    ),
    ...selectorsField,
  },
  deriveInputs: ({ credentials, ...derived }) => ({
    ...derived,
    credentials: credentials && { ...credentials, username: undefined, usernameRef: undefined, passwordRef: undefined },
  }),
});

/** Reads a JDBC connector. */
export const getConnectorJdbc = connectorJdbc.lookup;
