import { path } from "../http";
import { poll } from "../../operation";
import type { AzureDevOps } from "./client";

/**
 * What a call gives when its work is queued.
 * https://github.com/MicrosoftDocs/vsts-rest-api-specs/blob/adb28786/specification/core/7.1/core.json#L278
 */
export interface OperationReference {
  id: string;
  pluginId?: string;
}

interface Operation {
  status: "notSet" | "queued" | "inProgress" | "succeeded" | "failed" | "cancelled";
  resultMessage?: string;
  detailedMessage?: string;
}

/** Waits for queued work to end, and fails with the server's reason unless it succeeded. */
export async function awaitOperation(client: AzureDevOps, what: string, queued: OperationReference): Promise<void> {
  const { id, pluginId } = queued;
  const { status, resultMessage, detailedMessage } = await poll(what, async () => {
    // The operation itself may be not found. If that were thrown, a delete would count as done.
    const options = { query: { pluginId }, holding: "status" };
    const operation = await client.core.find<Operation>(path`/_apis/operations/${id}`, options);
    return operation && ["succeeded", "failed", "cancelled"].includes(operation.status) && operation;
  });
  if (status === "succeeded") return;
  const reason = [resultMessage, detailedMessage].filter(Boolean).join(" ") || "The server gave no reason.";
  throw new Error(`${what} ended as ${status} (operation ${id}): ${reason}`);
}
