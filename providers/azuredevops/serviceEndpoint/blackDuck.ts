import { string } from "../../core";
import { httpUrl, notBlank } from "../fields";
import { secretParameter } from "./options";
import { serviceEndpoint } from "./serviceEndpoint";

/** A service connection to Black Duck SCA. It needs the Black Duck Detect extension. */
export const blackDuck = serviceEndpoint({
  type: "ServiceendpointBlackDuck",
  endpointType: "blackducksca",
  scheme: "Token",
  inputs: {
    /** The server's URL. */
    serverUrl: string({ ...httpUrl, required: true, wire: "url" }),
    /** The API token. */
    apiToken: string({ ...secretParameter("apitoken"), ...notBlank, required: true }),
  },
});
