import { boolean, object, string } from "../../../core";
import { connector } from "../connector";
import { selectorsField, serviceUrl } from "../fields";

/** A connection to HCP Terraform or Terraform Enterprise. */
export const terraformCloudConnector = connector({
  type: "platform.TerraformCloudConnector",
  entityType: "TerraformCloud",
  spec: {
    /** The server's URL. */
    url: serviceUrl("terraformCloudUrl"),
    /** How to sign in. */
    credentials: object(
      {
        /** Signs in with an API token. */
        apiToken: object(
          {
            /** The secret that holds the token. */
            apiTokenRef: string({ required: true, wire: "apiToken" }),
          },
          { required: true, wire: "spec", variant: { type: "ApiToken" } },
        ),
      },
      { required: true, wire: "credential" },
    ),
    ...selectorsField,
    /** Whether a delegate makes the connection, rather than Harness itself. Unset, a delegate does. */
    executeOnDelegate: boolean(),
  },
});

/** Reads a Terraform Cloud connector. */
export const getTerraformCloudConnector = terraformCloudConnector.lookup;
