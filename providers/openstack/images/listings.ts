import { ignoreErrors, path, type Query } from "../../../clients/http";
import type { Document } from "../../../clients/openstack";
import type { Listed } from "../../core";
import { OPEN_TO_OTHERS, indexed, ofProject, type Context } from "../shared/listing";
import { isAdministrator } from "../shared/login";

const listImages = ({ client }: Context, query: Query): Promise<Document[]> =>
  client.service("image").list(path`/images`, "images", query);

const ownImages = (context: Context, owner: string): Promise<Map<unknown, Document>> =>
  indexed(context, "own images", async () => {
    const images = [
      ...(await listImages(context, { owner })),
      ...(await listImages(context, { owner, os_hidden: true })),
    ];
    return images.filter((image) => image.owner === owner);
  });

/** While a server is shelved, Nova keeps its disk in an image. */
const holdsShelvedServer = ({ name, instance_uuid }: Document): boolean =>
  !!instance_uuid && String(name).endsWith("-shelved");

export const imageListing = ofProject(async (context) => {
  const own = await ownImages(context, context.projectId);
  // Unfiltered, Glance lists what a member can use, and every project's images for an administrator.
  // https://github.com/openstack/glance/blob/c76abb08e2/glance/db/sqlalchemy/api.py#L590
  const usable = await listImages(context, isAdministrator(context.client) ? { visibility: "public" } : {});
  return [...own.values(), ...usable.filter(({ id }) => !own.has(id))].map((image) => {
    const builtIn = !own.has(image.id) || holdsShelvedServer(image);
    return {
      id: String(image.id),
      builtIn,
      leftOut: !builtIn && image.visibility === "public" ? OPEN_TO_OTHERS : undefined,
    };
  });
});

/** The members of these images, as far as the login sees them. */
async function membersOf({ client, once }: Context, images: Iterable<Document>): Promise<(Listed & Document)[]> {
  const listed = [];
  for (const { id, name, visibility } of images) {
    if (visibility !== "shared") continue;
    const list = (): Promise<Document[]> =>
      client.service("image").list(path`/images/${String(id)}/members`, "members");
    for (const { member_id: memberId, status } of (await ignoreErrors("notFound", once(`members ${id}`, list))) ?? []) {
      listed.push({ id: `${id}/${memberId}`, at: { imageId: id, memberId }, name: String(name ?? ""), status });
    }
  }
  return listed;
}

export const accessListing = ofProject(async (context) =>
  membersOf(context, (await ownImages(context, context.projectId)).values()),
);

export const answerListing = ofProject(async (context) => {
  const offered = await listImages(context, { visibility: "shared", member_status: "all" });
  const members = await membersOf(context, offered);
  return members.filter(({ at, status }) => at?.memberId === context.projectId && status !== "pending");
});
