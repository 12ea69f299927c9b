import { Hono } from "hono";
import { z } from "zod";
import { readBody, requiredQuery, type Call, type Env } from "../core/request";
import { expectVacant } from "./errors";
import { remove, type FlagSet, type Workspace } from "./model";
import { markerPage } from "./paging";
import { ownerOf, stamp, workspaceOf } from "./workspaces";

const body = z.strictObject({
  name: z
    .string()
    .max(50)
    .regex(/^[a-z0-9][_a-z0-9]*$/),
  description: z.string().default(""),
  workspace: z.strictObject({ type: z.string().regex(/^workspace$/i), id: z.string() }),
});

const view = ({ id }: Workspace, flagSet: FlagSet): object => ({ ...flagSet, workspace: { type: "workspace", id } });

const flagSetOf = (c: Call): [Workspace, FlagSet] =>
  ownerOf(c, `flag set ${c.req.param("id")}`, ({ flagSets }) => flagSets.find(({ id }) => id === c.req.param("id")));

export const flagSetRoutes = new Hono<Env>()
  .get("/flag-sets", (c) => {
    const workspace = workspaceOf(c, requiredQuery(c, "workspace_id"));
    const { page, nextMarker } = markerPage(workspace.flagSets, c.req.query("after"), c.req.query("limit"));
    return c.json({ data: page.map((one) => view(workspace, one)), nextMarker });
  })
  .post("/flag-sets", async (c) => {
    const { workspace: given, name, description } = await readBody(c, body);
    const workspace = workspaceOf(c, given.id);
    expectVacant(
      workspace.flagSets.find((one) => one.name === name),
      `Flag set ${name}`,
    );
    const flagSet = { id: stamp(c).id, name, description };
    workspace.flagSets.push(flagSet);
    return c.json(view(workspace, flagSet));
  })
  .get("/flag-sets/:id", (c) => c.json(view(...flagSetOf(c))))
  .delete("/flag-sets/:id", (c) => {
    const [workspace, flagSet] = flagSetOf(c);
    remove(workspace.flagSets, flagSet);
    for (const { content } of workspace.splits.flatMap(({ definitions }) => definitions)) {
      content.flagSets = (content.flagSets as { id: string }[]).filter(({ id }) => id !== flagSet.id);
    }
    return c.body(null, 204);
  });
