// The bridged package declares these two blocks and refuses them. The API's blocks of the same names have other fields.
// https://github.com/harness/terraform-provider-harness/blob/v0.45.0/internal/service/chaos/fault_template/resource_fault_template.go
import { object, string } from "../../../core";

const REASON =
  "cannot be set here, as Harness's API has other fields for it. Set it in Harness, where an update keeps it";

/** With no place on the wire, an update leaves the API's own block as it is. */
const refused = { wire: [], local: REASON, validate: (): string => REASON };

// No value here is ever stored, and marking one as secret would hide every change to `spec` in a diff.
const plain = string({ required: true });

export const faultAccess = {
  /** Refused: set a fault's credentials in Harness. */
  auth: object(
    {
      /** For AWS. */
      aws: object({
        /** The id of an access key. */
        accessKeyId: plain,
        /** Its secret. */
        secretAccessKey: plain,
        /** The region. */
        region: plain,
      }),
      /** For Azure. */
      azure: object({
        /** The id of an application. */
        clientId: plain,
        /** Its secret. */
        clientSecret: plain,
        /** Its tenant. */
        tenantId: plain,
        /** The subscription. */
        subscriptionId: plain,
      }),
      /** For Google Cloud. */
      gcp: object({
        /** The project. */
        projectId: plain,
        /** The key of a service account. */
        serviceAccountKey: plain,
      }),
      /** For Redis. */
      redis: object({
        /** The user's name. */
        username: string(),
        /** The password. */
        password: plain,
      }),
      /** For SSH. */
      ssh: object({
        /** The user's name. */
        username: plain,
        /** The password. */
        password: string(),
        /** The private key. */
        privateKey: string(),
      }),
      /** For VMware. */
      vmware: object({
        /** The user's name. */
        username: plain,
        /** The password. */
        password: plain,
        /** The vCenter's host. */
        vcenterServer: plain,
      }),
    },
    refused,
  ),
  /** Refused: set a fault's certificates in Harness. */
  tls: object(
    {
      /** The certificate authority. */
      caCertificate: string(),
      /** The client's certificate. */
      clientCertificate: string(),
      /** The client's key. */
      clientKey: string(),
    },
    refused,
  ),
};
