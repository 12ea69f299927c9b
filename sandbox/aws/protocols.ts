import { randomUUID } from "node:crypto";
import { parseJson } from "../core/json";
import { AwsError } from "./errors";

export const JSON_TYPE = "application/x-amz-json-1.0";
export const TARGET_PREFIX = "CloudApiService.";

/** Cloud Control speaks JSON and names its operation in a header. CloudFormation and STS take a form and give XML. */
export const speaksJson = (headers: Headers): boolean => headers.has("x-amz-target");

export function jsonReply(body: object, status = 200): Response {
  return new Response(JSON.stringify(body), {
    status,
    headers: { "content-type": JSON_TYPE, "x-amzn-requestid": randomUUID() },
  });
}

export const queryReply = (action: string, result: object): Response =>
  xmlReply(200, (RequestId) => ({
    [`${action}Response`]: { [`${action}Result`]: result, ResponseMetadata: { RequestId } },
  }));

export function errorReply({ code, message, status }: AwsError, headers: Headers): Response {
  if (speaksJson(headers)) return jsonReply({ __type: `com.amazon.cloudapiservice#${code}`, Message: message }, status);
  const Error = { Type: status < 500 ? "Sender" : "Receiver", Code: code, Message: message };
  return xmlReply(status, (RequestId) => ({ ErrorResponse: { Error, RequestId } }));
}

function xmlReply(status: number, document: (requestId: string) => object): Response {
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- this file loads at start-up, for the refusals
  const { XMLBuilder } = require("fast-xml-parser") as typeof import("fast-xml-parser");
  const requestId = randomUUID();
  const headers = { "content-type": "text/xml", "x-amzn-requestid": requestId };
  return new Response(new XMLBuilder().build(document(requestId)) as string, { status, headers });
}

export function readJson(text: string, what: string, code = "ValidationException"): unknown {
  const json = parseJson(text);
  if (json === undefined) throw new AwsError(code, `${what} is not valid JSON`);
  return json;
}
