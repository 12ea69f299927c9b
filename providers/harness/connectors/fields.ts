// The fields that several types of connector have.
import { boolean, set, string, type StringField } from "../../core";

export const selectorsField = {
  /** Only delegates with these tags make the connection. */
  delegateSelectors: set(string()),
};

export const requiredSelectorsField = {
  /** The tags of the delegates whose own identity is used. */
  delegateSelectors: set(string(), { required: true }),
};

export const delegateFields = {
  ...selectorsField,
  /** Whether a delegate makes the connection, rather than Harness itself. */
  executeOnDelegate: boolean({ default: true }),
};

/** The bridged package sends false for these types, where Harness would choose true. */
export const platformFirstFields = {
  ...selectorsField,
  /** Whether a delegate makes the connection, rather than Harness itself. */
  executeOnDelegate: boolean({ default: false }),
};

export const user = {
  /** The user to sign in as. */
  username: string(),
  /** The secret that holds the user's name. */
  usernameRef: string(),
};

export const userAndPassword = {
  ...user,
  /** The secret that holds the user's password. */
  passwordRef: string({ required: true }),
};

export const oneUser = { exactlyOne: [["username", "usernameRef"]] } as const;

export const googleIdentityPool = {
  /** The workload identity pool that trusts Harness. */
  workloadPoolId: string({ required: true }),
  /** The pool's OIDC provider. */
  providerId: string({ required: true }),
  /** The service account to act as. */
  serviceAccountEmail: string({ required: true }),
};

export const googleOidc = {
  ...googleIdentityPool,
  /** The number of the Google Cloud project that holds the pool. */
  gcpProjectId: string({ required: true }),
};

/**
 * Some types of connector read back with a slash added.
 * https://github.com/vigneswara-propelo/harness-core/blob/1dcec145c5/954-connector-beans/src/main/java/io/harness/delegate/beans/connector/appdynamicsconnector/AppDynamicsConnectorDTO.java#L60
 */
export const serviceUrl = (wire = "url"): StringField<"required"> =>
  string({ required: true, wire, normalizeEcho: (url) => url.replace(/\/$/, "") });
