import { randomUUID } from "node:crypto";
import { addSubject, materialize, subjects, type Subject } from "../graph/model";
import { presentSubject } from "../graph/presentation";
import type { Area } from "../kit/area";
import type { Call } from "../kit/call";
import { ApiError } from "../kit/errors";
import { rowsWhere, type Organization } from "../kit/organization";
import { list } from "../kit/replies";
import { guid, model, sameName, unsupported } from "../kit/schema";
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

const creation = model(
  { group: memberReference("group"), licenseRule: accessLevel, projectEntitlements: unsupportedList },
  "id lastExecuted members status",
);

const groupsWithRules = (org: Organization): Subject[] =>
  rowsWhere(subjects(org), ({ kind, id }) => kind === "group" && licenses(org).has(id));

function present(org: Organization, group: Subject): object {
  const licenseRule = presentLicense(licenses(org).get(group.id) as License, "none");
  return { id: group.id, group: presentSubject(org, group), licenseRule, projectEntitlements: [], status: "applied" };
}

/** The vendor applies a rule to the group's members in the background. The sandbox does not apply it. */
function operation(result: { isSuccess?: boolean }): object {
  const { isSuccess } = result;
  const status = isSuccess ? "succeeded" : "failed";
  return { id: randomUUID(), status, completed: true, haveResultsSucceeded: isSuccess, results: [result] };
}

function succeeded(org: Organization, group: Subject): object {
  const result = { isSuccess: true, errors: [], groupId: group.id, result: present(org, group) };
  return operation(result);
}

/** That a name which is taken means the existing group is unconfirmed. */
function groupFor(org: Organization, { origin = "vsts", originId, displayName }: MemberReference): Subject | undefined {
  if (sameName(origin, "aad")) {
    const id = guid.safeParse(originId).data;
    return id === undefined ? undefined : materialize(org, "group", { originId: id });
  }
  if (!sameName(origin, "vsts")) return undefined;
  const local = rowsWhere(subjects(org), (other) => other.origin === "vsts" && !other.isDeleted);
  if (!displayName) return local.find((group) => sameName(group.originId, originId ?? ""));
  const known = local.find(({ name, projectId }) => !projectId && sameName(name, displayName));
  return known ?? addSubject(org, { kind: "group", origin: "vsts", name: displayName });
}

function add(call: Call): object {
  call.query({ ruleOption: unsupported });
  const body = call.body(creation);
  const group = groupFor(call.org, body.group);
  if (!group) return operation(refusal("The group was not found in its origin."));
  licenses(call.org).set(group.id, body.licenseRule);
  return succeeded(call.org, group);
}

const findGroup = (call: Call): Subject | undefined =>
  groupsWithRules(call.org).find(({ id }) => sameName(id, call.param("groupId")));

function groupOf(call: Call): Subject {
  call.query({ ruleOption: unsupported, removeGroupMembership: unsupported });
  const group = findGroup(call);
  if (group) return group;
  // The status and type key are unconfirmed.
  throw new ApiError(404, "GroupEntitlementNotFoundException", `The group ${call.param("groupId")} has no rule.`);
}

/** A rule that does not exist is a 200 with null. */
function read(call: Call): object | null {
  const group = findGroup(call);
  return group ? present(call.org, group) : null;
}

function update(call: Call): object {
  const group = groupOf(call);
  licenses(call.org).set(group.id, patchedLicense(call));
  return succeeded(call.org, group);
}

function remove(call: Call): object {
  const group = groupOf(call);
  const reply = succeeded(call.org, group);
  licenses(call.org).delete(group.id);
  return reply;
}

export const groupEntitlementsArea: Area = {
  name: "MemberEntitlementManagement",
  locations: [
    {
      id: "2280bffa-58a2-49da-822e-0764a1bb44f7",
      resourceName: "GroupEntitlements",
      routeTemplate: "_apis/groupentitlements/{groupId}",
      collection: { GET: ({ org }) => list(groupsWithRules(org).map((group) => present(org, group))), POST: add },
      item: { GET: read, PATCH: update, DELETE: remove },
    },
  ],
};
