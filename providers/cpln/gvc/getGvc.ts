import { omit, string } from "../../core";
import { TRACING_CHOICES } from "../fields/tracing";
import { listed, objectLookup } from "../objectLookup";
import { gvc } from "./gvc";

const { locationQuery, ...settings } = gvc.inputs;

/** Reads a GVC. Any argument but `name` is a value that it must have. */
export const getGvc = objectLookup({
  name: "getGvc",
  address: {
    /** The GVC's name. */
    name: string({ required: true }),
  },
  outputs: {
    ...settings,
    ...gvc.outputs,
    /** The query that chooses its locations, as a list of one. */
    locationQueries: listed(locationQuery, "locationQuery", {
      ...omit(locationQuery.fields, "spec"),
      /** What a location must satisfy, as a list of one. */
      specs: listed(locationQuery.fields.spec, "spec"),
    }),
  },
  expectable: [
    ...TRACING_CHOICES,
    ...(["domain", "endpointNamingFormat", "env", "keda", "loadBalancer", "pullSecrets", "sidecar", "tags"] as const),
    ...(["locationOptions", "locationQueries", "locations"] as const),
  ],
  find: (client, { name }) => client.find({ kind: "gvc" }, name),
});
