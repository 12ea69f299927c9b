// Fills an image with its bytes. Each step can be repeated, so a creation that failed is taken up where it stopped.
import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import { pipeline } from "node:stream/promises";
import { Upload, ignoreErrors, path } from "../../../clients/http";
import { poll } from "../../../operation";
import type { Document, Service } from "../../../clients/openstack";
import { untilReady, type Status } from "../shared/status";
import { sourceFile, type Source } from "./source";

export const FAILED = /^(killed|deleted|pending_delete)$/;

const idle: Status = { ready: ["queued", "active", "deactivated"], failed: FAILED };

export async function fillImage(glance: Service, id: string, source: Source, live: Document): Promise<void> {
  const look = (): Promise<Document | undefined> => glance.find(path`/images/${id}`);
  let image = await untilReady(`the image ${id}`, idle, look, live);
  if (source.webDownload) return image.status === "queued" ? importImage(glance, id, source) : undefined;

  const file = await sourceFile(source);
  if (image.status === "queued") {
    const body = new Upload((await stat(file)).size, () => createReadStream(file));
    const headers = { "content-type": "application/octet-stream" };
    // Glance refuses a second upload, so whether to send it again is decided from the image's state.
    // https://github.com/openstack/glance/blob/c76abb08e2/glance/api/v2/image_data.py#L238
    await glance.put(path`/images/${id}/file`, body, { headers, idempotent: false });
    image = await untilReady(`the image ${id}`, idle, look);
    if (image.status === "queued") throw new Error("Glance took the upload, but the image is still empty.");
  }
  if (source.verifyChecksum === false) return;
  const expected = await md5Of(file);
  if (image.checksum === expected) return;
  throw new Error(
    `Glance has the checksum ${image.checksum}, and the file has ${expected}. Replace the image with ` +
      "`pulumi up --replace`, or set verifyChecksum to false if the cloud converts what it is sent.",
  );
}

export async function md5Of(file: string): Promise<string> {
  const hash = createHash("md5");
  await pipeline(createReadStream(file), hash);
  return hash.digest("hex");
}

interface Task {
  status: string;
  message?: string;
}

async function importImage(glance: Service, id: string, { imageSourceUrl: uri }: Source): Promise<void> {
  await glance.post(path`/images/${id}/import`, { method: { name: "web-download", uri } });
  await poll(`Glance to download the image ${id}`, async () => {
    const image = await glance.get<Document>(path`/images/${id}`);
    if (image.status === "active") return true;
    const killed = FAILED.test(String(image.status));
    if (image.status !== "queued" && !killed) return false;
    // A failed import puts the image back in the queue, and only its tasks tell. Before Wallaby none are shown.
    // https://github.com/openstack/glance/blob/c76abb08e2/glance/async_/flows/api_image_import.py#L742
    const shown = await ignoreErrors(
      ["rejected", "forbidden"],
      glance.get<{ tasks: Task[] }>(path`/images/${id}/tasks`),
    );
    const tasks = shown?.tasks ?? [];
    if (!killed && (tasks.length === 0 || tasks.some(({ status }) => status !== "failure"))) return false;
    const reason = tasks.at(-1)?.message?.replace(/\.$/, "") || "it gives no reason";
    throw new Error(`Glance could not download imageSourceUrl: ${reason}.`);
  });
}
