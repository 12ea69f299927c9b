import { boolean, object, string } from "../../../core";
import { SECRET } from "../../shared/targets";
import { connector } from "../connector";
import { selectorsField, oneUser, userAndPassword } from "../fields";

/** A connection to Tanzu Application Service. */
export const tasConnector = connector({
  type: "platform.TasConnector",
  entityType: "Tas",
  spec: {
    /** How to sign in. */
    credentials: object(
      {
        /** Which block is used. */
        type: string({ required: true, oneOf: ["ManualConfig"] }),
        /** Signs in as a user. */
        tasManualDetails: object(
          {
            /** The URL of the foundation's API. */
            endpointUrl: string({ required: true }),
            ...userAndPassword,
            /** The secret that holds a refresh token. */
            referenceToken: string({ wire: "refreshTokenRef", references: SECRET }),
          },
          { ...oneUser, required: true, wire: "spec" },
        ),
      },
      { required: true, wire: "credential" },
    ),
    ...selectorsField,
    /** Whether a delegate makes the connection, rather than Harness itself. Unset, a delegate does. */
    executeOnDelegate: boolean({ hidden: "whenUnset" }),
  },
});

/** Reads a Tanzu Application Service connector. */
export const getTasConnector = tasConnector.lookup;
