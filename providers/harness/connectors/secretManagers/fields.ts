// What the secret managers share.
import { boolean, integer, object, set, string, type Objection, type Values } from "../../../core";
import { delegateFields } from "../fields";
import { needs } from "../rules";

export const defaultField = {
  /** Whether it is the manager that Harness offers first for new secrets in its scope. */
  default: boolean({ default: false }),
};

export const awsFields = {
  /** The AWS region. */
  region: string({ required: true }),
  ...defaultField,
  ...delegateFields,
};

export const roleFields = {
  /** The role to assume. */
  roleArn: string({ required: true }),
  /** How long each session lasts, in seconds. */
  duration: integer({ required: true, min: 900, max: 3600, wire: "assumeStsRoleDuration" }),
};

/** For a switch that chooses a way to sign in. Set to false, it would leave the connector with none. */
export const onlyTrue = (value: boolean): Objection =>
  !value && "can only be true; leave it out to sign in another way";

export const awsIdentityFields = {
  /** Uses the IAM role of the delegate's machine. */
  inheritFromDelegate: boolean({
    wire: "type",
    validate: onlyTrue,
    encode: () => "AssumeIAMRole",
    decode: (type) => type === "AssumeIAMRole" || undefined,
  }),
  /** Assumes a role with a token that Harness issues. */
  oidcAuthentication: object(
    {
      /** The role to assume. */
      iamRoleArn: string({ required: true }),
      /** The claims that become session tags. */
      oidcSessionTagKeys: set(string()),
    },
    { wire: "spec", variant: { type: "OidcAuthentication" } },
  ),
};

export const awsCredentials = {
  required: true,
  wire: "credential",
  exactlyOne: [["manual", "inheritFromDelegate", "assumeRole", "oidcAuthentication"]],
} as const;

export function rolesNeedDelegates(inputs: { credentials: Values }): Objection {
  const { inheritFromDelegate, assumeRole } = inputs.credentials;
  return !!(inheritFromDelegate ?? assumeRole) && needs(["delegateSelectors"], "to use a delegate's role")(inputs);
}
