import { boolean, string } from "../../core";
import { asText, httpUrl } from "../fields";
import { datum, parameter, secretParameter } from "./options";
import { serviceEndpoint } from "./serviceEndpoint";

/** A service connection to a Git repository on any server. */
export const genericGit = serviceEndpoint({
  type: "ServiceEndpointGenericGit",
  endpointType: "git",
  scheme: "UsernamePassword",
  inputs: {
    /** The repository's URL. */
    repositoryUrl: string({ ...httpUrl, required: true, wire: "url" }),
    /** The user to sign in as. */
    username: string({ ...parameter("username"), env: ["AZDO_GENERIC_GIT_SERVICE_CONNECTION_USERNAME"] }),
    /** That user's password or token. */
    password: string({ ...secretParameter("password"), env: ["AZDO_GENERIC_GIT_SERVICE_CONNECTION_PASSWORD"] }),
    /** Whether Azure Pipelines should try to reach the server. */
    enablePipelinesAccess: boolean({ ...datum("accessExternalGitServer"), ...asText, default: true }),
  },
});
