import type { AzureDevOps } from "../../../clients/azuredevops";
import { allPages, path } from "../../../clients/http";
import { memoPerClient, precaution } from "../../../operation";
import { ACCOUNT, STABLE, canonical, omit, pick, string } from "../../core";
import { isGuid } from "../fields";
import { existsUnder } from "../graph/subjects";
import { sameName } from "../names";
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

  read: async ({ client, id }) =>
    unlessRemoved(await client.entitlements.findOrNull<UserEntitlement>(path`${USERS}/${id}`)),

  async create({ client, inputs, body }) {
    // The directory may take an address for an alias, which no search shows. Only the reply says whom it names.
    const before = inputs.principalName ? await everyUser(client) : undefined;
    const reply = await client.entitlements.post<Outcome & { userEntitlement?: UserEntitlement }>(USERS, {
      ...body,
      user: { ...(body.user as object), subjectKind: "user" },
    });
    requireSuccess(reply);
    const added = reply.userEntitlement;
    const existing = before?.find(({ id }) => id === added?.id);
    // A user who is listed under this very address was added by an earlier try of this create, as `find` saw none.
    if (added && existing && !sameName(existing.user.principalName, inputs.principalName)) {
      await restoreLicense(client, existing, added);
      throw existsUnder("principalName", existing.user.principalName, existing.id);
    }
    return added?.id as string;
  },

  update: ({ client, id, body }) => setAccessLevel(client, path`${USERS}/${id}`, body.accessLevel),

  delete: ({ client, id }) => client.entitlements.delete(path`${USERS}/${id}`),
});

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

const listings = memoPerClient<UserEntitlement[]>();

/** Users are added side by side, and each needs the whole list. */
function everyUser(client: AzureDevOps): Promise<UserEntitlement[] | undefined> {
  return precaution(() => listings(client).share("", () => searchUsers(client)));
}

/** Adding someone who is there already changes their license. */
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
