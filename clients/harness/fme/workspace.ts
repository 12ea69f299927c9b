// FME keeps a project's objects in a workspace, which it makes when it is first asked for it.
import { log, memoPerClient, pollUpTo } from "../../../operation";
import { ApiError, ignoreErrors, isFailure, path, type HttpClient, type Query } from "../../http";
import type { HarnessClient } from "../client";
import type { Scope } from "../collection";
import * as routes from "../routes";
import { byOffset, type Named } from "./paging";

export const V2 = path`/internal/api/v2`;

/** About two seconds. */
const LOOKS_FOR_A_WORKSPACE = 8;

export interface WorkspaceDocument extends Named {
  id: string;
  organizationIdentifier?: string;
  projectIdentifier?: string;
}

export interface Workspace {
  id: string;
  http: HttpClient;
}

const lookups = memoPerClient<WorkspaceDocument | undefined>();

const describe = ({ orgId, projectId }: Scope): string => `the project ${orgId}/${projectId}`;

/** A "not found" here is about no object, so it must not reach a caller that would take its own object for gone. */
const listWorkspaces = async (client: HarnessClient, query: Query): Promise<WorkspaceDocument[]> =>
  (await ignoreErrors("notFound", byOffset<WorkspaceDocument>(client.fme, path`${V2}/workspaces`, { query }))) ?? [];

function theOnly(workspaces: WorkspaceDocument[], which: string): WorkspaceDocument | undefined {
  if (workspaces.length > 1) throw new Error(`FME has ${workspaces.length} workspaces ${which}.`);
  if (workspaces[0] && !workspaces[0].id) throw new Error("FME's reply holds a workspace with no id.");
  return workspaces[0];
}

export async function workspaceNamed(client: HarnessClient, name: string): Promise<WorkspaceDocument | undefined> {
  const workspaces = await listWorkspaces(client, { name, nameOp: "IS" });
  return theOnly(workspaces, `named ${JSON.stringify(name)}`);
}

/** The answer is not kept, since a project that is made again has another workspace. */
export function workspaceOfProject(client: HarnessClient, scope: Scope): Promise<WorkspaceDocument | undefined> {
  const { orgId, projectId } = scope;
  if (!orgId || !projectId) throw new Error("its id alone does not say where it is: give orgId and projectId too.");
  const agrees = (shown: string | undefined, asked: string): boolean =>
    !shown || shown.toLowerCase() === asked.toLowerCase();
  const isAskedFor = (one: WorkspaceDocument): boolean =>
    agrees(one.organizationIdentifier, orgId) && agrees(one.projectIdentifier, projectId);
  return lookups(client).share(JSON.stringify([orgId, projectId]), async () => {
    const workspaces = await listWorkspaces(client, { organizationIdentifier: orgId, projectIdentifier: projectId });
    return theOnly(workspaces.filter(isAskedFor), `for ${describe(scope)}`);
  });
}

/**
 * `undefined` only when the project is gone. FME also shows no workspace to a key that may not view it, or that is
 * another account's, and everything in it would then look deleted.
 */
export async function findWorkspace(client: HarnessClient, scope: Scope): Promise<Workspace | undefined> {
  const outcome = await pollUpTo(LOOKS_FOR_A_WORKSPACE, `FME to show ${describe(scope)}`, async () => {
    const found = await workspaceOfProject(client, scope);
    if (found) return { id: found.id, http: client.fme };
    const address = { orgId: scope.orgId, identifier: scope.projectId ?? "" };
    return (await client.collection(routes.projects).find(address)) ? undefined : ("gone" as const);
  });
  if (outcome) return outcome === "gone" ? undefined : outcome;
  throw new Error(
    `FME shows no workspace for ${describe(scope)}. Check fmeAdminApiEndpoint, and that the key may use FME there.`,
  );
}

export async function workspaceOf(client: HarnessClient, scope: Scope): Promise<Workspace> {
  const workspace = await findWorkspace(client, scope);
  if (!workspace) throw new ApiError(`${describe(scope)} does not exist.`, { kind: "notFound" });
  return workspace;
}

/**
 * For a search of a project whose account need not have FME. With no setting that says it has, a refusal or a web page
 * at the usual address means that it has not.
 */
export async function workspaceIfAny(client: HarnessClient, scope: Scope): Promise<Workspace | undefined> {
  try {
    const found = await workspaceOfProject(client, scope);
    return found && { id: found.id, http: client.fme };
  } catch (error) {
    if (client.hasFmeEndpoint || !(error instanceof ApiError) || error.status === undefined) throw error;
    if (isFailure(error, "throttled") || error.status === 408 || error.status >= 500) throw error;
    if (isFailure(error, "forbidden", "unauthorized")) {
      log.warn(`FME refused the key, so whatever it has in ${describe(scope)} is not taken into account.`);
    }
    return undefined;
  }
}
