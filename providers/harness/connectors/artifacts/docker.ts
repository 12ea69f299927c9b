import { boolean, string } from "../../../core";
import { listedLookupOf, withFields } from "../../shared/listedLookup";
import { valueAt, writeSpec } from "../../shared/spec";
import { connector } from "../connector";
import { delegateFields, serviceUrl } from "../fields";
import { anonymousOtherwise, credentialsField } from "./fields";

/** A connection to a Docker registry. */
export const dockerConnector = connector({
  type: "platform.DockerConnector",
  entityType: "DockerRegistry",
  spec: {
    /** The registry's URL. */
    url: serviceUrl("dockerRegistryUrl"),
    /** Whose registry it is. */
    type: string({ required: true, wire: "providerType", oneOf: ["DockerHub", "Harbor", "Quay", "Other"] }),
    ...credentialsField,
    ...delegateFields,
  },
  override: writeSpec(anonymousOtherwise),
});

const credentials = withFields(
  {
    ...dockerConnector.inputs.credentials,
    decode: (auth, entity) => ({ ...(auth as object), executeOnDelegate: valueAt(entity, "spec.executeOnDelegate") }),
  },
  {
    /** The same as the connector's `executeOnDelegate`. */
    executeOnDelegate: boolean(),
  },
);

/** Reads a Docker registry connector. */
export const getDockerConnector = listedLookupOf({
  ...dockerConnector,

  inputs: {
    ...dockerConnector.inputs,
    /** Who it signs in as. With none, the connection is anonymous. */
    credentials,
  },
});
