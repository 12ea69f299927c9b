import { Hono } from "hono";
import { uuidOf } from "../../core/digests";
import { Account } from "../core/account";
import { projects } from "../core/hierarchy";
import type { Row } from "../core/kind";
import type { Call, Env } from "../core/request";
import { DEFAULT_ACCOUNT } from "../core/scope";
import { found } from "./errors";
import type { Environment, Named, TrafficType, Workspace } from "./model";
import { offsetPage } from "./paging";

const accountOf = (c: Call): Account => new Account(c.env.store, c.req.param("account") ?? DEFAULT_ACCOUNT);

/** Unconfirmed: that a workspace goes with its project, and that one made again has another. */
const projectsOf = (c: Call): Row[] => accountOf(c).list(projects, {}, { below: true });
const workspaceIdOf = ({ org, identifier, created }: Row): string => uuidOf(`FME ${org} ${identifier} ${created}`);

export function stamp(c: Call): { id: string; creationTime: number } {
  const creationTime = accountOf(c).tick();
  return { id: uuidOf(`FME object ${creationTime}`), creationTime };
}

/** A new one has the traffic type `user`. Unconfirmed: that it has no environment. */
function open(c: Call, id: string): Workspace {
  const table = accountOf(c).table<Workspace>("fmeWorkspaces");
  const user = { id: uuidOf(`${id} user`), name: "user", displayAttributeId: "name", attributes: [] };
  const workspace = table.get(id) ?? {
    id,
    environments: [],
    apiKeys: [],
    trafficTypes: [user],
    flagSets: [],
    splits: [],
    segments: [],
    "large-segments": [],
    "rule-based-segments": [],
  };
  if (c.req.method !== "GET") table.set(id, workspace);
  return workspace;
}

export function workspaceOf(c: Call, id = c.req.param("workspace")): Workspace {
  const known = projectsOf(c).map(workspaceIdOf);
  return open(
    c,
    found(
      known.find((one) => one === id),
      `workspace ${id}`,
    ),
  );
}

/** For a path that names an object, and not its workspace. */
export function ownerOf<T>(c: Call, what: string, find: (workspace: Workspace) => T | undefined): [Workspace, T] {
  const all = projectsOf(c).map((project) => open(c, workspaceIdOf(project)));
  const workspace = found(all.find(find), what);
  return [workspace, find(workspace) as T];
}

export const byIdOrName = <T extends Named>(items: T[], key: string | undefined, noun: string): T =>
  found(
    items.find(({ id, name }) => id === key || name === key),
    `${noun} ${key}`,
  );

export const environmentOf = (c: Call, workspace: Workspace): Environment =>
  byIdOrName(workspace.environments, c.req.param("environment"), "environment");

export const trafficTypeOf = (c: Call, workspace: Workspace): TrafficType =>
  byIdOrName(workspace.trafficTypes, c.req.param("trafficType"), "traffic type");

export const workspaceRoutes = new Hono<Env>().get("/workspaces", (c) => {
  const { organizationIdentifier, projectIdentifier, name, nameOp } = c.req.query();
  const isAsked = (actual: string | undefined, asked: string | undefined): boolean =>
    !asked || actual?.toLowerCase() === asked.toLowerCase();
  const hasName = (actual: string, asked: string): boolean =>
    nameOp === "CONTAINS"
      ? actual.includes(asked)
      : nameOp === "STARTS_WITH"
        ? actual.startsWith(asked)
        : actual === asked;
  const workspaces = projectsOf(c)
    .filter((row) => isAsked(row.org, organizationIdentifier) && isAsked(row.identifier, projectIdentifier))
    .filter(({ entity }) => !name || hasName(entity.name, name))
    .map((row) => ({
      id: workspaceIdOf(row),
      type: "workspace",
      name: row.entity.name,
      organizationIdentifier: row.org,
      projectIdentifier: row.identifier,
      requiresTitleAndComments: false,
    }));
  return c.json(offsetPage(c, workspaces, 100));
});
