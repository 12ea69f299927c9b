// Identities are the graph's subjects as an older API shows them.
import { DIRECTORY_ID, memberships, subjectOf, subjects, type Subject } from "../graph/model";
import { domainOf, principalNameOf } from "../graph/presentation";
import { ApiError } from "../kit/errors";
import { rowsWhere, type Organization } from "../kit/organization";
import { sameName } from "../kit/schema";

/** The name that access control lists know a subject by. */
export function identityDescriptorOf({ kind, origin, id, originId, mailAddress, projectId }: Subject): string {
  if (kind === "group") {
    const words = (id.replaceAll("-", "").match(/.{8}/g) ?? []).map((hex) => parseInt(hex, 16));
    return `Microsoft.TeamFoundation.Identity;S-1-9-1551374245-${words.join("-")}`;
  }
  if (origin === "vsts") return `Microsoft.TeamFoundation.ServiceIdentity;${DIRECTORY_ID}:Build:${projectId}`;
  if (kind === "user") return `Microsoft.IdentityModel.Claims.ClaimsIdentity;${DIRECTORY_ID}\\${mailAddress}`;
  return `Microsoft.VisualStudio.Services.Claims.AadServicePrincipal;${DIRECTORY_ID}\\${originId}`;
}

export function subjectWithIdentityDescriptor(org: Organization, descriptor: string): Subject | undefined {
  return rowsWhere(subjects(org), (subject) => sameName(identityDescriptorOf(subject), descriptor))[0];
}

/** An id may come without its hyphens. */
export function subjectWithId(org: Organization, id: string): Subject | undefined {
  return rowsWhere(subjects(org), (subject) => sameName(subject.id.replaceAll("-", ""), id.replaceAll("-", "")))[0];
}

export function requireIdentity(org: Organization, id: string): Subject {
  const subject = subjectWithId(org, id);
  if (!subject) throw new ApiError(404, "IdentityNotFoundException", `The identity ${id} could not be found.`);
  return subject;
}

export function displayNameOf(org: Organization, subject: Subject): string {
  return subject.kind === "group" ? principalNameOf(org, subject) : subject.name;
}

export function accountOf(org: Organization, subject: Subject): string {
  return subject.kind === "group" ? subject.name : principalNameOf(org, subject);
}

export function directMemberships(org: Organization, { descriptor }: Subject): object {
  const members = rowsWhere(memberships(org), (one) => one.containerDescriptor === descriptor).map((one) =>
    subjectOf(org, one.memberDescriptor),
  );
  const parents = rowsWhere(memberships(org), (one) => one.memberDescriptor === descriptor).map((one) =>
    subjectOf(org, one.containerDescriptor),
  );
  return {
    members: members.map(identityDescriptorOf),
    memberIds: members.map(({ id }) => id),
    memberOf: parents.map(identityDescriptorOf),
  };
}

export function presentIdentity(org: Organization, subject: Subject): object {
  const isGroup = subject.kind === "group";
  const text = ($value = ""): object => ({ $type: "System.String", $value });
  return {
    id: subject.id,
    descriptor: identityDescriptorOf(subject),
    subjectDescriptor: subject.descriptor,
    providerDisplayName: displayNameOf(org, subject),
    isActive: !subject.isDeleted,
    isContainer: isGroup || undefined,
    members: [],
    memberOf: [],
    memberIds: [],
    properties: {
      SchemaClassName: text(isGroup ? "Group" : "User"),
      Description: text(subject.description),
      Domain: text(domainOf(subject)),
      Account: text(accountOf(org, subject)),
      Mail: text(subject.mailAddress),
    },
  };
}
