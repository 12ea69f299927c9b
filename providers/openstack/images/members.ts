import { ApiError, path, type Path } from "../../../clients/http";
import { confirmWrite, log, precaution } from "../../../operation";
import { under, type Document, type Region } from "../../../clients/openstack";
import { STABLE, string, omit, type ObjectContext, type Values } from "../../core";
import { regional } from "../shared/regional";
import { accessListing, answerListing } from "./listings";

const STATUSES = ["accepted", "rejected", "pending"];
const address = { replaceOnChange: true, inBody: false };

const imageId = string({ ...address, required: true, wire: "image_id", references: "images.Image" });

const outputs = {
  /** When the image was shared. */
  createdAt: string({ ...STABLE, wire: "created_at" }),
  /** When the answer last changed. */
  updatedAt: string({ changesWith: "any", wire: "updated_at" }),
  /** The path of its JSON schema in the API. */
  schema: string(STABLE),
};

function pathOf(id: string): Path {
  const [image = "", member = ""] = id.split("/");
  return path`/images/${image}/members/${member}`;
}

async function readMember(client: Region, id: string): Promise<Document | undefined> {
  const member = await client.service("image").find<Document>(pathOf(id));
  if (member) under(member, "member_id");
  return member;
}

/** Glance hides the members of an image that is not shared, and keeps them. */
const isHidden = (error: unknown): boolean =>
  error instanceof ApiError && error.status === 404 && error.message.includes("Only shared images have members");

/** A refresh must not fail, or `up --refresh` could not share the image again. */
async function refreshMember({ client, id, state }: ObjectContext<Region, Values>): Promise<Document | undefined> {
  try {
    return await readMember(client, id);
  } catch (error) {
    if (!isHidden(error) || !state.createdAt) throw error;
    log.warn("the image is not shared now, so Glance hides its members. This one is taken to be as it was.");
    const [image_id, member_id] = id.split("/");
    const { status, schema, createdAt: created_at, updatedAt: updated_at } = state;
    return { image_id, member_id, status, schema, created_at, updated_at };
  }
}

function memberToDelete(client: Region, id: string): Promise<Document | undefined> {
  return readMember(client, id).catch((error: unknown) => {
    if (!isHidden(error)) throw error;
    throw new Error(
      "the image is not shared now, and Glance keeps its members until it is, when they have access again. " +
        "Set the image's visibility to shared, remove this resource, and only then change the visibility.",
    );
  });
}

const answer = (client: Region, id: string, status: string): Promise<unknown> =>
  client.service("image").put(pathOf(id), { status });

/** Shares an image with another project. The image's `visibility` must be `shared`. */
export const imageAccess = regional({
  type: "images.ImageAccess",
  service: "image",
  inputs: {
    /** The image to share. */
    imageId,
    /** The project to share it with. */
    memberId: string({ ...address, required: true, wire: "member_id", references: "identity.Project" }),
    /** The other project's answer. Only an administrator can give it from this side. */
    status: string({ changesWith: "any", serverDefault: true, oneOf: STATUSES }),
  },
  outputs,
  identity: ["imageId", "memberId"],
  holds: false,
  idFrom: ["imageId", "memberId"],
  importId: "{imageId}/{memberId}",
  locate: async ({ parts }) => ({ ...parts, id: `${parts.imageId}/${parts.memberId}` }),
  listing: accessListing,
  // The status is the member's answer, which an `ImageAccessAccept` stands for.
  deriveInputs: (derived) => omit(derived, "status"),
  read: refreshMember,
  async find({ client, inputs }) {
    const id = `${inputs.imageId}/${inputs.memberId}`;
    return (await readMember(client, id)) && id;
  },
  async create({ client, inputs }) {
    await client.service("image").post(path`/images/${inputs.imageId}/members`, { member: inputs.memberId });
    return `${inputs.imageId}/${inputs.memberId}`;
  },
  async complete({ client, id, inputs: { status }, live }) {
    if (status && status !== live.status) await answer(client, id, status);
  },
  update: async ({ client, id, inputs: { status } }) => status && answer(client, id, status),
  async delete({ client, id }) {
    if (await memberToDelete(client, id)) await client.service("image").delete(pathOf(id));
  },
});

async function impliedMember(client: Region, image: string): Promise<string> {
  const members = await client.service("image").list<{ member_id: string }>(path`/images/${image}/members`, "members");
  const ids = members.map((member) => member.member_id);
  const implied = ids.length === 1 ? ids[0] : ids.find((id) => id === client.projectId);
  if (implied) return implied;
  throw new Error(`the image ${image} is shared with ${ids.length} projects, and not with this one. Set memberId.`);
}

const answerKey = (id: string): string => `image answer ${id}`.toLowerCase();

/** A project's answer to an image that is shared with it. A delete rejects the image, unless it was accepted before. */
export const imageAccessAccept = regional({
  type: "images.ImageAccessAccept",
  service: "image",
  inputs: {
    /** The image that is offered. */
    imageId,
    /** The project that answers. Unset, the image's only member, or else the login's project. */
    memberId: string({ ...address, ...STABLE, serverDefault: true, wire: "member_id", references: "identity.Project" }),
    /** The answer. */
    status: string({ required: true, oneOf: STATUSES }),
  },
  outputs,
  identity: ["imageId", "memberId"],
  isSetting: true,
  holds: false,
  idFrom: ["imageId", "memberId"],
  claims: (_, id) => (id ? [answerKey(id)] : []),
  importId: ["{imageId}/{memberId}", "{imageId}"],
  async locate({ client, parts }) {
    const { imageId = "", memberId = await impliedMember(client, imageId) } = parts;
    return { ...parts, memberId, id: `${imageId}/${memberId}` };
  },
  listing: answerListing,
  async read(context) {
    const member = await refreshMember(context);
    // Glance says "not found" of an image that its owner has made private, and keeps the answer.
    // https://github.com/openstack/glance/blob/c76abb08e2/glance/db/utils.py#L65
    if (!member && context.isRefresh) log.warn("the image is gone, or no longer shared with this project.");
    return member;
  },
  async create({ client, inputs, entries }) {
    const id = `${inputs.imageId}/${inputs.memberId || (await impliedMember(client, inputs.imageId))}`;
    entries.remember(answerKey(id), (await precaution(() => readMember(client, id)))?.status);
    await answer(client, id, inputs.status);
    return id;
  },
  update: ({ client, id, inputs }) => answer(client, id, inputs.status),
  async delete({ client, id, entries }) {
    const released = entries.release(answerKey(id));
    if (!released || !(await memberToDelete(client, id))) return;
    const status = released.was === "accepted" ? "accepted" : "rejected";
    await answer(client, id, status);
    await confirmWrite(
      `the answer ${status}`,
      async () => ((await readMember(client, id))?.status ?? status) === status,
    );
  },
});
