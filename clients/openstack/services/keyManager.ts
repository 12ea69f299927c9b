import { endingIn, type ServiceSpec } from "../service";
import { dialectOf, textOf } from "./dialect";

export const barbican: ServiceSpec = {
  types: ["key-manager"],
  withVersion: endingIn("v1"),
  dialect: dialectOf({
    faultIn: ({ description }) => ({ message: textOf(description) }),
    // The second form is that of older releases. An unknown route, and a missing payload, have other words.
    // https://github.com/openstack/barbican/blob/2d1ea86067/barbican/api/controllers/secrets.py#L43
    isMissing: ({ message = "" }) =>
      /^(Secret|Secrets container|Order) not found\.|^Not Found\. Sorry but your \w+ is in /.test(message),
  }),
};
