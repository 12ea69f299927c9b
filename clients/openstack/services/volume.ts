import type { ServiceSpec } from "../service";
import { dialectOf, namedFault } from "./dialect";

export const cinder: ServiceSpec = {
  types: ["volumev3", "block-storage", "block-store"],
  withVersion: (url, projectId) => (/\/v3(\/|$)/.test(url) ? url : `${url}/v3/${projectId}`),
  microversionName: "volume",
  dialect: dialectOf({
    faultIn: namedFault,
    // These are the words for a route that does not exist.
    // https://github.com/openstack/cinder/blob/ab09bc39db/cinder/api/openstack/wsgi.py#L861
    isMissing: ({ code, message = "" }) => code === "itemNotFound" && !/^The resource could not be found/.test(message),
  }),
};
