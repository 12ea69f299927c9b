import { list, object, string } from "../../core";
import { guid, notBlank } from "../fields";
import { sameName } from "../names";
import { azuredevops } from "../vendor";
import { groupListings, groupsIn, readGroup } from "./groups";
import { membersOf } from "./memberships";
import { storageKeyOf, withIds } from "./subjects";

const inScope = {
  /** The id of the project to look in. Unset, the organization's own groups are meant. */
  projectId: string(guid),
};

const source = {
  /** The name that memberships and permissions know the group by. */
  descriptor: string(),
  /** Where it comes from: `vsts` or `aad`. */
  origin: string(),
  /** Its id there. */
  originId: string(),
};

/** Looks up a group of a project or of the organization by its name. */
export const getGroup = azuredevops.lookup({
  name: "getGroup",
  inputs: {
    /** The group's display name, in any case. */
    name: string({ ...notBlank, required: true }),
    ...inScope,
  },
  outputs: {
    /** The same as `descriptor`. */
    id: string({ readFrom: "descriptor" }),
    /** Its storage key, a GUID. */
    groupId: string(),
    ...source,
  },
  async run({ client, inputs: { name, projectId } }) {
    const found = await groupListings.lookUp(client, {
      project: projectId,
      list: () => groupsIn(client, projectId),
      read: (descriptor) => readGroup(client, descriptor),
      matches: (group) => sameName(group.displayName, name),
    });
    return found && { ...found, groupId: await storageKeyOf(client, found.descriptor) };
  },
});

/** Lists the groups of a project or of the organization. */
export const getGroups = azuredevops.lookup({
  name: "getGroups",
  inputs: inScope,
  outputs: {
    /** A name for this listing. */
    id: string(),
    /** The groups, teams among them. */
    groups: list(
      object({
        /** Its storage key, a GUID. */
        id: string(),
        ...source,
        /** Its name. */
        displayName: string(),
        /** What it is for. */
        description: string(),
        /** The URI of its scope. */
        domain: string(),
        /** Its mail address, if it has one. */
        mailAddress: string(),
        /** Its name after that of its scope. */
        principalName: string(),
        /** Its address in the API. */
        url: string(),
      }),
    ),
  },
  run: async ({ client, inputs: { projectId } }) => ({
    id: `groups-${projectId ?? "organization"}`,
    groups: await withIds(client, await groupsIn(client, projectId)),
  }),
});

/** Lists a group's direct members. */
export const getGroupMembership = azuredevops.lookup({
  name: "getGroupMembership",
  inputs: {
    /** The group's descriptor. */
    groupDescriptor: string({ ...notBlank, required: true }),
  },
  outputs: {
    /** The same as `groupDescriptor`. */
    id: string(),
    /** The members' descriptors. */
    members: list(string()),
  },
  async run({ client, inputs: { groupDescriptor } }) {
    const members = await membersOf(client, groupDescriptor);
    return members && { id: groupDescriptor, members };
  },
});
