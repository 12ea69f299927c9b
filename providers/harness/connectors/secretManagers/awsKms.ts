import { object, string } from "../../../core";
import { valueAt, withValueAt, writeSpec, type SpecEdit } from "../../shared/spec";
import { connector } from "../connector";
import { awsCredentials, awsFields, awsIdentityFields, roleFields, rolesNeedDelegates } from "./fields";

/**
 * Harness wants the selectors of a delegate's role a second time, beside the role.
 * https://github.com/vigneswara-propelo/harness-core/blob/1dcec145c5/954-connector-beans/src/main/java/io/harness/delegate/beans/connector/awskmsconnector/AwsKmsCredentialSpecAssumeIAMDTO.java#L37
 */
const selectorsBesideTheRole: SpecEdit = (spec) =>
  ["AssumeIAMRole", "AssumeSTSRole"].includes(valueAt(spec, "credential.type") as string)
    ? withValueAt(spec, "credential.spec.delegateSelectors", spec.delegateSelectors)
    : spec;

/** A secret manager that encrypts secrets with a key in AWS KMS. */
export const awsKmsConnector = connector({
  type: "platform.AwsKmsConnector",
  entityType: "AwsKms",
  spec: {
    /** The key's ARN. */
    arnPlaintext: string({ wire: "kmsArnInPlainText" }),
    /** The secret that holds the key's ARN. */
    arnRef: string({ wire: "kmsArn" }),
    /** How to sign in. */
    credentials: object(
      {
        /** Signs in with an access key. */
        manual: object(
          {
            /** The secret that holds the key's id. */
            accessKeyRef: string({ required: true, wire: "accessKey" }),
            /** The secret that holds the secret key. */
            secretKeyRef: string({ required: true, wire: "secretKey" }),
          },
          { wire: "spec", variant: { type: "ManualConfig" } },
        ),
        /** Has the delegate assume a role. */
        assumeRole: object(
          {
            ...roleFields,
            /** The external id that the role's trust policy asks for. */
            externalId: string({ wire: "externalName" }),
          },
          { wire: "spec", variant: { type: "AssumeSTSRole" } },
        ),
        ...awsIdentityFields,
      },
      awsCredentials,
    ),
    ...awsFields,
  },
  exactlyOne: [["arnPlaintext", "arnRef"]],
  validate: rolesNeedDelegates,
  override: writeSpec(selectorsBesideTheRole),
});

/** Reads an AWS KMS connector. */
export const getAwsKmsConnector = awsKmsConnector.lookup;
