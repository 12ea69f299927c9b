// What the connectors to language models share.
import { boolean, object, string, type Values } from "../../../core";
import { delegateFields } from "../fields";

export const signIn = (type: string): { wire: string; variant: Values } => ({ wire: "spec", variant: { type } });

export const signInFields = {
  /** Signs in with the API key of the model's maker. */
  token: object(
    {
      /** The secret that holds the key. */
      tokenRef: string({ required: true }),
    },
    signIn("Token"),
  ),
  /** Reaches the model through Google's Vertex AI. */
  vertex: object(
    {
      /** The secret that holds a service account's key. */
      serviceAccountKeyRef: string({ required: true }),
      /** The Google Cloud project. */
      projectId: string({ required: true }),
      /** The Google Cloud region. */
      region: string({ required: true }),
    },
    signIn("Vertex"),
  ),
};

export const modelFields = {
  /** The model's name. */
  model: string({ required: true }),
  /** Whether Harness saves the connector without testing the connection. */
  ignoreTestConnection: boolean({ default: false }),
  ...delegateFields,
};
