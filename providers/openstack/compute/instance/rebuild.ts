// Nova takes a new image, or new files, by a rebuild, which erases the root disk.
import { log, precaution } from "../../../../operation";
import type { Region } from "../../../../clients/openstack";
import { hasUnknown, getOwn, type ChangeContext, type Judgement } from "../../../core";
import { bootsFromVolume } from "./blockDevices";
import { NO_IMAGE, type Instance } from "./fields";
import { namesImage } from "./references";
import { findServer } from "./server";

type Change = ChangeContext<Region, Instance, Partial<Instance>>;

const ERASES = "would rebuild the server, which erases its root disk";

export async function judgeRebuild(change: Change): Promise<Judgement> {
  const { state, inputs, changed } = change;
  const fields = (["imageId", "imageName", "personalities"] as const).filter((name) => changed.includes(name));
  // With other block devices it is a new server.
  if (fields.length === 0 || changed.includes("blockDevices")) return {};
  if (bootsFromVolume(state.blockDevices) || state.imageId === NO_IMAGE) return judgeOnVolume(change);

  const imageField = inputs.imageId ? "imageId" : "imageName";
  const known = fields.filter((name) => !hasUnknown(inputs[name === "personalities" ? name : imageField]));
  if (known.length < fields.length) {
    // The value may well turn out the same, and `up` asks again once it is known.
    log.warn(`its image or files are not known yet. \`up\` refuses a change, as that ${ERASES}.`);
  }
  const causes: string[] = known.includes("personalities") ? ["personalities"] : [];
  if (known.length > causes.length && !(await hasImage(change))) causes.push(imageField);
  return causes.length > 0 ? { erases: `a change to ${causes.join(", ")} ${ERASES}`, erasing: known } : {};
}

/** State may be behind a rebuild that was made by hand, and the update goes by the server. */
async function hasImage({ client, id, state, inputs: { imageId, imageName } }: Change): Promise<boolean> {
  const current = getOwn((await precaution(() => findServer(client, id)))?.image, "id") ?? state.imageId;
  if (imageId || !imageName) return imageId === current;
  return !!(await precaution(() => namesImage(client, imageName, current)));
}

/**
 * Such a server cannot be rebuilt. Naming the image that its volume was made from is harmless, and common.
 * https://github.com/openstack/nova/blob/00a030403f/nova/compute/api.py#L3777
 */
function judgeOnVolume({ state, inputs, changed }: Change): Judgement {
  if (changed.includes("personalities")) return { replaces: ["personalities"] };
  const field = changed.includes("imageId") ? "imageId" : "imageName";
  const image = inputs[field];
  if (hasUnknown(image) || image === NO_IMAGE || state.blockDevices?.some(({ uuid }) => uuid === image)) return {};
  throw new Error(
    `a change to ${field} would have no effect, as the server boots from a volume. Remove ${field}. ` +
      "For another image, change blockDevices.",
  );
}
