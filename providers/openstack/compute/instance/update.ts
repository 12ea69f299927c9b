import { ApiError, path } from "../../../../clients/http";
import { confirmWrite, poll } from "../../../../operation";
import type { Document, Region } from "../../../../clients/openstack";
import { isEmpty, mapValues, getOwn, type UpdateContext, type Values } from "../../../core";
import { withOurPart } from "../../shared/items";
import { writeEntries } from "../../shared/keyValues";
import { bootsFromVolume } from "./blockDevices";
import { NO_IMAGE, type Instance } from "./fields";
import { setPower } from "./power";
import { flavorNamed, imageNamed } from "./references";
import { writeSecurityGroups } from "./securityGroups";
import { WITH_TAGS, act, redactPassword, findServer, gaveUp, untilIdle } from "./server";

type Change = UpdateContext<Region, Instance, Document>;

export async function updateServer(change: Change): Promise<void> {
  const { client, id, inputs, prior, live, changed } = change;
  // Names are resolved first, so that one that matches nothing fails before anything has changed.
  const [image, flavor] = [await imageToRebuild(change), await flavorToTake(change)];
  // Nova changes little of a server that is paused or shelved. One that has failed may be mended by the rebuild.
  const wakesFirst =
    live.status !== "ERROR" &&
    (/^active$/i.test(inputs.powerState) || (/^shutoff$/i.test(inputs.powerState) && live.status !== "ACTIVE"));
  if (changed("powerState") && wakesFirst) await setPower(client, id, inputs.powerState, live);

  if (changed("name")) await client.service("compute").put(path`/servers/${id}`, { server: { name: inputs.name } });
  if (flavor) await resize(change, flavor);
  if (image) await rebuild(change, image);
  if (changed("metadata")) {
    const ours = mapValues({ ...prior.metadata, ...inputs.metadata }, (_, key) => getOwn(live.allMetadata, key));
    const entries = { live: ours, prior: prior.metadata, wanted: inputs.metadata };
    await writeEntries(client.service("compute"), path`/servers/${id}/metadata`, "metadata", entries);
  }
  if (changed("tags")) await writeTags(client, id, live.allTags, prior.tags, inputs.tags);
  if (changed("securityGroups") && !isEmpty(live.interfaces))
    await writeSecurityGroups(client, id, inputs, prior.securityGroups);
  if (changed("adminPass") && inputs.adminPass && !image) {
    await act(client, id, "changePassword", { adminPass: inputs.adminPass });
  }
  if (changed("powerState") && !wakesFirst) await setPower(client, id, inputs.powerState);
  await confirmRemovals(change);
}

/** A read shows only the entries that the program names, so the core cannot see one that failed to go. */
async function confirmRemovals({ client, id, inputs, prior }: Change): Promise<void> {
  const keys = Object.keys(prior.metadata ?? {}).filter((key) => getOwn(inputs.metadata, key) === undefined);
  const tags = (prior.tags ?? []).filter((tag) => !inputs.tags?.includes(tag));
  if (keys.length + tags.length === 0) return;
  await confirmWrite(`the removal of ${[...keys, ...tags].join(", ")}`, async () => {
    const server = await findServer(client, id);
    const shown = (server?.tags ?? []) as string[];
    return keys.every((key) => getOwn(server?.metadata, key) === undefined) && !tags.some((tag) => shown.includes(tag));
  });
}

/** A rebuild erases the root disk, so another way to name the image that the server has is no reason for one. */
async function imageToRebuild({ client, inputs, live, changed }: Change): Promise<string | undefined> {
  const { imageId, imageName, blockDevices } = inputs;
  const isOnVolume = bootsFromVolume(blockDevices);
  const current = isOnVolume ? NO_IMAGE : String(live.imageId);
  let wanted = current;
  if (!isOnVolume && changed("imageId", "imageName"))
    wanted = imageId ?? (imageName ? await imageNamed(client, imageName) : current);
  if (wanted === current && !changed("personalities")) return undefined;
  if (current !== NO_IMAGE) return wanted;
  throw new Error("this change takes a rebuild, and the server boots from a volume. Put the old value back.");
}

async function flavorToTake({ client, inputs, changed }: Change): Promise<string | undefined> {
  if (!changed("flavorId", "flavorName")) return undefined;
  return inputs.flavorId ?? (inputs.flavorName && flavorNamed(client, inputs.flavorName));
}

async function rebuild({ client, id, inputs, body }: Change, imageRef: string): Promise<void> {
  // Without the password Nova would make up a new one.
  // https://github.com/openstack/nova/blob/00a030403f/nova/api/openstack/compute/servers.py#L1489
  redactPassword(
    await act(client, id, "rebuild", { imageRef, adminPass: inputs.adminPass, personality: body.personality }),
  );
  if (getOwn((await untilIdle(client, id)).image, "id") !== imageRef) throw await gaveUp(client, id, "its image");
}

async function resize({ client, id, inputs }: Change, flavorRef: string): Promise<void> {
  const hasFlavor = (server: Values): boolean => getOwn(server.flavor, "id") === flavorRef;
  let server = await untilIdle(client, id);
  // An interrupted run may have got this far.
  if (!hasFlavor(server)) {
    await act(client, id, "resize", { flavorRef });
    server = await untilIdle(client, id);
  }
  if (server.status === "VERIFY_RESIZE") {
    if (!inputs.vendorOptions?.ignoreResizeConfirmation) await confirmResize(client, id);
    server = await poll(`the resize of the server ${id} to be confirmed`, async () => {
      const now = await untilIdle(client, id);
      return now.status !== "VERIFY_RESIZE" && now;
    });
  }
  if (!hasFlavor(server)) throw await gaveUp(client, id, "its flavor");
}

async function confirmResize(client: Region, id: string): Promise<void> {
  try {
    await act(client, id, "confirmResize");
  } catch (error) {
    // Some clouds confirm by themselves, and may have been quicker.
    // https://github.com/openstack/nova/blob/00a030403f/nova/conf/compute.py#L1358
    const isLate = error instanceof ApiError && /vm_state (active|stopped)|has not been resized/.test(error.message);
    if (!isLate) throw error;
  }
}

export async function writeTags(
  client: Region,
  id: string,
  live: unknown,
  prior: string[] = [],
  wanted: string[] = [],
): Promise<void> {
  const shown = (live ?? []) as string[];
  const tags = withOurPart(shown, prior, wanted);
  if (tags.length === shown.length && tags.every((tag) => shown.includes(tag))) return;
  await client.service("compute", WITH_TAGS).put(path`/servers/${id}/tags`, { tags });
}
