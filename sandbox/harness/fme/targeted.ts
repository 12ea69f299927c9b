// What flags and the three kinds of segment have in common: one object in the workspace, and a definition in each environment.
import { Hono } from "hono";
import { z } from "zod";
import { readBody, type Call, type Env } from "../core/request";
import { expectVacant, found } from "./errors";
import { referenceTo, remove } from "./model";
import type { Definition, Environment, Named, Targeted, TargetedKind, Workspace } from "./model";
import { byIdOrName, environmentOf, ownerOf, stamp, trafficTypeOf, workspaceOf } from "./workspaces";

const body = z.strictObject({ name: z.string().regex(/^[a-z][\w-]*$/i), description: z.string().default("") });

/** A flag or a segment, as seen from one environment. */
export interface Place {
  workspace: Workspace;
  object: Targeted;
  environment: Environment;
}

export const objectOf = (c: Call, kind: TargetedKind, workspace = workspaceOf(c)): Targeted =>
  byIdOrName(workspace[kind], c.req.param("name"), kind);

export function placeOf(c: Call, kind: TargetedKind): Place {
  const id = c.req.param("environment");
  const workspace = c.req.param("workspace")
    ? workspaceOf(c)
    : ownerOf(c, `environment ${id}`, ({ environments }) => environments.find((one) => one.id === id))[0];
  return { workspace, object: objectOf(c, kind, workspace), environment: environmentOf(c, workspace) };
}

const definitionIn = ({ object, environment }: Place): Definition | undefined =>
  object.definitions.find(({ environmentId }) => environmentId === environment.id);

export const definitionAt = (place: Place): Definition =>
  found(definitionIn(place), `${place.object.name} in ${place.environment.name}`);

export function define(c: Call, place: Place, content: Definition["content"]): void {
  expectVacant(definitionIn(place), `${place.object.name} in ${place.environment.name}`);
  place.object.definitions.push({ id: stamp(c).id, environmentId: place.environment.id, content });
}

export const undefine = (place: Place): void => remove(place.object.definitions, definitionAt(place));

const trafficTypeIn = ({ trafficTypes }: Workspace, { trafficTypeId }: Targeted): Named =>
  referenceTo(byIdOrName(trafficTypes, trafficTypeId, "traffic type"));

export function objectView(workspace: Workspace, object: Targeted): Record<string, unknown> {
  const { id, name, description, creationTime } = object;
  const tags = object.tags.length > 0 ? object.tags.map((tag) => ({ name: tag })) : null;
  return { id, name, description, trafficType: trafficTypeIn(workspace, object), creationTime, tags };
}

export const placeView = ({ workspace, object, environment }: Place): object => ({
  name: object.name,
  environment: referenceTo(environment),
  trafficType: trafficTypeIn(workspace, object),
  creationTime: object.creationTime,
});

export const definitionView = (place: Place): object => {
  const { id, content } = definitionAt(place);
  return { id, ...placeView(place), ...content };
};

export interface Views {
  object(workspace: Workspace, object: Targeted): object;
  definition(place: Place): object;
  page(c: Call, items: object[]): object;
}

/** Deleting the object takes its definitions too. */
export const targetedRoutes = (kind: TargetedKind, views: Views): Hono<Env> =>
  new Hono<Env>()
    .get(`/${kind}/ws/:workspace`, (c) => {
      const workspace = workspaceOf(c);
      return c.json(
        views.page(
          c,
          workspace[kind].map((one) => views.object(workspace, one)),
        ),
      );
    })
    .post(`/${kind}/ws/:workspace/trafficTypes/:trafficType`, async (c) => {
      const [given, workspace] = [await readBody(c, body), workspaceOf(c)];
      const trafficTypeId = trafficTypeOf(c, workspace).id;
      expectVacant(
        workspace[kind].find(({ name }) => name === given.name),
        given.name,
      );
      const object = { ...stamp(c), ...given, trafficTypeId, tags: [], definitions: [] };
      workspace[kind].push(object);
      return c.json(views.object(workspace, object));
    })
    .get(`/${kind}/ws/:workspace/environments/:environment`, (c) => {
      const workspace = workspaceOf(c);
      const environment = environmentOf(c, workspace);
      const places = workspace[kind].map((object) => ({ workspace, object, environment })).filter(definitionIn);
      return c.json(views.page(c, places.map(views.definition)));
    })
    .get(`/${kind}/ws/:workspace/:name`, (c) => c.json(views.object(workspaceOf(c), objectOf(c, kind))))
    .delete(`/${kind}/ws/:workspace/:name`, (c) => {
      remove(workspaceOf(c)[kind], objectOf(c, kind));
      return c.json(true);
    });
