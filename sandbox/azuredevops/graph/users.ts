import { z } from "zod";
import type { Area } from "../kit/area";
import type { Call } from "../kit/call";
import type { Organization } from "../kit/organization";
import { withStatus } from "../kit/replies";
import { guid, model, optional, unsupported } from "../kit/schema";
import { addSubject, groupsToJoin, join, materialize, subjectOf, subjects } from "./model";
import { pageOfSubjects, presentSubject } from "./presentation";
import { SAMPLE_USERS } from "./samples";

const creation = model({
  principalName: optional(z.email()),
  mailAddress: optional(z.email()),
  originId: optional(guid),
  origin: optional(z.literal("aad")),
  storageKey: optional(guid),
}).refine(
  ({ principalName, mailAddress, originId }) => [principalName, mailAddress, originId].filter(Boolean).length === 1,
  "needs exactly one of principalName, mailAddress and originId",
);

function create(call: Call): Response {
  const { principalName, mailAddress = principalName, originId, storageKey } = call.body(creation);
  const groups = groupsToJoin(call);
  const user = materialize(call.org, "user", { mailAddress, originId, storageKey });
  for (const group of groups) join(call.org, user.descriptor, group);
  return withStatus(201, presentSubject(call.org, user));
}

function readAll(call: Call): Response {
  call.query({ scopeDescriptor: unsupported });
  return pageOfSubjects(call, ({ kind }) => kind === "user");
}

function seed(org: Organization): void {
  for (const user of SAMPLE_USERS) {
    if (subjects(org).has(user.descriptor)) continue;
    subjects(org).set(user.descriptor, { ...user, kind: "user", origin: "aad", originId: user.id });
  }
}

export const usersArea: Area = {
  name: "graph",
  seed,
  // The identity that a project's pipelines run as. It goes with the project's groups.
  onProjectCreated(org, { id: projectId, name }) {
    addSubject(org, { kind: "user", origin: "vsts", name: `${name} Build Service (${org.name})`, projectId });
  },
  locations: [
    {
      id: "005e26ec-6b77-4e4f-a986-b3827bf241f5",
      resourceName: "users",
      routeTemplate: "_apis/graph/users/{userDescriptor}",
      stage: "preview",
      collection: { GET: readAll, POST: create },
      item: { GET: (call) => presentSubject(call.org, subjectOf(call.org, call.param("userDescriptor"), "user")) },
    },
  ],
};
