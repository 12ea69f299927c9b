import { boolean, list, listOfOne, object, string } from "../../../core";
import { readSpec, valueAt, writeSpec } from "../../shared/spec";
import { connector } from "../connector";
import { delegateFields, googleOidc } from "../fields";
import { onlyTrue } from "./fields";

/** A secret manager that keeps secrets in Google Secret Manager. */
export const gcpSecretManagerConnector = connector({
  type: "platform.GcpSecretManagerConnector",
  entityType: "GcpSecretManager",
  spec: {
    /** The secret that holds a service account's key file. */
    credentialsRef: string({ changesWith: ["inheritFromDelegate", "oidcAuthentications"] }),
    /** Uses the delegate's own identity. */
    inheritFromDelegate: boolean({
      wire: "assumeCredentialsOnDelegate",
      validate: onlyTrue,
      changesWith: ["credentialsRef", "oidcAuthentications"],
    }),
    /** Signs in with a token that Harness issues. It takes one item. */
    oidcAuthentications: list(object(googleOidc), {
      ...listOfOne,
      emptyIsUnset: true,
      wire: "credential.spec",
      variant: { "credential.type": "OidcAuthentication" },
    }),
    /** Whether it is the manager that Harness offers first for new secrets in its scope. */
    isDefault: boolean({ wire: "default", default: false }),
    ...delegateFields,
  },
  exactlyOne: [["credentialsRef", "inheritFromDelegate", "oidcAuthentications"]],
  // Harness has two of the ways to sign in twice: in `credential`, and in an older field each.
  // https://github.com/harness/harness-go-sdk/blob/71b8d2b0/harness/nextgen/model_gcp_secret_manager.go#L15
  afterRead: readSpec((spec) => ({
    ...spec,
    credentialsRef: valueAt(spec, "credential.spec.secretKeyRef") ?? spec.credentialsRef,
    assumeCredentialsOnDelegate:
      valueAt(spec, "credential.type") === "InheritFromDelegate" || spec.assumeCredentialsOnDelegate,
  })),
  override: writeSpec((spec, { credentialsRef, inheritFromDelegate = false }) => {
    const manual = credentialsRef && { type: "ManualConfig", spec: { secretKeyRef: credentialsRef } };
    const credential = inheritFromDelegate ? { type: "InheritFromDelegate" } : manual || spec.credential;
    return { ...spec, credential, assumeCredentialsOnDelegate: inheritFromDelegate };
  }),
});

/** Reads a Google Secret Manager connector. */
export const getGcpSecretManagerConnector = gcpSecretManagerConnector.lookup;
