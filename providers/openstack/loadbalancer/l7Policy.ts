import { integer, string, type Objection } from "../../core";
import { named } from "../shared/fields";
import { child, childrenIn } from "./child";
import { CLEARABLE, common } from "./fields";
import { routes } from "./routes";
import { fetchOne } from "./locking";

const TARGET_OF_ACTION = {
  REDIRECT_TO_POOL: "redirectPoolId",
  REDIRECT_TO_URL: "redirectUrl",
  REDIRECT_PREFIX: "redirectPrefix",
} as const;

export const upperCase = (text: unknown): string => String(text).toUpperCase();

/** What a listener does with requests that match all of its rules. */
export const l7Policy = child({
  type: "loadbalancer.L7PolicyV2",
  route: routes.policies,
  inputs: {
    ...named,
    ...common,
    /** The listener that it belongs to. */
    listenerId: string({
      required: true,
      replaceOnChange: true,
      wire: "listener_id",
      references: "loadbalancer.Listener",
    }),
    /** What to do with a matching request. */
    action: string({
      required: true,
      oneOf: ["REDIRECT_TO_POOL", "REDIRECT_TO_URL", "REJECT", "REDIRECT_PREFIX"],
      ignoreCase: true,
      encode: upperCase,
    }),
    /** Its place among the listener's policies, from 1. Octavia closes any gaps. Unset, the last. */
    position: integer({ changesWith: "any", min: 1, serverDefault: true }),
    /** The pool to send requests to, for `REDIRECT_TO_POOL`. */
    redirectPoolId: string({ ...CLEARABLE, wire: "redirect_pool_id", references: "loadbalancer.Pool" }),
    /** The URL to redirect to, for `REDIRECT_TO_URL`. */
    redirectUrl: string({ ...CLEARABLE, wire: "redirect_url" }),
    /** What to put before the request's path, for `REDIRECT_PREFIX`. */
    redirectPrefix: string({ ...CLEARABLE, wire: "redirect_prefix" }),
    /** The status of a redirect: 301, 302, 303, 307 or 308. Unset, 302. */
    redirectHttpCode: integer({
      cleared: null,
      wire: "redirect_http_code",
      validate: (code) => ![301, 302, 303, 307, 308].includes(code) && "must be 301, 302, 303, 307 or 308",
    }),
  },
  validate: [
    (inputs): Objection => {
      const action = upperCase(inputs.action);
      const wrong = Object.entries(TARGET_OF_ACTION).find(([user, target]) => (user === action) !== !!inputs[target]);
      return (
        wrong && {
          path: wrong[1],
          reason: `is ${wrong[0] === action ? "required" : "only"} for the action ${wrong[0]}`,
        }
      );
    },
    ({ redirectHttpCode, redirectUrl, redirectPrefix }) =>
      !!redirectHttpCode &&
      !redirectUrl &&
      !redirectPrefix && { path: "redirectHttpCode", reason: "needs redirectUrl or redirectPrefix" },
  ],
  lookalikes: ["name", "listenerId"],
  contents: async ({ client, id }) => childrenIn(await fetchOne(client, routes.policies, id), "rules", "L7 rule"),
  // When an update names a new target and no status, Octavia resets the status to 302, so both are sent.
  // https://github.com/openstack/octavia/blob/0e6ea11c29/octavia/common/validate.py#L312
  sentTogether: ["action", "redirectPoolId", "redirectUrl", "redirectPrefix", "redirectHttpCode"],
});
