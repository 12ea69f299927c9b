import { string } from "../../core";
import { httpUrl, notBlank } from "../fields";
import { parameter, scheme, secretParameter, together } from "./options";
import { serviceEndpoint } from "./serviceEndpoint";

/** A service connection to a NuGet feed. */
export const nuGet = serviceEndpoint({
  type: "ServiceendpointNuget",
  endpointType: "externalnugetfeed",
  scheme: "None",
  inputs: {
    /** The feed's URL. */
    feedUrl: string({ ...httpUrl, required: true, wire: "url" }),
    /** An API key to sign in with. */
    apiKey: string({ ...secretParameter("nugetkey"), ...notBlank, ...scheme("None") }),
    /** A personal access token, for a feed of another Azure DevOps organization. */
    personalAccessToken: string({ ...secretParameter("apitoken"), ...notBlank, ...scheme("Token") }),
    /** A user to sign in as. */
    username: string({ ...parameter("username"), ...notBlank, ...scheme("UsernamePassword") }),
    /** That user's password. */
    password: string({ ...secretParameter("password"), ...notBlank, ...scheme("UsernamePassword") }),
  },
  exactlyOne: [["apiKey", "personalAccessToken", "username"]],
  validate: together("username", "password"),
});
