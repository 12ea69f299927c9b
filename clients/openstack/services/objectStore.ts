import type { Reply } from "../../http";
import type { ServiceSpec } from "../service";

/** Swift's errors are HTML, so only its transaction id tells them from a proxy's. */
const isSwifts = ({ headers }: Reply): boolean => "x-trans-id" in headers;

export const swift: ServiceSpec = {
  types: ["object-store"],
  withVersion: (url) => url,
  dialect: {
    isOwnPage: isSwifts,
    isNotFound: (reply) => reply.status === 404 && isSwifts(reply),
    explain({ status, headers }) {
      if (status < 400) return undefined;
      // 409 is a container that is not empty, 412 a bad header, and 498 Swift's rate limit.
      // https://github.com/openstack/swift/blob/d57c078ef2/swift/common/middleware/ratelimit.py#L293
      const kind = status === 498 ? "throttled" : status === 409 || status === 412 ? "rejected" : undefined;
      const advice = status === 422 ? "The bytes that arrived do not have the MD5 digest in etag." : undefined;
      return { kind, advice, requestId: headers["x-trans-id"] };
    },
  },
};
