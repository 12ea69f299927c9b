import { integer, object, string } from "../../core";
import { blockChosenBy } from "../connectors/rules";
import { listedLookupOf, withFields } from "../shared/listedLookup";
import { SECRET } from "../shared/targets";
import { byKeyTab, byPassword, kerberosFields, kerberosOptions } from "./kerberos";
import { secret } from "./secret";

const BLOCKS = {
  Password: "sshPasswordCredential",
  KeyPath: "sshkeyPathCredential",
  KeyReference: "sshkeyReferenceCredential",
};

const userField = {
  /** The user to sign in as. */
  userName: string({ required: true }),
};

const keyFields = {
  ...userField,
  /** The secret that holds the key's passphrase. */
  encryptedPassphrase: string({ secret: true, references: SECRET }),
};

/** How to sign in to a machine over SSH. It holds no secret itself, but names those that do. */
export const secretSshkey = secret({
  type: "platform.SecretSshkey",
  entityType: "SSHKey",
  spec: {
    /** The port to connect to. */
    port: integer({ min: 0, max: 65535 }),
    /** Signs in with a key or a password. */
    ssh: object(
      {
        /** Which block is used. */
        credentialType: string({ required: true, oneOf: Object.keys(BLOCKS) }),
        /** Signs in with a key that Harness holds. */
        sshkeyReferenceCredential: object(
          {
            ...keyFields,
            /** The secret file that holds the key. */
            key: string({ required: true, references: SECRET }),
          },
          { wire: "spec", variant: { credentialType: "KeyReference" } },
        ),
        /** Signs in with a key that the delegate has. */
        sshkeyPathCredential: object(
          {
            ...keyFields,
            /** The key's file on the delegate. */
            keyPath: string({ required: true }),
          },
          { wire: "spec", variant: { credentialType: "KeyPath" } },
        ),
        /** Signs in with a password. */
        sshPasswordCredential: object(
          {
            ...userField,
            /** The secret that holds the password. */
            password: string({ required: true, secret: true, references: SECRET }),
          },
          { wire: "spec", variant: { credentialType: "Password" } },
        ),
      },
      { wire: "auth.spec", variant: { "auth.type": "SSH" }, validate: blockChosenBy("credentialType", BLOCKS) },
    ),
    /** Signs in with a Kerberos ticket. */
    kerberos: object(
      {
        ...kerberosFields,
        /** Gets the ticket with a key table. */
        tgtKeyTabFilePathSpec: object(
          {
            /** The table's file on the delegate. */
            keyPath: string(),
          },
          byKeyTab,
        ),
        /** Gets the ticket with a password. */
        tgtPasswordSpec: object(
          {
            /** The secret that holds the password. */
            password: string({ secret: true, references: SECRET }),
          },
          byPassword,
        ),
      },
      kerberosOptions,
    ),
  },
  exactlyOne: [["ssh", "kerberos"]],
});

const ssh = withFields(secretSshkey.inputs.ssh, {
  /** Signs in with a key that Harness holds. */
  sshkeyReferenceCredential: withFields(secretSshkey.inputs.ssh.fields.sshkeyReferenceCredential, {
    /** The same as `encryptedPassphrase`, as the bridged package spells it here. */
    encryptedAssphrase: string({ wire: "encryptedPassphrase", secret: true }),
  }),
});

/** Reads SSH credentials. */
export const getSecretSshkey = listedLookupOf({
  ...secretSshkey,
  inputs: {
    ...secretSshkey.inputs,
    /** The key or the password that it signs in with. */
    ssh,
  },
});
