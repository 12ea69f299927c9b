import { object, string } from "../../core";
import { httpUrl } from "../fields";
import { oauthConfiguration, personalToken } from "./credentials";
import type { Amendment } from "./document";
import { endpointLookup } from "./lookup";
import { schemeBlock } from "./options";
import { serviceEndpoint } from "./serviceEndpoint";

/**
 * With OAuth, Azure DevOps gets the token itself, so it is sent blank.
 * https://github.com/microsoft/terraform-provider-azuredevops/blob/5152042c/azuredevops/internal/service/serviceendpoint/resource_serviceendpoint_github.go#L162
 */
const blankToken = ({ authOauth }: { authOauth?: object }): Amendment =>
  authOauth ? { parameters: { AccessToken: "" } } : {};

/** A service connection to GitHub. With neither block it stands for an installation of the Azure Pipelines app. */
export const gitHub = serviceEndpoint({
  type: "ServiceEndpointGitHub",
  endpointType: "github",
  scheme: "InstallationToken",
  url: "https://github.com",
  inputs: {
    /** Signs in with a personal access token. */
    authPersonal: object(personalToken("AccessToken", "AZDO_GITHUB_SERVICE_CONNECTION_PAT"), schemeBlock("Token")),
    /** Signs in through OAuth. */
    authOauth: object(oauthConfiguration, schemeBlock("OAuth")),
  },
  atMostOne: [["authPersonal", "authOauth"]],
  derive: blankToken,
});

/** A service connection to a GitHub Enterprise Server. */
export const gitHubEnterprise = serviceEndpoint({
  type: "ServiceEndpointGitHubEnterprise",
  endpointType: "githubenterprise",
  scheme: "InstallationToken",
  inputs: {
    /** The server's URL. */
    url: string({ ...httpUrl, cleared: "" }),
    /** Signs in with a personal access token. */
    authPersonal: object(
      personalToken("apitoken", "AZDO_GITHUB_ENTERPRISE_SERVICE_CONNECTION_PAT"),
      schemeBlock("Token"),
    ),
    /** Signs in through OAuth. */
    authOauth: object(oauthConfiguration, schemeBlock("OAuth2")),
  },
  atMostOne: [["authPersonal", "authOauth"]],
  derive: blankToken,
});

/** Looks up a service connection to GitHub. */
export const getGitHub = endpointLookup("getServiceEndpointGithub", {});
