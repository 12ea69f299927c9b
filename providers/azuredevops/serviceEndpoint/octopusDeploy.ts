import { boolean, string } from "../../core";
import { asText, httpUrl, notBlank } from "../fields";
import { datum, secretParameter } from "./options";
import { serviceEndpoint } from "./serviceEndpoint";

/** A service connection to Octopus Deploy. It needs the Octopus Deploy extension. */
export const octopusDeploy = serviceEndpoint({
  type: "ServiceendpointOctopusdeploy",
  endpointType: "OctopusEndpoint",
  scheme: "Token",
  inputs: {
    /** The server's URL. */
    url: string({ ...httpUrl, required: true }),
    /** The API key. */
    apiKey: string({ ...secretParameter("apitoken"), ...notBlank, required: true }),
    /** Whether to go on when the server's certificate is not trusted. */
    ignoreSslError: boolean({ ...datum("ignoreSslErrors"), ...asText, default: false }),
  },
});
