import { endingIn, type ServiceSpec } from "../service";
import { dialectOf, textOf } from "./dialect";

/**
 * Glance also answers 404 when it denies a look at an image's members, and when it hides them as it is not shared.
 * https://github.com/openstack/glance/blob/c76abb08e2/glance/api/v2/image_members.py#L306
 */
const MISSING = /^(No image found|Failed to find image|Image \S+ not found)|not found in the member list/;

export const glance: ServiceSpec = {
  types: ["image"],
  withVersion: endingIn("v2"),
  dialect: dialectOf({
    faultIn: ({ message }) => ({ message: textOf(message)?.replace(/(\s*<br \/>)+\s*/g, " ") }),
    isMissing: ({ message = "" }) => MISSING.test(message),
  }),
};
