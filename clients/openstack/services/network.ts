import { endingIn, type Document, type ServiceSpec } from "../service";
import { dialectOf, textOf } from "./dialect";

export const neutron: ServiceSpec = {
  types: ["network"],
  withVersion: endingIn("v2.0"),
  dialect: dialectOf({
    faultIn({ NeutronError: error }) {
      const { type, message } = Object(error) as Document;
      return error ? { code: textOf(type), message: textOf(message) } : undefined;
    },
    // `HTTPNotFound` is an extension that is not loaded, or a read that policy denies.
    // https://github.com/openstack/neutron/blob/2131d26f73/neutron/pecan_wsgi/hooks/policy_enforcement.py#L198
    isMissing: ({ code = "" }) => code.includes("NotFound") && code !== "HTTPNotFound",
  }),
};
