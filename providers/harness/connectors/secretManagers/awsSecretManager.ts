import { boolean, integer, object, string } from "../../../core";
import { otherwise, writeSpec } from "../../shared/spec";
import { connector } from "../connector";
import { awsCredentials, awsFields, awsIdentityFields, roleFields, rolesNeedDelegates } from "./fields";

/** A secret manager that keeps secrets in AWS Secrets Manager. */
export const awsSecretManagerConnector = connector({
  type: "platform.AwsSecretManagerConnector",
  entityType: "AwsSecretManager",
  expectable: ["forceDeleteWithoutRecovery", "recoveryWindowInDays"],
  spec: {
    /** How to sign in. */
    credentials: object(
      {
        /** Signs in with an access key. */
        manual: object(
          {
            /** The key's id. */
            accessKeyPlainText: string(),
            /** The secret that holds the key's id. */
            accessKeyRef: string({ wire: "accessKey" }),
            /** The secret that holds the secret key. */
            secretKeyRef: string({ required: true, wire: "secretKey" }),
          },
          { wire: "spec", variant: { type: "ManualConfig" }, exactlyOne: [["accessKeyPlainText", "accessKeyRef"]] },
        ),
        /** Has the delegate assume a role. */
        assumeRole: object(
          {
            ...roleFields,
            /** The external id that the role's trust policy asks for. */
            externalId: string(),
          },
          { wire: "spec", variant: { type: "AssumeSTSRole" } },
        ),
        ...awsIdentityFields,
      },
      awsCredentials,
    ),
    /** What the name of each secret starts with in AWS. */
    secretNamePrefix: string(),
    /** Whether a value is changed with `PutSecretValue`, rather than `UpdateSecret`. */
    usePutSecret: boolean({ default: false }),
    /** Whether a secret that is deleted in Harness goes from AWS at once, for good. */
    forceDeleteWithoutRecovery: boolean(),
    /** How many days AWS keeps a deleted secret. */
    recoveryWindowInDays: integer({ min: 0 }),
    ...awsFields,
  },
  validate: rolesNeedDelegates,
  // A delegate's role has no settings, and Harness's own client sends it an empty `spec`.
  // https://github.com/harness/terraform-provider-harness/blob/v0.45.0/internal/service/platform/connector/secretManagers/aws_secret_manager.go#L250
  override: writeSpec(otherwise("credential.spec", {})),
});

/** Reads an AWS Secrets Manager connector. */
export const getAwsSecretManagerConnector = awsSecretManagerConnector.lookup;
