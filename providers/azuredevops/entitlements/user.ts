import type { AzureDevOps } from "../../../clients/azuredevops";
import { allPages, path } from "../../../clients/http";
import { string } from "../../core";
import { isGuid } from "../fields";
import { sameName } from "../names";
import { azuredevops } from "../vendor";
import {
  changeLicense,
  licenseFields,
  naming,
  originGoesWithId,
  unlessRemoved,
  type MemberEntitlement,
} from "./entitlement";
import { requireSuccess, type Outcome } from "./outcome";

const USERS = path`/_apis/userentitlements`;

interface UserEntitlement extends MemberEntitlement {
  user: { principalName?: string; originId?: string };
}

/** A user of the organization, with a license. Deleting the resource removes the user from the organization. */
export const user = azuredevops.resource({
  type: "User",
  inputs: {
    /** The name that the user signs in with, usually an email address. */
    principalName: string({ ...naming, wire: "user.principalName" }),
    /** The user's id in the directory that `origin` names. */
    originId: string({ ...naming, wire: "user.originId" }),
    /** The directory that `originId` is from, such as `aad` or `ghb`. */
    origin: string({ ...naming, wire: "user.origin" }),
    ...licenseFields("accessLevel"),
  },
  outputs: {
    /** The user's descriptor, by which groups and permissions name them. */
    descriptor: string({ readFrom: "user.descriptor" }),
  },
  exactlyOne: [["principalName", "originId"]],
  validate: originGoesWithId,
  identity: ["principalName", "originId"],
  importId: "{id}",

  async locate({ client, parts }) {
    const id = isGuid(parts.id) ? parts.id.toLowerCase() : await findUser(client, { principalName: parts.id });
    return id === undefined ? undefined : { id };
  },

  find: ({ client, inputs }) => findUser(client, inputs),

  read: async ({ client, id }) =>
    unlessRemoved(await client.entitlements.findOrNull<UserEntitlement>(path`${USERS}/${id}`)),

  async create({ client, body }) {
    const reply = await client.entitlements.post<Outcome & { userEntitlement: UserEntitlement }>(USERS, {
      ...body,
      user: { ...(body.user as object), subjectKind: "user" },
    });
    requireSuccess(reply);
    return reply.userEntitlement.id;
  },

  update: ({ client, id, inputs }) => changeLicense(client, path`${USERS}/${id}`, inputs),

  delete: ({ client, id }) => client.entitlements.delete(path`${USERS}/${id}`),
});

/** The search matches any part of a name or address, and cannot filter by origin id. */
async function findUser(client: AzureDevOps, wanted: UserEntitlement["user"]): Promise<string | undefined> {
  const key = wanted.principalName ? "principalName" : "originId";
  const $filter = wanted.principalName && `name eq '${wanted.principalName.replaceAll("'", "''")}'`;
  const found = await allPages(async (continuationToken) => {
    const page = await client.entitlements.get<{ items: UserEntitlement[]; continuationToken?: string }>(USERS, {
      query: { $filter, continuationToken },
    });
    return { items: page.items, next: page.continuationToken };
  });
  return found.find((member) => unlessRemoved(member) && sameName(member.user[key], wanted[key]))?.id;
}
