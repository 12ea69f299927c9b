import {
  STABLE,
  boolean,
  integer,
  string,
  withoutByteOrderMark,
  plainText,
  type NumberField,
  type StringField,
} from "../../core";
import { addressPart } from "../shared/references";
import { queryScope } from "../shared/scope";
import { AGENT } from "../shared/targets";

export const NEXT_WRITE = "it goes with the next write";
export const THE_DELETE = "it goes with the delete";

export const gitOpsScope = {
  ...queryScope,
  /** The id of its account, which must be the provider's. */
  accountId: string({
    inBody: false,
    serverDefault: true,
    ...STABLE,
    wire: "accountIdentifier",
    deprecated: "The provider's account is used.",
  }),
};

export const agentAddress = {
  ...gitOpsScope,
  /** Its agent. Prefix `org.` or `account.` for a wider scope's, as the agent's `prefixedIdentifier` does. */
  agentId: string({ ...addressPart, required: true, minLength: 1, inBody: false, references: AGENT }),
};

export const childAddress = {
  ...agentAddress,
  /** What others call it, and the resource's id. Unique for its agent in its scope. */
  identifier: string({ required: true, minLength: 1, replaceOnChange: true, inBody: false }),
};

export const upsertField = {
  /** Whether to take over and overwrite one that is already there. Deleting the resource then deletes that one. */
  upsert: boolean({ createOnly: true }),
};

/** Harness shows a stand-in for it, so the last value sent is taken to hold. */
// https://github.com/harness/terraform-provider-harness/blob/cb1a0595/.changelog/CDS-125468.txt#L2
export const credential = (wire?: string): StringField<"optional"> => string({ secret: true, writeOnly: true, wire });

/** A key or a certificate, which is often read from a file. */
export const pem = (wire?: string): StringField<"optional"> => ({
  ...credential(wire),
  normalize: plainText,
  encode: (text) => plainText(text as string),
});

export const credentialVersion = (): NumberField<"optional"> =>
  integer({ writeOnly: true, inBody: false, indirect: "a change sends the credential again" });

/** A text that Harness keeps as it is. */
export const savedText = (): StringField<"optional"> =>
  string({ normalize: plainText, encode: (text) => withoutByteOrderMark(text as string) });

/** A 64-bit number, which is text on the wire and in the bridged package. */
export const int64 = (): StringField<"optional"> => string({ pattern: [/^(-?\d+)?$/, "be a whole number"] });

/** A read shows `accountId`, which a program need not give. */
export const withoutAccount = <Inputs extends { accountId?: string }>(inputs: Inputs): Inputs => ({
  ...inputs,
  accountId: undefined,
});
