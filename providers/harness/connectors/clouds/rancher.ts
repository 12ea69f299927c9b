import { object, pick, string } from "../../../core";
import { deletion } from "../../shared/fields";
import { lookupOf } from "../../shared/lookup";
import { connector } from "../connector";
import { selectorsField } from "../fields";
import { needs } from "../rules";

/** A connection to a Rancher server. */
export const connectorRancher = connector({
  type: "platform.ConnectorRancher",
  entityType: "Rancher",
  spec: {
    /** The server's URL. */
    rancherUrl: string({
      required: true,
      wire: "credential.spec.rancherUrl",
      variant: { "credential.type": "ManualConfig" },
    }),
    /** How to sign in. Harness needs it. */
    bearerToken: object(
      {
        /** The secret that holds the token. */
        bearerTokenRef: string({ required: true, wire: "passwordRef" }),
      },
      { wire: "credential.spec.auth.spec", variant: { "credential.spec.auth.type": "BearerToken" } },
    ),
    ...selectorsField,
    ...deletion,
  },
  validate: needs(["bearerToken"]),
});

const readFields = {
  ...pick(
    connectorRancher.inputs,
    "identifier",
    "name",
    "description",
    "tags",
    "orgId",
    "projectId",
    "delegateSelectors",
  ),
  /** The server, and how Harness signs in to it. */
  bearerToken: object(
    {
      /** The server's URL. */
      rancherUrl: string(),
      /** The secret that holds the token. */
      passwordRef: string({ wire: "auth.spec.passwordRef" }),
    },
    { wire: "spec.credential.spec" },
  ),
};

/** Reads a Rancher connector. */
export const getConnectorRancher = lookupOf(
  { ...connectorRancher, inputs: readFields },
  { expectable: ["bearerToken"] },
);
