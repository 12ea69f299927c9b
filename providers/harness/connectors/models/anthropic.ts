import { object, string } from "../../../core";
import { CONNECTOR } from "../../shared/targets";
import { connector } from "../connector";
import { serviceUrl } from "../fields";
import { blockChosenBy } from "../rules";
import { modelFields, signIn, signInFields } from "./fields";

const BLOCKS = { Token: "token", BedrockApiKey: "bedrockApiKey", Vertex: "vertex", CloudProvider: "cloudProvider" };

/** A connection to one of Anthropic's models. */
export const connectorAnthropicModel = connector({
  type: "platform.ConnectorAnthropicModel",
  entityType: "Anthropic",
  spec: {
    /** The API's URL. */
    url: serviceUrl(),
    /** How to sign in. */
    auth: object(
      {
        /** Which block is used. */
        authType: string({ required: true, wire: "type", oneOf: Object.keys(BLOCKS) }),
        ...signInFields,
        /** Reaches the model through Amazon Bedrock. */
        bedrockApiKey: object(
          {
            /** The secret that holds a Bedrock API key. */
            apiKeyRef: string({ required: true }),
            /** The AWS region. */
            region: string({ required: true }),
          },
          signIn("BedrockApiKey"),
        ),
        /** Signs in as a cloud's connector does. */
        cloudProvider: object(
          {
            /** Which cloud. */
            type: string({ required: true, oneOf: ["AWS", "GCP", "Azure"] }),
            /** The connector to it. */
            connectorRef: string({ required: true, references: CONNECTOR }),
          },
          signIn("CloudProvider"),
        ),
      },
      { required: true, wire: "authentication", validate: blockChosenBy("authType", BLOCKS) },
    ),
    ...modelFields,
  },
});

/** Reads an Anthropic connector. */
export const getConnectorAnthropicModel = connectorAnthropicModel.lookup;
