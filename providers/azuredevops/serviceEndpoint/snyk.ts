import { string } from "../../core";
import { httpUrl, notBlank } from "../fields";
import { secretParameter } from "./options";
import { serviceEndpoint } from "./serviceEndpoint";

/** A service connection to Snyk. It needs the Snyk Security Scan extension. */
export const snyk = serviceEndpoint({
  type: "ServiceendpointSnyk",
  endpointType: "SnykAuth",
  scheme: "Token",
  inputs: {
    /** The server's URL. */
    serverUrl: string({ ...httpUrl, required: true, wire: "url" }),
    /** The API token. */
    apiToken: string({ ...secretParameter("apitoken"), ...notBlank, required: true }),
  },
});
