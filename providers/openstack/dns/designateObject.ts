import { poll } from "../../../operation";
import type { Document, Region } from "../../../clients/openstack";
import type { Calls, Fields, NoFields, ObjectContext, Values } from "../../core";
import { regional, type RegionalResource } from "../shared/regional";
import { restDeclaration, withBody, type RestMember } from "../shared/restObject";
import { untilGone, untilReady, type Status } from "../shared/status";

type Family = Calls<Region, Fields, Fields, Document>;

/**
 * Designate shows and changes another project's objects only for one who acts as that project.
 * https://github.com/openstack/designate/blob/9f82089b27/designate/api/middleware.py#L57
 */
export const actingFor = (client: Region, projectId: unknown): Region =>
  !projectId || projectId === client.projectId
    ? client
    : client.withHeaders({ "x-auth-sudo-project-id": projectId as string });

export const acrossProjects = (client: Region, allProjects: string | undefined): Region =>
  allProjects ? client.withHeaders({ "x-auth-all-projects": allProjects }) : client;

interface DesignateOptions {
  /** What it is called in messages. */
  noun: string;
  /** The states in which nothing is under way. Without them, nothing is waited for. */
  ready?: readonly string[];
}

/** An object that heeds `projectId`, `valueSpecs` and `disableStatusCheck`, where it has them. */
export function designateObject<I extends Fields, O extends Fields = NoFields>(
  declared: DesignateOptions & RestMember<I, O>,
): RegionalResource<I, O> {
  const { noun, ready, ...member } = declared;
  const override = (family: Family): Partial<Family> => asOwner(ready ? waiting(family, noun, { ready }) : family);
  return regional(restDeclaration<I, O>(member, { holds: false, override }));
}

function asOwner(calls: Omit<Family, "judge">): Partial<Family> {
  type Context = { client: Region; inputs?: Values; state?: Values; live?: Document };
  const acting =
    <C extends Context, Result>(call: (context: C) => Result) =>
    (context: C): Result => {
      const { client, inputs, state, live } = context;
      return call({ ...context, client: actingFor(client, live?.project_id ?? (state ?? inputs)?.projectId) });
    };
  return {
    read: acting(calls.read),
    find: acting(calls.find),
    create: acting((context) => calls.create(withBody(context, context.inputs.valueSpecs as Values))),
    complete: acting(calls.complete),
    update: acting(calls.update),
    delete: acting(calls.delete),
  };
}

function waiting(calls: Family, noun: string, status: Status): Omit<Family, "judge"> {
  type Context = Omit<ObjectContext<Region, Values>, "state"> & { inputs: Values };
  const look = (context: Context): Promise<Document | undefined> => calls.read({ ...context, state: context.inputs });
  const settled = async (context: Context, first?: Document): Promise<unknown> =>
    context.inputs.disableStatusCheck || untilReady(`the ${noun} ${context.id}`, status, () => look(context), first);
  return {
    create: calls.create,
    async read(context) {
      const found = await calls.read(context);
      // With `disableStatusCheck`, a pending delete counts as done, or the core would wait to confirm it.
      return context.state.disableStatusCheck && found?.action === "DELETE" ? undefined : found;
    },
    find: (context) =>
      poll(`an earlier ${noun} of this name to be gone`, async () => {
        const ids = [(await calls.find(context)) ?? []].flat();
        const found = await Promise.all(ids.map((id) => look({ ...context, id })));
        return found.every((object) => object && object.action !== "DELETE") && ids;
      }),
    complete: (context) => settled(context, context.live),
    async update(context) {
      await calls.update(context);
      await settled(context);
    },
    async delete(context) {
      await calls.delete(context);
      if (!context.state.disableStatusCheck)
        await untilGone(`the ${noun} ${context.id}`, status, () => calls.read(context), {});
    },
  };
}
