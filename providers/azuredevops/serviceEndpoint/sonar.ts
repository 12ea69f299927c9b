import { string } from "../../core";
import { httpUrl, notBlank } from "../fields";
import { endpointLookup } from "./lookup";
import { secretParameter } from "./options";
import { serviceEndpoint } from "./serviceEndpoint";

/** A service connection to SonarCloud. It needs the SonarCloud extension. */
export const sonarCloud = serviceEndpoint({
  type: "ServiceEndpointSonarCloud",
  endpointType: "sonarcloud",
  scheme: "Token",
  url: "https://sonarcloud.io",
  inputs: {
    /** The user token. */
    token: string({ ...secretParameter("apitoken"), ...notBlank, required: true }),
  },
});

/** A service connection to a SonarQube server. It needs the SonarQube extension. */
export const sonarQube = serviceEndpoint({
  type: "ServiceEndpointSonarQube",
  endpointType: "sonarqube",
  scheme: "UsernamePassword",
  inputs: {
    /** The server's URL. */
    url: string({ ...httpUrl, required: true }),
    /** The user token, which SonarQube takes in place of a user name. */
    token: string({ ...secretParameter("username"), ...notBlank, required: true }),
  },
});

/** Looks up a service connection to SonarCloud. */
export const getSonarCloud = endpointLookup("getServiceendpointSonarcloud", {});
