import { z } from "zod";
import type { Call } from "../kit/call";
import { rowsWhere, type Organization } from "../kit/organization";
import { projects, projectUri } from "../kit/projects";
import { page } from "../kit/replies";
import { commaList } from "../kit/schema";
import { DIRECTORY_ID, subjects, type Subject } from "./model";

const PAGE_SIZE = 500;

export function pageOfSubjects(call: Call, test: (subject: Subject) => boolean): Response {
  const { subjectTypes } = call.query({ subjectTypes: commaList(z.string()).optional() });
  const wanted = ({ descriptor }: Subject): boolean =>
    subjectTypes?.some((type) => descriptor.startsWith(`${type.toLowerCase()}.`)) ?? true;
  const found = rowsWhere(subjects(call.org), (subject) => !subject.isDeleted && test(subject) && wanted(subject));
  const views = found.sort((a, b) => a.id.localeCompare(b.id)).map((subject) => presentSubject(call.org, subject));
  return page(call, views, { size: PAGE_SIZE });
}

export function domainOf({ kind, origin, projectId }: Subject): string {
  if (kind !== "group") return origin === "aad" ? DIRECTORY_ID : "Build";
  return projectId ? projectUri(projectId) : `vstfs:///Framework/IdentityDomain/${DIRECTORY_ID}`;
}

export function principalNameOf(org: Organization, { kind, name, mailAddress, originId, projectId }: Subject): string {
  if (kind !== "group") return mailAddress ?? projectId ?? originId;
  return `[${projects(org).get(projectId ?? "")?.name ?? org.name}]\\${name}`;
}

export function presentSubject(org: Organization, subject: Subject): object {
  const { kind, descriptor, name, origin, originId, mailAddress = null, description, isDeleted } = subject;
  return {
    subjectKind: kind,
    description,
    domain: domainOf(subject),
    principalName: principalNameOf(org, subject),
    mailAddress,
    origin,
    originId,
    displayName: name,
    isDeleted: kind === "group" ? isDeleted : undefined,
    url: `${org.url}/_apis/graph/${kind}s/${descriptor}`,
    descriptor,
  };
}
