import { boolean, string } from "../../core";
import { asText } from "../fields";
import { bareUrl, datum, parameter, secretParameter } from "./options";
import { serviceEndpoint } from "./serviceEndpoint";

/** A service connection to Jenkins. */
export const jenkins = serviceEndpoint({
  type: "ServiceendpointJenkins",
  endpointType: "Jenkins",
  scheme: "UsernamePassword",
  inputs: {
    /** The server's URL. */
    url: string({ ...bareUrl, required: true }),
    /** The user to sign in as. */
    username: string({ ...parameter("username"), required: true }),
    /** That user's password or API token. */
    password: string({ ...secretParameter("password"), required: true }),
    /** Whether to accept a certificate that no known authority signed. */
    acceptUntrustedCerts: boolean({ ...datum("AcceptUntrustedCerts"), ...asText, default: false }),
  },
});
