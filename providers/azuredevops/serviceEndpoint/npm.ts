import { string } from "../../core";
import { httpUrl, notBlank } from "../fields";
import { endpointLookup } from "./lookup";
import { secretParameter } from "./options";
import { serviceEndpoint } from "./serviceEndpoint";

/** A service connection to an npm registry. */
export const npm = serviceEndpoint({
  type: "ServiceEndpointNpm",
  endpointType: "externalnpmregistry",
  scheme: "Token",
  inputs: {
    /** The registry's URL. */
    url: string({ ...httpUrl, required: true }),
    /** The access token. */
    accessToken: string({ ...secretParameter("apitoken"), ...notBlank, required: true }),
  },
});

/** Looks up a service connection to an npm registry. */
export const getNpm = endpointLookup("getServiceendpointNpm", {
  /** The registry's URL. */
  url: string(),
});
