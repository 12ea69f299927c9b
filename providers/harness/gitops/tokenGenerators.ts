// The External Secrets Operator renews an OCI registry's token. Unconfirmed: Harness never shows these settings.
import { list, object, string, type FieldOptions } from "../../core";

const generator = (type: string): FieldOptions<unknown> => ({
  writeOnly: true,
  unusedWhen: ({ genType }) => genType !== type && `unless genType is ${type}`,
});

const serviceAccount = {
  /** The Kubernetes service account's name. */
  name: string(),
  /** Its namespace. */
  namespace: string(),
  /** The audiences of its token. */
  audiences: list(string()),
};

export const tokenGenerators = {
  /** Which registry's tokens to renew. */
  genType: string({ writeOnly: true, oneOf: ["UNSET", "AWS_ECR", "GOOGLE_GCR"] }),
  /** How often to renew the token, such as `1h`. */
  refreshInterval: string({ writeOnly: true }),
  /** How to get a token for Amazon ECR. */
  ecrGen: object(
    {
      /** The registry's region. */
      region: string(),
      /** An access key. */
      secretRef: object({
        /** Its id. */
        awsAccessKeyId: string({ wire: "awsAccessKeyID" }),
        /** Its secret. */
        awsSecretAccessKey: string({ secret: true }),
        /** Its session token, if it is a temporary one. */
        awsSessionToken: string({ secret: true }),
      }),
      /** A service account that has an IAM role. */
      jwtAuth: object(serviceAccount),
    },
    generator("AWS_ECR"),
  ),
  /** How to get a token for Google's registries. */
  gcrGen: object(
    {
      /** The registry's project. */
      projectId: string({ wire: "projectID" }),
      /** A service account's key. */
      accessKey: string({ secret: true }),
      /** A workload identity, in place of a key. */
      workloadIdentity: object({
        /** The GKE cluster's name. */
        clusterName: string(),
        /** Its location. */
        clusterLocation: string(),
        /** Its project. */
        clusterProjectId: string({ wire: "clusterProjectID" }),
        /** The service account that has the identity. */
        serviceAccountRef: object(serviceAccount),
      }),
    },
    generator("GOOGLE_GCR"),
  ),
};
