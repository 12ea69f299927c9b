import type { AzureDevOps } from "../../../clients/azuredevops";
import { ignoreErrors, path, type Path } from "../../../clients/http";
import { poll, pollUpTo } from "../../../operation";
import { Endpoints } from "../serviceEndpoint/endpoints";
import { repositoryPath, type Repository } from "./repositories";

/** Reads can lag, so one look does not show that a request which failed started nothing. */
const LOOKS_AFTER_A_FAILED_START = 4;

interface Source {
  sourceUrl: string;
  serviceConnectionId?: string;
  username?: string;
  password?: string;
}

interface ImportRequest {
  importRequestId: number;
  status: "queued" | "inProgress" | "completed" | "failed" | "abandoned";
  detailedStatus?: { errorMessage?: string };
}

const importsOf = (repository: Repository): Path => path`${repositoryPath(repository)}/importRequests`;

const isRunning = ({ status }: ImportRequest): boolean => status === "queued" || status === "inProgress";

/** An import takes credentials only from a service endpoint, so a password needs one for as long as it runs. */
export const needsEndpoint = (source: Partial<Source> = {}): boolean => !!(source.username || source.password);

/** The name follows from the repository's id, so that a later try finds the endpoint of an earlier one. */
const endpointName = (repositoryId: string): string => `Repository Import (${repositoryId})`;

/** Imports and waits for the end. It follows an import that is under way, and starts afresh after one that failed. */
export async function importInto(client: AzureDevOps, repository: Repository, source: Source): Promise<void> {
  const earlier = await client.git.list<ImportRequest>(importsOf(repository));
  const { importRequestId } = earlier.find(isRunning) ?? (await start(client, repository, source, earlier));
  const { status, detailedStatus } = await poll("the import to finish", async () => {
    const request = await client.git.get<ImportRequest>(path`${importsOf(repository)}/${importRequestId}`);
    return !isRunning(request) && request;
  });
  if (needsEndpoint(source)) await removeImportEndpoint(client, repository.project.id, repository.id);
  if (status === "completed") return;
  throw new Error(`the import ended as ${status}: ${detailedStatus?.errorMessage ?? "The server gave no reason."}`);
}

async function start(
  client: AzureDevOps,
  repository: Repository,
  source: Source,
  earlier: ImportRequest[],
): Promise<ImportRequest> {
  const imports = importsOf(repository);
  // A repository has one active import, and a failed one is active until it is abandoned.
  // https://github.com/MicrosoftDocs/vsts-rest-api-specs/blob/adb28786/specification/git/7.1/git.json#L2840
  for (const { importRequestId } of earlier.filter(({ status }) => status === "failed")) {
    await client.git.patch(path`${imports}/${importRequestId}`, { status: "abandoned" });
  }
  const temporary = needsEndpoint(source);
  try {
    const parameters = {
      gitSource: { url: source.sourceUrl },
      serviceEndpointId: temporary
        ? await provideEndpoint(client, repository, source)
        : source.serviceConnectionId || undefined,
      deleteServiceEndpointAfterImportIsDone: temporary,
    };
    return await client.git.post<ImportRequest>(imports, { parameters });
  } catch (error) {
    const isNew = ({ importRequestId }: ImportRequest): boolean =>
      !earlier.some((old) => old.importRequestId === importRequestId);
    const started = await pollUpTo(LOOKS_AFTER_A_FAILED_START, "the import's fate", async () =>
      (await client.git.list<ImportRequest>(imports)).find(isNew),
    );
    if (started) return started;
    if (temporary) await removeImportEndpoint(client, repository.project.id, repository.id);
    throw error;
  }
}

async function provideEndpoint(client: AzureDevOps, repository: Repository, source: Source): Promise<string> {
  const { sourceUrl: url, username = "", password = "" } = source;
  const endpoints = new Endpoints(client, repository.project.id);
  const name = endpointName(repository.id);
  const wanted = {
    name,
    type: "git",
    url,
    authorization: { scheme: "UsernamePassword", parameters: { username, password } },
  };
  const leftOver = await endpoints.named(name);
  const endpoint = await (leftOver ? endpoints.update(leftOver.id, wanted) : endpoints.create(wanted));
  await endpoints.ready(endpoint);
  return endpoint.id;
}

/**
 * The server deletes the endpoint when an import ends. If the import never began, it is left for us to delete.
 * https://github.com/microsoft/terraform-provider-azuredevops/blob/5152042c/azuredevops/internal/service/git/resource_git_repository.go#L696
 */
export async function removeImportEndpoint(
  client: AzureDevOps,
  projectId: string,
  repositoryId: string,
): Promise<void> {
  const endpoints = new Endpoints(client, projectId);
  const endpoint = await endpoints.named(endpointName(repositoryId));
  if (endpoint) await ignoreErrors("notFound", endpoints.delete(endpoint.id));
}
