import type { AzureDevOps } from "../../../clients/azuredevops";
import { allPages, path } from "../../../clients/http";
import { precaution } from "../../../operation";
import { ACCOUNT, STABLE, canonical, omit, pick, string } from "../../core";
import { isGuid } from "../fields";
import { existsUnder } from "../graph/subjects";
import { sameName } from "../names";
import { SharedListings, type Look } from "../sharedListings";
import { azuredevops } from "../vendor";
import {
  licenseFields,
  naming,
  originGoesWithId,
  setAccessLevel,
  unlessRemoved,
  withoutSubscription,
  type AccessLevel,
  type MemberEntitlement,
} from "./entitlement";
import { asListedUser } from "./listing";
import { requireSuccess, type Outcome } from "./outcome";

const USERS = path`/_apis/userentitlements`;

interface UserEntitlement extends MemberEntitlement {
  user: { principalName?: string; originId?: string; mailAddress?: string; descriptor?: string };
  dateCreated?: string;
}

const listings = new SharedListings<UserEntitlement>({
  noun: "user",
  idOf: ({ id }) => id,
  createdAt: ({ dateCreated }) => dateCreated,
});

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
    descriptor: string({ readFrom: "user.descriptor", ...STABLE }),
  },
  exactlyOne: [["principalName", "originId"]],
  validate: originGoesWithId,
  identity: ["principalName", "originId"],
  importId: "{id}",
  listing: {
    within: [ACCOUNT],
    run: async (context) =>
      Promise.all((await searchUsers(context.client)).map((one) => asListedUser(context, one, one.user.descriptor))),
  },
  deriveInputs: (derived) => withoutSubscription(derived.principalName ? omit(derived, "origin") : derived),
  holds: "the user's memberships of groups, teams and projects",

  async locate({ client, parts }) {
    const id = isGuid(parts.id) ? parts.id.toLowerCase() : await findUser(client, { principalName: parts.id });
    return id === undefined ? undefined : { id };
  },

  find: ({ client, inputs }) => findUser(client, inputs),

  read: ({ client, id }) => readUser(client, id),

  async create(context) {
    const { client, inputs, body } = context;
    const { principalName } = inputs;
    // Unconfirmed: the directory may take an address for an alias that no search shows. Only the reply names the user.
    const before = principalName && (await precaution(() => listings.before(context, everyUser(client))));
    const made = await listings.create(context, undefined, async () => {
      const reply = await client.entitlements.post<Outcome & { userEntitlement?: UserEntitlement }>(USERS, {
        ...body,
        user: { ...(body.user as object), subjectKind: "user" },
      });
      requireSuccess(reply);
      const added = reply.userEntitlement;
      if (!added) throw new Error("the reply to the create holds no id.");
      // A user who is listed under this very address was added by an earlier try of this create, as `find` saw none.
      if (!before || sameName(added.user?.principalName, principalName)) return added;
      // What the run has written comes last.
      const existing = before.findLast(({ id }) => id === added.id);
      if (existing && !sameName(existing.user.principalName, principalName)) {
        await restoreLicense(client, existing, added);
        throw existsUnder("principalName", existing.user.principalName, existing.id);
      }
      if (sameName(added.user?.mailAddress, principalName)) return added;
      if (await listings.isOwn(context, everyUser(client), added)) return added;
      const { message } = existsUnder("principalName", added.user?.principalName, added.id);
      throw new Error(`${message} Someone may have added the user a moment ago, so check their license.`);
    });
    return made.id;
  },

  update(context) {
    const { client, id, live, body } = context;
    return listings.change(context, undefined, { ...live, accessLevel: body.accessLevel as AccessLevel }, () =>
      setAccessLevel(client, path`${USERS}/${id}`, body.accessLevel),
    );
  },

  delete: (context) =>
    listings.change(context, undefined, undefined, () =>
      context.client.entitlements.delete(path`${USERS}/${context.id}`),
    ),
});

async function readUser(client: AzureDevOps, id: string): Promise<UserEntitlement | undefined> {
  return unlessRemoved(await client.entitlements.findOrNull<UserEntitlement>(path`${USERS}/${id}`));
}

/**
 * The search matches any part of a name or address, and cannot filter by origin id.
 * https://github.com/MicrosoftDocs/vsts-rest-api-specs/blob/adb28786/specification/memberEntitlementManagement/7.1/memberEntitlementManagement.json#L1084
 */
async function findUser(
  client: AzureDevOps,
  { principalName, originId }: UserEntitlement["user"],
): Promise<string | undefined> {
  const found = await searchUsers(client, principalName && `name eq '${principalName.replaceAll("'", "''")}'`);
  const idBy = (key: keyof UserEntitlement["user"], value: string | undefined): string | undefined =>
    found.find(({ user }) => sameName(user[key], value))?.id;
  if (!principalName) return idBy("originId", originId);
  // People are often known by a mail address that is not the name they sign in with.
  return idBy("principalName", principalName) ?? idBy("mailAddress", principalName);
}

async function searchUsers(client: AzureDevOps, $filter?: string): Promise<UserEntitlement[]> {
  const found = await allPages(async (continuationToken) => {
    const page = await client.entitlements.get<{ items: UserEntitlement[]; continuationToken?: string }>(USERS, {
      query: { $filter, continuationToken },
      holding: "items",
    });
    return { items: page.items, next: page.continuationToken };
  });
  return found.filter(unlessRemoved);
}

const everyUser = (client: AzureDevOps): Look<UserEntitlement> => ({
  parent: undefined,
  list: () => searchUsers(client),
  read: (id) => readUser(client, id),
  matches: () => true,
});

/** Unconfirmed: adding someone who is there already changes their license. */
async function restoreLicense(client: AzureDevOps, before: UserEntitlement, now: UserEntitlement): Promise<void> {
  const licenseOf = ({ accessLevel = {} }: UserEntitlement): AccessLevel =>
    pick({ ...accessLevel }, "accountLicenseType", "licensingSource", "msdnLicenseType");
  const license = licenseOf(before);
  if (canonical(license) === canonical(licenseOf(now))) return;
  await setAccessLevel(client, path`${USERS}/${before.id}`, license).catch((error: Error) => {
    throw new Error(
      `principalName: it already exists as ${before.user.principalName}, whose license was changed and must be set ` +
        `back to ${license.accountLicenseType} (${license.licensingSource}) by hand: ${error.message}`,
    );
  });
}
