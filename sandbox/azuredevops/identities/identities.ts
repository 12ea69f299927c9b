import { z } from "zod";
import { subjects, type Subject } from "../graph/model";
import type { Area } from "../kit/area";
import type { Call } from "../kit/call";
import { ApiError, invalid } from "../kit/errors";
import { rowsWhere, type Organization } from "../kit/organization";
import { referencedProject } from "../kit/projects";
import { list } from "../kit/replies";
import { commaList, guid, oneOf, sameName, unsupported } from "../kit/schema";
import {
  accountOf,
  directMemberships,
  displayNameOf,
  presentIdentity,
  requireIdentity,
  subjectWithId,
  subjectWithIdentityDescriptor,
} from "./model";

/** The vendor's URLs overflow near 50 descriptors. The exact length and the status are unconfirmed. */
const MAX_LIST_LENGTH = 4096;

const searchFilters = oneOf("AccountName", "DisplayName", "General", "LocalGroupName", "MailAddress");
const text = z.string().optional();

/** A key that names nobody gives null in its place. */
function byKeys(keys: string, find: (key: string) => Subject | undefined): (Subject | undefined)[] {
  if (keys.length > MAX_LIST_LENGTH) throw new ApiError(414, "HttpException", "The request URL is too long.");
  return keys.split(",").filter(Boolean).map(find);
}

function search(org: Organization, filter: z.output<typeof searchFilters>, value: string): Subject[] {
  return rowsWhere(subjects(org), (subject) => {
    const names = {
      AccountName: accountOf(org, subject),
      DisplayName: displayNameOf(org, subject),
      LocalGroupName: subject.kind === "group" ? subject.name : "",
      MailAddress: subject.mailAddress ?? "",
    };
    const searched = filter === "General" ? Object.values(names) : [names[filter]];
    return !subject.isDeleted && searched.some((name) => sameName(name, value));
  });
}

function readAll(call: Call): Response {
  const { org } = call;
  const { descriptors, identityIds, subjectDescriptors, searchFilter, filterValue, queryMembership } = call.query({
    descriptors: text,
    identityIds: text,
    subjectDescriptors: text,
    searchFilter: searchFilters.optional(),
    filterValue: text,
    queryMembership: oneOf("None", "Direct").optional(),
  });
  const find = (): (Subject | undefined)[] => {
    if (descriptors) return byKeys(descriptors, (key) => subjectWithIdentityDescriptor(org, key));
    if (identityIds) return byKeys(identityIds, (key) => subjectWithId(org, key));
    if (subjectDescriptors) return byKeys(subjectDescriptors, (key) => subjects(org).get(key));
    if (searchFilter && filterValue) return search(org, searchFilter, filterValue);
    throw invalid("query", "needs descriptors, identityIds, subjectDescriptors, or searchFilter with filterValue");
  };
  const present = (subject: Subject): object => ({
    ...presentIdentity(org, subject),
    ...(queryMembership === "Direct" && directMemberships(org, subject)),
  });
  return list(find().map((subject) => (subject ? present(subject) : null)));
}

/** With no scope, the organization's own groups. */
function readGroups(call: Call): Response {
  const { org } = call;
  const { scopeIds } = call.query({ scopeIds: commaList(guid).optional(), recurse: unsupported, deleted: unsupported });
  const scopes: (string | undefined)[] = scopeIds?.map((id) => referencedProject(org, id).id) ?? [undefined];
  const groups = rowsWhere(subjects(org), (s) => s.kind === "group" && !s.isDeleted && scopes.includes(s.projectId));
  return list(groups.map((group) => presentIdentity(org, group)));
}

// Only the first collection is in the spec. The other paths are inferred from Microsoft's Go client.
export const identitiesArea: Area = {
  name: "IMS",
  locations: [
    {
      id: "28010c54-d0c0-4c89-a5b0-1c9e188b9fb7",
      resourceName: "identities",
      routeTemplate: "_apis/identities/{identityId}",
      collection: { GET: readAll },
      item: { GET: (call) => presentIdentity(call.org, requireIdentity(call.org, call.param("identityId"))) },
    },
    {
      id: "5966283b-4196-4d57-9211-1b68f41ec1c2",
      resourceName: "groups",
      routeTemplate: "_apis/groups/{groupId}",
      collection: { GET: readGroups },
    },
  ],
};
