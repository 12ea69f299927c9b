import { object, string } from "../../../core";
import { gathered } from "../../shared/spec";
import { connector } from "../connector";
import { selectorsField, serviceUrl } from "../fields";
import { passwordFields, signIn } from "./fields";

const BY_PASSWORD = { type: "UsernamePassword" };
/** A read shows a password sign-in both as the block and as the two older fields, whichever the program sets. */
const changesWith = ["usernamePassword", "username", "passwordRef", "bearerToken", "hecToken", "noAuthentication"];
const olderField = {
  emptyIsUnset: true,
  hidden: "whenUnset",
  variant: BY_PASSWORD,
  changesWith,
  deprecated: "Use usernamePassword.",
} as const;

/** A connection to Splunk. */
export const splunkConnector = connector({
  type: "platform.SplunkConnector",
  entityType: "Splunk",
  spec: {
    /** The server's URL. */
    url: serviceUrl("splunkUrl"),
    /** The account's id. */
    accountId: string({ required: true }),
    /** Signs in with a password. */
    usernamePassword: object(passwordFields, { ...signIn(BY_PASSWORD), hidden: "whenUnset", changesWith }),
    /** The same as `usernamePassword.username`. */
    username: string({ wire: "signIn.username", ...olderField }),
    /** The same as `usernamePassword.passwordRef`. */
    passwordRef: string({ wire: "signIn.passwordRef", ...olderField }),
    /** Sends a token in a header. */
    bearerToken: object(
      {
        /** The secret that holds the token. */
        bearerTokenRef: string({ required: true, wire: "tokenRef" }),
      },
      signIn({ type: "Bearer Token(HTTP Header)" }),
    ),
    /** Signs in to the HTTP Event Collector. */
    hecToken: object(
      {
        /** The secret that holds the collector's token. */
        hecTokenRef: string({ required: true, wire: "tokenRef" }),
      },
      signIn({ type: "HEC Token" }),
    ),
    /** `{}` connects without signing in. */
    noAuthentication: object({}, signIn({ type: "Anonymous" })),
    ...selectorsField,
  },
  exactlyOne: [
    ["usernamePassword", "username", "bearerToken", "hecToken", "noAuthentication"],
    ["usernamePassword", "passwordRef", "bearerToken", "hecToken", "noAuthentication"],
  ],
  ...gathered("signIn", ["username", "passwordRef", "tokenRef"]),
});

/** Reads a Splunk connector. */
export const getSplunkConnector = splunkConnector.lookup;
