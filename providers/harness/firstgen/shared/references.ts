// The objects that a file names by their names.
import type { Reference } from "../../../core";

/** The bridged package has NextGen's service discovery in the same module. */
export const SERVICE_TYPES = /^service\.(?!Discovery)/;

export const SERVICE_NAME: Reference = { type: SERVICE_TYPES, output: "name" };
export const CLOUD_PROVIDER_NAME: Reference = { type: /^cloudprovider\./, output: "name" };
export const SECRET_NAME: Reference = { type: "EncryptedText", output: "name" };
export const SSH_CREDENTIAL_NAME: Reference = { type: "SshCredential", output: "name" };
