import type { Area } from "../kit/area";
import type { Call } from "../kit/call";
import { withStatus } from "../kit/replies";
import { guid, model, optional, unsupported } from "../kit/schema";
import { groupsToJoin, join, materialize, subjectOf } from "./model";
import { pageOfSubjects, presentSubject } from "./presentation";

const creation = model({ originId: guid, storageKey: optional(guid) });

function create(call: Call): Response {
  const source = call.body(creation);
  const groups = groupsToJoin(call);
  const principal = materialize(call.org, "servicePrincipal", source);
  for (const group of groups) join(call.org, principal.descriptor, group);
  return withStatus(201, presentSubject(call.org, principal));
}

function readAll(call: Call): Response {
  call.query({ scopeDescriptor: unsupported });
  return pageOfSubjects(call, ({ kind }) => kind === "servicePrincipal");
}

function read(call: Call): object {
  return presentSubject(call.org, subjectOf(call.org, call.param("servicePrincipalDescriptor"), "servicePrincipal"));
}

export const servicePrincipalsArea: Area = {
  name: "graph",
  locations: [
    {
      id: "e1dbb0ae-49cb-4532-95a1-86cd89cfcab4",
      resourceName: "servicePrincipals",
      routeTemplate: "_apis/graph/serviceprincipals/{servicePrincipalDescriptor}",
      stage: "preview",
      collection: { GET: readAll, POST: create },
      item: { GET: read },
    },
  ],
};
