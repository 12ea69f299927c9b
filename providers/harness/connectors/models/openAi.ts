import { object, string } from "../../../core";
import { connector } from "../connector";
import { serviceUrl } from "../fields";
import { blockChosenBy } from "../rules";
import { modelFields, signInFields } from "./fields";

const BLOCKS = { Token: "token", Vertex: "vertex" };

/** A connection to one of OpenAI's models. */
export const connectorOpenaiModel = connector({
  type: "platform.ConnectorOpenaiModel",
  entityType: "OpenAI",
  spec: {
    /** The API's URL. */
    url: serviceUrl("baseUrl"),
    /** How to sign in. */
    auth: object(
      {
        /** Which block is used. */
        authType: string({ required: true, wire: "type", oneOf: Object.keys(BLOCKS) }),
        ...signInFields,
      },
      { required: true, wire: "authentication", validate: blockChosenBy("authType", BLOCKS) },
    ),
    ...modelFields,
  },
});

/** Reads an OpenAI connector. */
export const getConnectorOpenaiModel = connectorOpenaiModel.lookup;
