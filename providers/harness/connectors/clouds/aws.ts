import { integer, object, getOwn, set, string, type Values } from "../../../core";
import { deletion } from "../../shared/fields";
import { listedLookupOf, withFields } from "../../shared/listedLookup";
import { gathered, type SpecEdit } from "../../shared/spec";
import { connector } from "../connector";
import { requiredSelectorsField, selectorsField } from "../fields";
import { executeOnDelegateField, onDelegateForItsIdentity } from "./delegateIdentity";

const credential = (type: string): { wire: string; variant: Values } => ({
  wire: "credential.spec",
  variant: { "credential.type": type },
});

const backoff = (type: string): { wire: string; variant: Values } => ({
  wire: "awsSdkClientBackOffStrategyOverride.spec",
  variant: { "awsSdkClientBackOffStrategyOverride.type": type },
});

const regionField = {
  /** The region that Harness tests the connection in. */
  region: string(),
};

const retryField = {
  /** How often a call is tried again. */
  retryCount: integer({ min: 0 }),
};

const jitterFields = {
  /** The first wait, in milliseconds. */
  baseDelay: integer({ min: 0 }),
  /** The longest wait, in milliseconds. */
  maxBackoffTime: integer({ min: 0 }),
  ...retryField,
};

/** When the program drops its backoff strategy, an empty object is left. Harness has no strategy without a type. */
const noEmptyBackoff: SpecEdit = ({ awsSdkClientBackOffStrategyOverride: strategy, ...spec }) =>
  getOwn(strategy, "type") ? { ...spec, awsSdkClientBackOffStrategyOverride: strategy } : spec;

/** A connection to an AWS account. */
export const awsConnector = connector({
  type: "platform.AwsConnector",
  entityType: "Aws",
  spec: {
    /** Signs in with an access key. */
    manual: object(
      {
        /** The key's id. */
        accessKey: string(),
        /** The secret that holds the key's id. */
        accessKeyRef: string(),
        /** The secret that holds the secret key. */
        secretKeyRef: string({ required: true }),
        /** The secret that holds the session token of a temporary key. */
        sessionTokenRef: string(),
        ...selectorsField,
        ...regionField,
      },
      { ...credential("ManualConfig"), exactlyOne: [["accessKey", "accessKeyRef"]] },
    ),
    /** Uses the IAM role of the delegate's machine. */
    inheritFromDelegate: object({ ...requiredSelectorsField, ...regionField }, credential("InheritFromDelegate")),
    /** Uses the IAM role of the delegate's Kubernetes service account. */
    irsa: object({ ...requiredSelectorsField, ...regionField }, credential("Irsa")),
    /** Assumes a role with a token that Harness issues. */
    oidcAuthentication: object(
      {
        /** The role to assume. */
        iamRoleArn: string({ required: true }),
        /** The claims that become session tags. */
        oidcSessionTagKeys: set(string()),
        ...selectorsField,
        ...regionField,
      },
      credential("OidcAuthentication"),
    ),
    /** A role in another account, which is assumed after signing in. */
    crossAccountAccess: object(
      {
        /** The role to assume. */
        roleArn: string({ required: true, wire: "crossAccountRoleArn" }),
        /** The external id that the role's trust policy asks for. */
        externalId: string(),
      },
      { wire: "credential.crossAccountAccess" },
    ),
    /** Retries calls to AWS after the same wait each time. */
    fixedDelayBackoffStrategy: object(
      {
        /** The wait, in milliseconds. */
        fixedBackoff: integer({ min: 0 }),
        ...retryField,
      },
      backoff("FixedDelayBackoffStrategy"),
    ),
    /** Retries calls to AWS after growing waits, half of each being random. */
    equalJitterBackoffStrategy: object(jitterFields, backoff("EqualJitterBackoffStrategy")),
    /** Retries calls to AWS after growing waits, all of each being random. */
    fullJitterBackoffStrategy: object(jitterFields, backoff("FullJitterBackoffStrategy")),
    ...executeOnDelegateField,
    ...deletion,
  },
  exactlyOne: [["manual", "inheritFromDelegate", "irsa", "oidcAuthentication"]],
  atMostOne: [["fixedDelayBackoffStrategy", "equalJitterBackoffStrategy", "fullJitterBackoffStrategy"]],
  ...gathered("credential.spec", ["delegateSelectors", "credential.region"], noEmptyBackoff, onDelegateForItsIdentity),
});

const manual = withFields(awsConnector.inputs.manual, {
  /** The same as `accessKey`. */
  accessKeyPlainText: string({ wire: "accessKey" }),
});

/** Reads an AWS connector. */
export const getAwsConnector = listedLookupOf({
  ...awsConnector,
  inputs: {
    ...awsConnector.inputs,
    /** The access key that it signs in with. */
    manual,
  },
});
