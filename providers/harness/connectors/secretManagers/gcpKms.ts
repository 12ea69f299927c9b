import { list, listOfOne, object, pick, string, type Values } from "../../../core";
import { readSpec, writeSpec } from "../../shared/spec";
import { SECRET } from "../../shared/targets";
import { connector } from "../connector";
import { delegateFields, googleOidc, selectorsField } from "../fields";
import { defaultField } from "./fields";

/** A secret manager that encrypts secrets with a key in Google Cloud KMS. */
export const connectorGcpKms = connector({
  type: "platform.ConnectorGcpKms",
  entityType: "GcpKms",
  spec: {
    /** The Google Cloud project that holds the key. */
    gcpProjectId: string({ required: true, wire: "projectId" }),
    /** The key ring's location. */
    region: string({ required: true }),
    /** The key ring's name. */
    keyRing: string({ required: true }),
    /** The key's name. */
    keyName: string({ required: true }),
    /** Signs in with a service account's key. */
    manual: object({
      /** The secret that holds the key file. */
      credentials: string({ required: true, references: SECRET }),
      ...selectorsField,
    }),
    /** Signs in with a token that Harness issues. It takes one item. */
    oidcAuthentications: list(object({ ...googleOidc, ...selectorsField }), {
      ...listOfOne,
      emptyIsUnset: true,
      wire: "oidcDetails",
    }),
    ...pick(delegateFields, "executeOnDelegate"),
    ...defaultField,
  },
  exactlyOne: [["manual", "oidcAuthentications"]],
  // Harness has no tag for the way to sign in, so `oidcDetails` tells. It keeps the selectors outside either block.
  // https://github.com/harness/harness-go-sdk/blob/71b8d2b0/harness/nextgen/model_gcp_kms_connector.go#L25
  afterRead: readSpec(({ credentials, oidcDetails, delegateSelectors, ...spec }) =>
    oidcDetails
      ? { ...spec, oidcDetails: { ...oidcDetails, delegateSelectors } }
      : { ...spec, manual: { credentials, delegateSelectors } },
  ),
  override: writeSpec(({ manual, oidcDetails, ...spec }) => {
    const { delegateSelectors, ...settings } = Object(manual ?? oidcDetails) as Values;
    return { ...spec, delegateSelectors, ...(manual ? settings : { oidcDetails: settings }) };
  }),
});

/** Reads a Google Cloud KMS connector. */
export const getConnectorGcpKms = connectorGcpKms.lookup;
