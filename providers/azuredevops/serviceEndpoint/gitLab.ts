import { string } from "../../core";
import { httpUrl, notBlank } from "../fields";
import { datum, secretParameter } from "./options";
import { serviceEndpoint } from "./serviceEndpoint";

/** A service connection to GitLab. It needs the GitLab Integration extension. */
export const gitLab = serviceEndpoint({
  type: "ServiceEndpointGitLab",
  endpointType: "gitlab",
  scheme: "Token",
  inputs: {
    /** The server's URL. */
    url: string({ ...httpUrl, required: true }),
    /** The user to sign in as. */
    username: string({ ...datum("username"), ...notBlank, required: true }),
    /** That user's access token. */
    apiToken: string({ ...secretParameter("apitoken"), ...notBlank, required: true }),
  },
});
