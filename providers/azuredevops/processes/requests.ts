import type { AzureDevOps } from "../../../clients/azuredevops";
import {
  ApiError,
  ignoreErrors,
  path,
  type FailureKind,
  type Path,
  type Query,
  type Request,
} from "../../../clients/http";

export const PROCESSES = path`/_apis/work/processes`;

export const processPath = (processId: string): Path => path`${PROCESSES}/${processId}`;

export const typesIn = (processId: string): Path => path`${processPath(processId)}/workitemtypes`;

export const typeIn = (processId: string, id: string): Path => path`${typesIn(processId)}/${id}`;

export interface WorkItemType {
  referenceName: string;
  name: string;
  customization: string;
  inherits?: string | null;
  isDisabled?: boolean;
}

/** Where a work item type's parts are. The resources name the type in two ways. */
export type TypeAddress = { processId: string } & ({ workItemTypeId: string } | { workItemTypeReferenceName: string });

export const typeNameOf = (address: TypeAddress): string =>
  "workItemTypeId" in address ? address.workItemTypeId : address.workItemTypeReferenceName;

export const typePath = (address: TypeAddress): Path =>
  path`${processPath(address.processId)}/workItemTypes/${typeNameOf(address)}`;

/** The key of an entry that a resource claims in a work item type. */
export const entryOf = (address: TypeAddress, ...parts: string[]): string =>
  ["process", address.processId, typeNameOf(address), ...parts].join(" ").toLowerCase();

/**
 * Parallel edits of one process fail with `UnexpectedException`.
 * https://github.com/microsoft/terraform-provider-azuredevops/blob/5152042c/azuredevops/internal/utils/retry.go#L25
 */
export const lockProcess = ({ processId }: { processId: string }): string => `process ${processId}`;

/** Refusals of this API, mostly with status 400, that mean more than they say. Each is matched by type key or code. */
const MEANINGS: readonly (readonly [FailureKind, RegExp])[] = [
  ["notFound", /^FormLayout\w+DoesNotExistException |^ProcessFieldCouldNotBeFoundException |\b(VS402806|VS1640142):/],
  ["duplicate", /^\w+Already(InUse|ExistInGroup|ExistsInformed)Exception /],
  // An earlier edit, or the installation of a control's extension, has not yet taken effect.
  // https://github.com/microsoft/terraform-provider-azuredevops/blob/3bd1fdb/azuredevops/internal/utils/retry.go#L25
  ["stale", /^UnexpectedException |\bVS403120:/],
];

/** Gives a failure of `call` the kind that it has in the process API. */
export async function interpreted<T>(call: Promise<T>): Promise<T> {
  try {
    return await call;
  } catch (error) {
    if (!(error instanceof ApiError) || error.kind !== "rejected") throw error;
    const { code, status, message, mayHaveApplied } = error;
    const kind = MEANINGS.find(([, pattern]) => pattern.test(`${code} ${message}`))?.[0];
    throw kind ? new ApiError(message, { kind, code, status, mayHaveApplied }) : error;
  }
}

export async function send<T>(
  client: AzureDevOps,
  method: Request["method"],
  path: Path,
  options: Omit<Request, "method" | "path"> = {},
): Promise<T> {
  return (await interpreted(client.processes.send<T>({ method, path, ...options }))).body;
}

export function findAt<T>(client: AzureDevOps, path: Path, query?: Query): Promise<T | undefined> {
  return ignoreErrors("notFound", send<T>(client, "GET", path, { query }));
}
