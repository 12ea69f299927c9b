// Each generation of Harness's services has its own envelope for an error.
import { randomUUID } from "node:crypto";
import { HarnessError, STATUS_BY_CODE } from "./errors";

/** The reply of the classic APIs, or of `/v1`. */
export function errorResponse(error: HarnessError, request: Request): Response {
  const rewritten = new URL(request.url).pathname.startsWith("/gateway/v1/") ? v1Error(error) : undefined;
  const { status = STATUS_BY_CODE[error.code], ...body } = rewritten ?? {};
  return Response.json(rewritten ? body : classicBody(error), { status });
}

/**
 * On `/v1` a response filter rewrites the common errors: the code is dropped, and some statuses change. The rest keep
 * the classic envelope. The prefixes are Harness's; the spelling of `field_name` is unconfirmed.
 */
function v1Error({
  code,
  message,
  fields,
}: HarnessError): { status?: number; message: string; errors?: object[] } | undefined {
  switch (code) {
    case "INVALID_REQUEST": {
      const errors = fields?.map(({ fieldId, error }) => ({ field_name: fieldId, message: error }));
      return { message: errors ? "Validation Error." : message, errors };
    }
    case "RESOURCE_NOT_FOUND_EXCEPTION":
      return { status: 404, message: `Not Found. ${message}` };
    case "ENTITY_NOT_FOUND":
      return { message: "Not Found." };
    case "DUPLICATE_FIELD":
      return { status: 409, message: `Duplicate Field. ${message}` };
    case "EXPIRED_TOKEN":
    case "INVALID_TOKEN":
      return { message: `Unauthorized. ${message}` };
    case "UNKNOWN_ERROR":
      return { message };
    default:
      return undefined;
  }
}

function classicBody({ code, message, fields }: HarnessError): object {
  const common = { code, message, correlationId: randomUUID() };
  if (fields) return { status: "FAILURE", ...common, errors: fields };
  const responseMessages = [{ code, level: "ERROR", message, exception: null, failureTypes: [] }];
  return { status: "ERROR", ...common, detailedMessage: null, responseMessages, metadata: null };
}

/** The status that the services written in Go give for an error. */
export function goStatusOf(error: Error): number {
  if (!(error instanceof HarnessError)) return 500;
  if (error.code === "DUPLICATE_FIELD") return 409;
  return ["ENTITY_NOT_FOUND", "RESOURCE_NOT_FOUND_EXCEPTION"].includes(error.code) ? 404 : 400;
}

/** The envelope of IaCM and of the policy service, as Harness's Go SDK has it. */
export function namedErrorResponse(status: number, name: string, { message }: Error): Response {
  const flags = { temporary: false, timeout: false, fault: status === 500 };
  return Response.json({ name, id: randomUUID(), message, ...flags }, { status });
}
