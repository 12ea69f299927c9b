import { randomUUID } from "node:crypto";
import { z } from "zod";
import type { Call } from "../kit/call";
import { ApiError, invalid } from "../kit/errors";
import { removeWhere, rowsWhere, table, type Organization } from "../kit/organization";
import { projects } from "../kit/projects";
import { commaList, sameName } from "../kit/schema";

export interface Subject {
  kind: "user" | "group" | "servicePrincipal";
  descriptor: string;
  /** The storage key. */
  id: string;
  name: string;
  origin: "aad" | "vsts";
  originId: string;
  mailAddress?: string;
  description?: string;
  /** Absent for what belongs to the organization. */
  projectId?: string;
  isDeleted?: boolean;
  /** A group that is a team. A project's default team is one without saying so. */
  isTeam?: boolean;
}

export interface Membership {
  memberDescriptor: string;
  containerDescriptor: string;
}

export const subjects = table<Subject>("graphSubjects");
export const memberships = table<Membership>("graphMemberships");

export const DIRECTORY_ID = "00000000-0000-4000-8000-000000000001";
const PREFIXES = {
  user: { aad: "aad", vsts: "svc" },
  group: { aad: "aadgp", vsts: "vssgp" },
  servicePrincipal: { aad: "aadsp", vsts: "aadsp" },
};

export function descriptorOf(prefix: string, id: string): string {
  return `${prefix}.${Buffer.from(id).toString("base64url")}`;
}

/** As in the spec's examples: https://github.com/MicrosoftDocs/vsts-rest-api-specs/tree/adb28786/specification/graph/7.1/httpExamples/Groups */
function sidOfEntraGroup(objectId: string): string {
  const reversed = (hex: string): string => (hex.match(/../g) ?? []).reverse().join("");
  const parts = objectId.split("-").map((part, index) => (index < 3 ? reversed(part) : part));
  const words = (parts.join("").match(/.{8}/g) ?? []).map((hex) => parseInt(hex, 16));
  return `S-1-9-1551374245-1204400969-2402986413-2179408616-3-${words.join("-")}`;
}

export function subjectNotFound(descriptor: string): ApiError {
  return new ApiError(404, "GraphSubjectNotFoundException", `The subject ${descriptor} could not be found.`);
}

export function subjectOf(org: Organization, descriptor: string, kind?: Subject["kind"]): Subject {
  const subject = subjects(org).get(descriptor);
  if (!subject || subject.kind !== (kind ?? subject.kind)) throw subjectNotFound(descriptor);
  return subject;
}

export function liveSubjectOf(org: Organization, descriptor: string, kind?: Subject["kind"]): Subject {
  const subject = subjectOf(org, descriptor, kind);
  if (subject.isDeleted) throw subjectNotFound(descriptor);
  return subject;
}

export function addSubject(
  org: Organization,
  fields: Omit<Subject, "descriptor" | "id" | "originId"> & Partial<Pick<Subject, "id" | "originId">>,
): Subject {
  const { kind, origin, id = randomUUID(), originId = id } = fields;
  if (rowsWhere(subjects(org), (other) => other.id === id).length > 0) throw invalid("body.storageKey", "is taken");
  const key = kind === "group" && origin === "aad" ? sidOfEntraGroup(originId) : id;
  const subject = { ...fields, id, originId, descriptor: descriptorOf(PREFIXES[kind][origin], key) };
  subjects(org).set(subject.descriptor, subject);
  return subject;
}

/** Brings a subject in from the directory, which in the sandbox knows every address and id. Safe to repeat. */
export function materialize(
  org: Organization,
  kind: Subject["kind"],
  { mailAddress, originId, storageKey }: { mailAddress?: string; originId?: string; storageKey?: string },
): Subject {
  const [known] = rowsWhere(subjects(org), (other) => {
    const same = mailAddress ? sameName(other.mailAddress ?? "", mailAddress) : other.originId === originId;
    return same && other.kind === kind && other.origin === "aad";
  });
  if (known) return Object.assign(known, { isDeleted: undefined });
  const name = mailAddress ?? `Sandbox ${kind} ${originId}`;
  const address = kind === "servicePrincipal" ? undefined : (mailAddress ?? `${originId}@sandbox.invalid`);
  return addSubject(org, { kind, origin: "aad", id: storageKey, originId, name, mailAddress: address });
}

/** A deleted subject stays readable, and belongs to nothing. */
export function retire(org: Organization, subject: Subject): void {
  const { descriptor } = subject;
  subject.isDeleted = true;
  removeWhere(memberships(org), (m) => m.memberDescriptor === descriptor || m.containerDescriptor === descriptor);
}

/** The group or team, other than `self`, that has this name in a scope. */
export function groupNamed(org: Organization, name: string, projectId?: string, self?: Subject): Subject | undefined {
  const peers = rowsWhere(subjects(org), (s) => s.kind === "group" && s.origin === "vsts" && s.projectId === projectId);
  return peers.find((peer) => peer !== self && !peer.isDeleted && sameName(peer.name, name));
}

export function rename(org: Organization, group: Subject, name: string): void {
  group.name = name;
  const defaultTeam = projects(org).get(group.projectId ?? "")?.defaultTeam;
  if (defaultTeam?.id === group.id) defaultTeam.name = name;
}

export function membershipKey({ memberDescriptor, containerDescriptor }: Membership): string {
  return `${memberDescriptor}/${containerDescriptor}`;
}

export function join(org: Organization, memberDescriptor: string, containerDescriptor: string): Membership {
  if (isWithin(org, containerDescriptor, memberDescriptor)) {
    // The status and type key are unconfirmed.
    throw new ApiError(
      400,
      "AddMemberCyclicMembershipException",
      "A group cannot be a member of itself, at any depth.",
    );
  }
  const membership = { memberDescriptor, containerDescriptor };
  memberships(org).set(membershipKey(membership), membership);
  return membership;
}

function isWithin(org: Organization, descriptor: string, ancestor: string): boolean {
  const reached = new Set([descriptor]);
  for (const current of reached) {
    const parents = rowsWhere(memberships(org), ({ memberDescriptor }) => memberDescriptor === current);
    for (const { containerDescriptor } of parents) reached.add(containerDescriptor);
  }
  return reached.has(ancestor);
}

/** The groups that a new subject is asked to join. */
export function groupsToJoin(call: Call): string[] {
  const { groupDescriptors = [] } = call.query({ groupDescriptors: commaList(z.string()).optional() });
  return groupDescriptors.map((descriptor) => liveSubjectOf(call.org, descriptor, "group").descriptor);
}

/** The id of the project that `scopeDescriptor` names, if there is one. */
export function scopeOf(call: Call): string | undefined {
  const { scopeDescriptor } = call.query({ scopeDescriptor: z.string().optional() });
  if (scopeDescriptor === undefined) return undefined;
  const id = [...projects(call.org).keys()].find((id) => descriptorOf("scp", id) === scopeDescriptor);
  if (!id) throw subjectNotFound(scopeDescriptor);
  return id;
}
