import type { ServiceSpec } from "../service";
import { dialectOf, namedFault } from "./dialect";

export const nova: ServiceSpec = {
  types: ["compute"],
  withVersion: (url) => (/\/v2(\.1)?(\/|$)/.test(url) ? url : `${url}/v2.1`),
  microversionName: "compute",
  dialect: dialectOf({
    faultIn: namedFault,
    // These are the words for a route that does not exist, or that a microversion took away.
    // https://github.com/openstack/nova/blob/00a030403f/nova/api/openstack/wsgi.py#L663
    isMissing: ({ code, message = "" }) => code === "itemNotFound" && !/^The resource could not be found/.test(message),
    meaningOf({ message = "" }, { status }) {
      if (status === 409 && /while it is in task_state/.test(message)) return { kind: "busy" };
      return status === 400 && /is not a valid project/.test(message) ? { kind: "notFound" } : undefined;
    },
  }),
};
