import { boolean, canonical, getOwn, plainText, string } from "../../core";
import { credential, credentialVersion, pem } from "./fields";
import { inputFor } from "./hiddenCredentials";

/** How a repository, or every repository under a URL, is signed in to. */
export const gitCredentials = {
  /** The user, for HTTPS. */
  username: string(),
  /** That user's password or token. */
  password: credential(),
  /** In place of `password`. */
  passwordWo: { ...credential("password"), hidden: "always" as const },
  /** Change it to send `passwordWo` again. */
  passwordWoVersion: credentialVersion(),
  /** The private key for SSH, as PEM. */
  sshPrivateKey: pem(),
  /** In place of `sshPrivateKey`. */
  sshPrivateKeyWo: { ...pem("sshPrivateKey"), hidden: "always" as const },
  /** Change it to send `sshPrivateKeyWo` again. */
  sshPrivateKeyWoVersion: credentialVersion(),
  /** The client certificate for HTTPS. */
  tlsClientCertData: pem(),
  /** In place of `tlsClientCertData`. */
  tlsClientCertDataWo: { ...pem("tlsClientCertData"), hidden: "always" as const },
  /** Change it to send `tlsClientCertDataWo` again. */
  tlsClientCertDataWoVersion: credentialVersion(),
  /** That certificate's key. */
  tlsClientCertKey: pem(),
  /** In place of `tlsClientCertKey`. */
  tlsClientCertKeyWo: { ...pem("tlsClientCertKey"), hidden: "always" as const },
  /** Change it to send `tlsClientCertKeyWo` again. */
  tlsClientCertKeyWoVersion: credentialVersion(),
  /** The id of a GitHub App. */
  githubAppId: credential("githubAppID"),
  /** The id of that app's installation. */
  githubAppInstallationId: credential("githubAppInstallationID"),
  /** That app's private key, as PEM. */
  githubAppPrivateKey: pem(),
  /** In place of `githubAppPrivateKey`. */
  githubAppPrivateKeyWo: { ...pem("githubAppPrivateKey"), hidden: "always" as const },
  /** Change it to send `githubAppPrivateKeyWo` again. */
  githubAppPrivateKeyWoVersion: credentialVersion(),
  /** The API's URL, for an app on GitHub Enterprise. */
  githubAppEnterpriseBaseUrl: string(),
  /** Whether Helm charts come from an OCI registry. */
  enableOci: boolean({ wire: "enableOCI" }),
};

const WITH_TWO_NAMES = [
  "password",
  "sshPrivateKey",
  "tlsClientCertData",
  "tlsClientCertKey",
  "githubAppPrivateKey",
] as const;

export const oneNameEach = { atMostOne: WITH_TWO_NAMES.map((name) => [name, `${name}Wo`] as const) };

/** The keys of a reply that hold a stand-in. */
export const MASKED = [...WITH_TWO_NAMES, "githubAppID", "githubAppInstallationID"];

/** Those of `MASKED` that have another value, or another version, in the second of these blocks. */
export function changedCredentials(before: unknown, after: unknown): string[] {
  const stateOf = (block: unknown, name: string): string =>
    canonical([
      plainText(String(getOwn(block, name) || getOwn(block, `${name}Wo`) || "")),
      getOwn(block, `${name}WoVersion`),
    ]);
  return MASKED.filter((key) => stateOf(before, inputFor(key)) !== stateOf(after, inputFor(key)));
}

const GITHUB_APP = ["githubAppId", "githubAppInstallationId", "githubAppPrivateKey"];

/** The credentials that each `connectionType` signs in with. */
export const CREDENTIALS_OF: Readonly<Record<string, readonly string[]>> = {
  HTTPS: ["password"],
  SSH: ["sshPrivateKey"],
  GITHUB: GITHUB_APP,
  GITHUB_ENTERPRISE: GITHUB_APP,
};
