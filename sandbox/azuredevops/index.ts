import { lazyApp, TOKEN, type Service } from "../core/service";
import { credential, refuse } from "./frontDoor";
import { ORGANIZATION_PATH } from "./kit/organization";

/** Azure DevOps at `/azuredevops/{organization}`. Any name is an organization of its own. */
export const azuredevops: Service = {
  owns: (pathname) => ORGANIZATION_PATH.test(pathname),
  environment: (url) => ({ AZDO_ORG_SERVICE_URL: `${url}/azuredevops/sandbox`, AZDO_PERSONAL_ACCESS_TOKEN: TOKEN }),
  credential,
  refuse,
  neverLags: (pathname) => /\/_apis\/(operations\/|git\/repositories\/[^/]+\/importRequests\/)/i.test(pathname),
  // eslint-disable-next-line @typescript-eslint/no-require-imports
  app: lazyApp(() => (require("./app") as typeof import("./app")).app),
};
