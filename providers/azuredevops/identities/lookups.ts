import type { AzureDevOps } from "../../../clients/azuredevops";
import { ApiError, path } from "../../../clients/http";
import { list, object, string } from "../../core";
import { guid, notBlank, searchedProject } from "../fields";
import { groupsIn } from "../graph/groups";
import { sameName } from "../names";
import { SharedListings } from "../sharedListings";
import { azuredevops } from "../vendor";
import { identitiesBy, searchIdentities, type Identity } from "./identities";

const identity = {
  /** Its id, a GUID. */
  id: string(),
  /** Its identity descriptor, which access control lists hold. */
  descriptor: string(),
  /** Its graph descriptor, which memberships and the permission resources take. */
  subjectDescriptor: string(),
};

/**
 * The identity API's own listing of groups is undocumented, so it serves only on Azure DevOps Server, which has no
 * graph. It is what Microsoft's Terraform provider calls:
 * https://github.com/microsoft/terraform-provider-azuredevops/blob/5152042c/azuredevops/internal/service/identity/data_identity_groups.go#L90
 */
async function groupIdentities(client: AzureDevOps, projectId?: string): Promise<Identity[]> {
  try {
    const descriptors = (await groupsIn(client, projectId)).map(({ descriptor }) => descriptor);
    return await identitiesBy(client, "subjectDescriptors", descriptors);
  } catch (error) {
    const hasNoRoute = error instanceof ApiError && error.status === 404 && error.kind !== "notFound";
    if (client.isCloud || !hasNoRoute) throw error;
    const groups = await client.identities.list<Identity>(path`/_apis/groups`, { scopeIds: projectId });
    return identitiesBy(
      client,
      "identityIds",
      groups.map(({ id }) => id),
    );
  }
}

const listings = new SharedListings<Identity>({ noun: "group identity", idOf: ({ id }) => id });

/** Looks up the identity of a project's group by its full name. */
export const getIdentityGroup = azuredevops.lookup({
  name: "getIdentityGroup",
  inputs: {
    /** The group's name after that of its project, such as `[Shop]\Readers`. */
    name: string({ ...notBlank, required: true }),
    ...searchedProject,
  },
  outputs: identity,
  run: ({ client, inputs: { name, projectId } }) =>
    listings.lookUp(client, {
      project: projectId,
      list: () => groupIdentities(client, projectId),
      read: async (id) => (await identitiesBy(client, "identityIds", [id])).find(({ isActive }) => isActive !== false),
      matches: (group) => sameName(group.providerDisplayName, name),
    }),
});

/** Lists the identities of a project's or the organization's groups. */
export const getIdentityGroups = azuredevops.lookup({
  name: "getIdentityGroups",
  inputs: {
    /** The id of the project. Unset, the organization's own groups are meant. */
    projectId: string(guid),
  },
  outputs: {
    /** A name for this listing. */
    id: string(),
    /** The groups. */
    groups: list(
      object({
        ...identity,
        /** Its name after that of its scope. */
        name: string({ readFrom: "providerDisplayName" }),
      }),
    ),
  },
  run: async ({ client, inputs: { projectId } }) => ({
    id: `groups-${projectId ?? "organization"}`,
    groups: await groupIdentities(client, projectId),
  }),
});

/** Looks up one user's identity by name or mail address. */
export const getIdentityUsers = azuredevops.lookup({
  name: "getIdentityUsers",
  inputs: {
    /** The text to search for. */
    name: string({ ...notBlank, required: true }),
    /** Which of a user's names it is. `General` tries them all. */
    searchFilter: string({ oneOf: ["AccountName", "DisplayName", "MailAddress", "General"], default: "General" }),
  },
  outputs: identity,
  run: async ({ client, inputs }) => (await searchIdentities(client, inputs.searchFilter, inputs.name))[0],
});
