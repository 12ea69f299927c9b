// Deleting an entitlement removes its holder from the organization, which must keep its owner and whoever runs the program.
// https://github.com/MicrosoftDocs/vsts-rest-api-specs/blob/adb28786/specification/memberEntitlementManagement/7.1/memberEntitlementManagement.json#L1188
import type { AzureDevOps } from "../../../clients/azuredevops";
import { ignoreErrors } from "../../../clients/http";
import type { ListContext, Listed } from "../../core";
import { callerDescriptor } from "../core/connectionData";
import { readOrganization } from "../core/organization";
import { sameName } from "../names";
import { isByGroupRule, type MemberEntitlement } from "./entitlement";

type Context = ListContext<AzureDevOps>;

const OF_THE_CALLER = "It is the credential's own identity, so a destroy would lock itself out.";
const OF_THE_OWNER = "This user owns the organization.";
const MAY_BE_THE_OWNER = "The credential may not read who owns the organization, and it could be this user.";

/** `descriptor` is that of the entitlement's holder. */
export async function asListed(context: Context, member: MemberEntitlement, descriptor?: string): Promise<Listed> {
  if (isByGroupRule(member)) return { id: member.id, builtIn: true };
  const isCaller = !!descriptor && descriptor === (await callerDescriptor(context));
  return { id: member.id, leftOut: isCaller ? OF_THE_CALLER : undefined };
}

/** Unlike a service principal, a user can be the owner. */
export async function asListedUser(context: Context, member: MemberEntitlement, descriptor?: string): Promise<Listed> {
  const listed = await asListed(context, member, descriptor);
  if (listed.builtIn || listed.leftOut) return listed;
  const organization = await context.once("organization", () =>
    ignoreErrors(["forbidden", "unauthorized"], readOrganization(context.client)),
  );
  if (!organization) return { ...listed, leftOut: MAY_BE_THE_OWNER };
  return sameName(organization.owner, member.id) ? { ...listed, leftOut: OF_THE_OWNER } : listed;
}
