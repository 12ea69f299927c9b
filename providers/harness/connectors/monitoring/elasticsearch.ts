import { object, string } from "../../../core";
import { gathered, otherwise } from "../../shared/spec";
import { connector } from "../connector";
import { selectorsField, serviceUrl } from "../fields";
import { passwordFields, signIn } from "./fields";

/** A connection to Elasticsearch. */
export const elasticsearchConnector = connector({
  type: "platform.ElasticsearchConnector",
  entityType: "ElasticSearch",
  spec: {
    /** The server's URL. */
    url: serviceUrl(),
    /** Signs in with a password. */
    usernamePassword: object(passwordFields, signIn({ authType: "UsernamePassword" })),
    /** Signs in with an API key. */
    apiToken: object(
      {
        /** The key's id. */
        clientId: string({ required: true, wire: "apiKeyId" }),
        /** The secret that holds the key. */
        clientSecretRef: string({ required: true, wire: "apiKeyRef" }),
      },
      signIn({ authType: "ApiClientToken" }),
    ),
    /** `{}` connects without signing in, as does a connector with none of these three. */
    noAuthentication: object(
      {},
      {
        ...signIn({ authType: "None" }),
        serverDefault: true,
        hidden: "whenUnset",
        changesWith: ["usernamePassword", "apiToken"],
      },
    ),
    ...selectorsField,
  },
  atMostOne: [["usernamePassword", "apiToken", "noAuthentication"]],
  ...gathered("signIn", ["username", "passwordRef", "apiKeyId", "apiKeyRef"], otherwise("authType", "None")),
});

/** Reads an Elasticsearch connector. */
export const getElasticsearchConnector = elasticsearchConnector.lookup;
