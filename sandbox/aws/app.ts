import type { App, Bindings } from "../core/service";
import { OPERATIONS } from "./cloudControl";
import { AwsError } from "./errors";
import { errorReply, JSON_TYPE, jsonReply, queryReply, readJson, TARGET_PREFIX } from "./protocols";
import { QUERY_ACTIONS } from "./queryActions";
import { Registry } from "./registry";
import { Requests } from "./requests";
import type { Schema } from "./schemas";
import { verify } from "./signature";

export function createApp(schemas: Schema[]): App {
  const registry = new Registry(schemas);
  return {
    fetch: (request, bindings) =>
      serve(request, bindings, registry).catch((error: Error) =>
        errorReply(error instanceof AwsError ? error : new AwsError("SandboxError", error.message), request.headers),
      ),
  };
}

async function serve(request: Request, bindings: Bindings, registry: Registry): Promise<Response> {
  const body = await request.text();
  const caller = await verify(request, body);
  const target = request.headers.get("x-amz-target");
  if (target === null) {
    const form = new URLSearchParams(body);
    const name = form.get("Action") ?? "";
    const action = QUERY_ACTIONS.get(`${caller.service} ${form.get("Version")} ${name}`);
    if (!action) throw new AwsError("InvalidAction", `The sandbox does not serve ${name} of ${caller.service}`);
    return queryReply(name, action(form, caller, registry));
  }

  const operation = target.startsWith(TARGET_PREFIX) && OPERATIONS.get(target.slice(TARGET_PREFIX.length));
  if (!operation || request.headers.get("content-type") !== JSON_TYPE) {
    throw new AwsError("UnknownOperationException", `The sandbox does not serve ${target} in this form`);
  }
  if (caller.service !== "cloudcontrolapi") {
    throw new AwsError(
      "InvalidSignatureException",
      "Credential should be scoped to correct service: 'cloudcontrolapi'.",
    );
  }
  const context = { ...bindings, caller, registry, requests: new Requests(bindings.store, caller) };
  return jsonReply(operation(readJson(body, "The body", "SerializationException"), context));
}
