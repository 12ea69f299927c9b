import { endingIn, type ServiceSpec } from "../service";
import { dialectOf, textOf } from "./dialect";

// A 409 is either a load balancer that a change has locked, or a duplicate. Only the words tell which.
// https://github.com/openstack/octavia/blob/0e6ea11c29/octavia/common/exceptions.py#L187
const LOCKED = /is immutable and cannot be updated|^Invalid state PENDING_/;
const DUPLICATE = /is already using|already has a/;

export const octavia: ServiceSpec = {
  types: ["load-balancer", "octavia"],
  withVersion: endingIn("v2"),
  dialect: dialectOf({
    faultIn: ({ faultstring }) => ({ message: textOf(faultstring) }),
    isMissing: ({ message = "" }) => /. not found\.$/.test(message),
    meaningOf({ message = "" }, { status }) {
      if (status !== 409) return undefined;
      return LOCKED.test(message) ? { kind: "busy" } : DUPLICATE.test(message) ? { kind: "duplicate" } : undefined;
    },
  }),
};
