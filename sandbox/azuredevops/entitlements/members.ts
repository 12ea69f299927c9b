import { z } from "zod";
import { materialize, memberships, subjects, type Subject } from "../graph/model";
import { presentSubject } from "../graph/presentation";
import type { Area, Handlers } from "../kit/area";
import type { Call } from "../kit/call";
import { ApiError, invalid } from "../kit/errors";
import { removeWhere, rowsWhere, table, type Organization } from "../kit/organization";
import { empty } from "../kit/replies";
import { guid, model, unsupported, wholeNumber } from "../kit/schema";
import {
  accessLevel,
  licenses,
  memberReference,
  patchedLicense,
  presentLicense,
  refusal,
  unsupportedList,
  type License,
  type MemberReference,
} from "./licenses";

/** Also the name of the member in a body, and the start of the other names. */
type Kind = "user" | "servicePrincipal";

const PAGE_SIZE = 100;
const REMOVED: License = { accountLicenseType: "none", licensingSource: "none" };

/** By storage key. That a member who is added again keeps the first date is unconfirmed. */
const datesAdded = table<string>("datesAdded");

function present(org: Organization, subject: Subject): object {
  const license = licenses(org).get(subject.id);
  return {
    id: subject.id,
    [subject.kind]: presentSubject(org, subject),
    // A member who was removed can still be read, with the status `none`.
    accessLevel: license ? presentLicense(license, "pending") : presentLicense(REMOVED, "none"),
    projectEntitlements: [],
    groupAssignments: [],
    dateCreated: datesAdded(org).get(subject.id),
  };
}

function outcome(org: Organization, subject: Subject): { result: object } & Record<string, unknown> {
  return { isSuccess: true, errors: [], [`${subject.kind}Id`]: subject.id, result: present(org, subject) };
}

/** The status and type key are unconfirmed. */
function notFound(id: string): ApiError {
  return new ApiError(404, "MemberNotFoundException", `No member of this organization has the id ${id}.`);
}

function memberOf(call: Call, kind: Kind, { entitled = true } = {}): Subject {
  const id = call.param(`${kind}Id`).toLowerCase();
  const [subject] = rowsWhere(subjects(call.org), (other) => other.id === id && other.kind === kind);
  if (!subject || (entitled && !licenses(call.org).has(id))) throw notFound(id);
  return subject;
}

function objectionTo(kind: Kind, { origin = "aad", originId, principalName }: MemberReference): string | undefined {
  if (origin.toLowerCase() !== "aad") return `The origin ${origin} is not a directory of this organization.`;
  const schema = principalName && kind === "user" ? z.email() : guid;
  const known = schema.safeParse(principalName ?? originId).success;
  return known ? undefined : `${principalName ?? originId ?? "The member"} was not found in the directory.`;
}

/** Adding someone who is there already changes their license. */
function add(call: Call, kind: Kind): object {
  const shape = { accessLevel, [kind]: memberReference(kind), projectEntitlements: unsupportedList };
  const body = call.body(model(shape, "dateCreated groupAssignments id lastAccessedDate")) as Record<string, unknown>;
  const member = body[kind] as MemberReference;
  const objection = objectionTo(kind, member);
  if (objection) return { isSuccess: false, operationResult: refusal(objection), [`${kind}Entitlement`]: null };
  const source = { mailAddress: member.principalName, originId: member.originId?.toLowerCase() };
  const subject = materialize(call.org, kind, source);
  if (!datesAdded(call.org).has(subject.id) && !licenses(call.org).has(subject.id)) {
    datesAdded(call.org).set(subject.id, new Date().toISOString());
  }
  licenses(call.org).set(subject.id, body.accessLevel as License);
  const operationResult = outcome(call.org, subject);
  return { isSuccess: true, operationResult, [`${kind}Entitlement`]: operationResult.result };
}

function itemHandlers(kind: Kind): Handlers {
  return {
    GET: (call) => present(call.org, memberOf(call, kind, { entitled: false })),
    PATCH(call) {
      const subject = memberOf(call, kind);
      licenses(call.org).set(subject.id, patchedLicense(call));
      const result = outcome(call.org, subject);
      return { isSuccess: true, operationResults: [result], [`${kind}Entitlement`]: result.result };
    },
    DELETE(call) {
      const { id, descriptor } = memberOf(call, kind);
      licenses(call.org).delete(id);
      removeWhere(memberships(call.org), ({ memberDescriptor }) => memberDescriptor === descriptor);
      return empty();
    },
  };
}

function searchUsers(call: Call): object {
  const { org } = call;
  const { $filter = "name eq ''", continuationToken: start = 0 } = call.query({
    $filter: z.string().optional(),
    $orderBy: unsupported,
    continuationToken: wholeNumber.optional(),
  });
  const quoted = /^name eq '((?:[^']|'')*)'$/.exec($filter)?.[1];
  if (quoted === undefined) throw invalid("query.$filter", "the sandbox supports only name eq '<text>'");
  const text = quoted.replaceAll("''", "'").toLowerCase();
  const found = rowsWhere(subjects(org), ({ kind, id, name, mailAddress = "" }) => {
    const matches = [name, mailAddress].some((known) => known.toLowerCase().includes(text));
    return kind === "user" && licenses(org).has(id) && matches;
  });
  const end = start + PAGE_SIZE;
  return {
    items: found.slice(start, end).map((subject) => present(org, subject)),
    continuationToken: end < found.length ? String(end) : null,
    totalCount: found.length,
  };
}

const users = { resourceName: "UserEntitlements", resourceVersion: 3 };
const principals = { resourceName: "ServicePrincipalEntitlements", stage: "preview" } as const;

export const memberEntitlementsArea: Area = {
  name: "MemberEntitlementManagement",
  locations: [
    {
      ...users,
      id: "387f832c-dbf2-4643-88e9-c1aa94dbb737",
      routeTemplate: "_apis/userentitlements",
      item: { GET: searchUsers, POST: (call) => add(call, "user") },
    },
    {
      ...users,
      id: "8480c6eb-ce60-47e9-88df-eca3c801638b",
      routeTemplate: "_apis/userentitlements/{userId}",
      item: itemHandlers("user"),
    },
    {
      ...principals,
      id: "f03dbf50-80f8-41b7-8ca2-65b6a178caba",
      routeTemplate: "_apis/serviceprincipalentitlements",
      item: { POST: (call) => add(call, "servicePrincipal") },
    },
    {
      ...principals,
      id: "1d491a66-190b-43ae-86b8-9c2688c55186",
      routeTemplate: "_apis/serviceprincipalentitlements/{servicePrincipalId}",
      item: itemHandlers("servicePrincipal"),
    },
  ],
};
