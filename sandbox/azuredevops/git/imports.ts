import { z } from "zod";
import { CALLER } from "../graph/samples";
import type { Area } from "../kit/area";
import type { Call } from "../kit/call";
import { ApiError, invalid } from "../kit/errors";
import { cascade, rowsWhere, table, type Organization } from "../kit/organization";
import { list, withStatus } from "../kit/replies";
import { enumeration, falseByDefault, flag, guid, model, optional } from "../kit/schema";
import { slowOperation } from "../kit/slow";
import { endpoints } from "../serviceEndpoint/endpoints";
import { addCommit, presentRepository, repositories, repositoryOf, repositoryUrl, type Repository } from "./model";

/** The sandbox reaches no other host, so every import yields this branch, with a README.md that names the source. */
const IMPORTED_BRANCH = "refs/heads/main";

const STEPS = ["Processing request", "Analyzing repository objects", "Storing objects", "Updating references"];

const parameters = model({
  gitSource: model({ url: z.url({ protocol: /^https?$/ }), overwrite: optional(z.literal(false)) }),
  tfvcSource: optional(z.never("the sandbox does not support this")),
  serviceEndpointId: optional(guid),
  deleteServiceEndpointAfterImportIsDone: falseByDefault,
});
const creation = model({ parameters }, "_links detailedStatus importRequestId repository status url");
// The spec also allows `queued`, to retry, which the sandbox does not support.
const change = model(
  { status: enumeration({ abandoned: 5 }) },
  "_links detailedStatus importRequestId parameters repository url",
);

interface ImportRequest {
  id: number;
  projectId: string;
  repositoryId: string;
  parameters: z.output<typeof parameters>;
  status: "inProgress" | "completed" | "failed" | "abandoned";
  date: string;
}

const imports = table<ImportRequest>("importRequests");

const importing = slowOperation<number>("git.import", 2, (org, id, failed) => {
  const request = imports(org).get(String(id));
  const repository = request && repositories(org).get(request.repositoryId);
  if (!request || !repository) return;
  const { gitSource, serviceEndpointId = "", deleteServiceEndpointAfterImportIsDone } = request.parameters;
  const endpoint = endpoints.findIn(org, request.projectId, serviceEndpointId)?.row;
  if (endpoint && deleteServiceEndpointAfterImportIsDone) endpoints.unshare(org, endpoint, [request.projectId]);
  request.status = failed || hasRefs(repository) ? "failed" : "completed";
  if (request.status === "failed") return;
  const author = { name: CALLER.name, email: CALLER.mailAddress, date: request.date };
  const files = { "/README.md": Buffer.from(`Imported from ${gitSource.url}\n`).toString("base64") };
  const commit = { parents: [], comment: "Import", author, committer: author, files };
  repository.refs[IMPORTED_BRANCH] = addCommit(repository, commit);
  repository.defaultBranch = IMPORTED_BRANCH;
});

function hasRefs(repository: Repository): boolean {
  return Object.keys(repository.refs).length > 0;
}

function importsOf(org: Organization, repository: Repository): ImportRequest[] {
  return rowsWhere(imports(org), ({ repositoryId }) => repositoryId === repository.id);
}

function present(org: Organization, repository: Repository, { id, parameters, status }: ImportRequest): object {
  const errorMessage = status === "failed" ? "The source could not be imported." : undefined;
  return {
    importRequestId: id,
    repository: presentRepository(org, repository),
    parameters,
    status,
    detailedStatus: { currentStep: status === "completed" ? STEPS.length : 1, allSteps: STEPS, errorMessage },
    url: `${repositoryUrl(org, repository)}/importRequests/${id}`,
  };
}

function create(call: Call): Response {
  const { org } = call;
  const repository = repositoryOf(call);
  const { parameters } = call.body(creation);
  const { id: repositoryId, projectId } = repository;
  if (parameters.serviceEndpointId && !endpoints.findIn(org, projectId, parameters.serviceEndpointId)) {
    throw invalid("body.parameters.serviceEndpointId", "names no service endpoint of this project");
  }
  // A failed import stays active until it is abandoned.
  if (hasRefs(repository) || importsOf(org, repository).some(({ status }) => status !== "abandoned")) {
    // The status and type key are unconfirmed.
    const message = "Only an empty repository with no active import can be imported into.";
    throw new ApiError(409, "GitImportForbiddenOnNonEmptyRepository", message);
  }
  const [id, date] = [org.next("importRequests"), new Date().toISOString()];
  const request: ImportRequest = { id, projectId, repositoryId, parameters, status: "inProgress", date };
  imports(org).set(String(id), request);
  importing.start(call, id);
  return withStatus(201, { ...present(org, repository, request), status: "queued" });
}

function readAll(call: Call): Response {
  const repository = repositoryOf(call);
  const { includeAbandoned } = call.query({ includeAbandoned: flag });
  const found = importsOf(call.org, repository).filter(({ status }) => includeAbandoned || status !== "abandoned");
  return list(found.map((request) => present(call.org, repository, request)));
}

function requestOf(call: Call, repository: Repository): ImportRequest {
  const wanted = call.param("importRequestId");
  const request = importsOf(call.org, repository).find(({ id }) => String(id) === wanted);
  // The type key is unconfirmed.
  if (!request) throw new ApiError(404, "GitImportRequestNotFoundException", `Import ${wanted} was not found.`);
  return request;
}

function read(call: Call): object {
  const repository = repositoryOf(call);
  return present(call.org, repository, requestOf(call, repository));
}

function abandon(call: Call): object {
  const repository = repositoryOf(call);
  const request = requestOf(call, repository);
  const { status } = call.body(change);
  if (request.status !== "failed") throw invalid("body.status", "only a failed import can be abandoned");
  return present(call.org, repository, Object.assign(request, { status }));
}

export const importsArea: Area = {
  name: "git",
  slowOperations: [importing],
  onProjectDeleted: cascade(imports),
  locations: [
    {
      id: "01828ddc-3600-4a41-8633-99b3a73a0eb3",
      resourceName: "importRequests",
      routeTemplate: "{project}/_apis/git/repositories/{repositoryId}/importRequests/{importRequestId}",
      collection: { GET: readAll, POST: create },
      item: { GET: read, PATCH: abandon },
    },
  ],
};
