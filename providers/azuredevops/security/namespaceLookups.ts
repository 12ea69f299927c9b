import { integer, list, object, string } from "../../core";
import { guid, notBlank } from "../fields";
import { sameName } from "../names";
import { azuredevops } from "../vendor";
import { allNamespaces } from "./namespaces";

const namespace = {
  /** The namespace's id. */
  id: string({ readFrom: "namespaceId" }),
  /** Its name. */
  name: string(),
  /** Its name as it is shown. */
  displayName: string(),
  /** The permissions that it has. */
  actions: list(
    object({
      /** The name that the permission resources take. */
      name: string(),
      /** The name that is shown. */
      displayName: string(),
      /** Its bit in an access control entry's masks. */
      bit: integer(),
    }),
  ),
};

/** Looks up a security namespace by its name or id. */
export const getSecurityNamespace = azuredevops.lookup({
  name: "getSecurityNamespace",
  inputs: {
    /** The id of the namespace to find. */
    id: string(guid),
    /** The name of the namespace to find, such as `Git Repositories`. */
    name: string(notBlank),
  },
  exactlyOne: [["id", "name"]],
  outputs: namespace,
  run: async ({ client, inputs: { id, name } }) =>
    (await allNamespaces(client)).find((one) => (id ? sameName(one.namespaceId, id) : sameName(one.name, name))),
});

/** Lists the security namespaces. */
export const getSecurityNamespaces = azuredevops.lookup({
  name: "getSecurityNamespaces",
  inputs: {},
  outputs: {
    /** A name for this listing. */
    id: string(),
    /** The namespaces. */
    namespaces: list(object(namespace)),
  },
  run: async ({ client }) => ({ id: "namespaces", namespaces: await allNamespaces(client) }),
});
