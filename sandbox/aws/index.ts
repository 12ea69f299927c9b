import { lazyApp, TOKEN, type Call, type Service } from "../core/service";
import { authorizationIn } from "./caller";
import { AwsError } from "./errors";
import { errorReply, speaksJson, TARGET_PREFIX } from "./protocols";
import { loadSchemas } from "./schemas";

/** Each refusal's name in the JSON protocol and in the query protocol, and its text. */
const REFUSALS = {
  unauthorized: [
    "UnrecognizedClientException",
    "InvalidClientTokenId",
    "The security token included in the request is invalid.",
  ],
  expired: ["ExpiredTokenException", "ExpiredToken", "The security token included in the request is expired"],
  throttled: ["ThrottlingException", "Throttling", "Rate exceeded"],
  serverError: ["InternalFailure", "InternalFailure", "The request failed because of an unknown error."],
} as const;

/** Cloud Control, with the calls of CloudFormation and STS that its clients need. `folder` holds further types. */
export function aws(folder: string | undefined): Service {
  const schemas = loadSchemas(folder);
  return {
    owns: (pathname, headers) => pathname === "/" && (speaksJson(headers) || headers.has("x-amz-date")),
    identify,
    environment: (url) => ({
      AWS_ENDPOINT_URL: url,
      AWS_REGION: "us-east-1",
      AWS_ACCESS_KEY_ID: TOKEN,
      AWS_SECRET_ACCESS_KEY: TOKEN,
      AWS_SESSION_TOKEN: TOKEN,
    }),
    credential: (request) => authorizationIn(request.headers)?.accessKeyId,
    refuse(reason, { headers }) {
      const [inJson, inQuery, message] = REFUSALS[reason];
      return errorReply(new AwsError(speaksJson(headers) ? inJson : inQuery, message), headers);
    },
    // eslint-disable-next-line @typescript-eslint/no-require-imports
    app: lazyApp(() => (require("./app") as typeof import("./app")).createApp(schemas)),
  };
}

async function identify(request: Request): Promise<Call> {
  const target = request.headers.get("x-amz-target")?.replace(TARGET_PREFIX, "");
  const operation = target ?? new URLSearchParams(await request.clone().text()).get("Action") ?? "";
  if (/^(Create|Update|Delete|Cancel)/.test(operation)) return { operation, effect: "write" };
  return { operation, effect: ["GetResource", "ListResources"].includes(operation) ? "lagging" : "read" };
}
