import { Hono } from "hono";
import { z } from "zod";
import { queryFlag, readBody, type Call, type Env } from "../core/request";
import { FmeError, expectVacant, found } from "./errors";
import { allTargeted, remove, type TrafficType } from "./model";
import { markerPage } from "./paging";
import { ownerOf, stamp, trafficTypeOf, workspaceOf } from "./workspaces";

const body = z.strictObject({ name: z.string().min(1), displayAttributeId: z.string().default("name") });

// https://docs.split.io/reference/save-attribute
const attribute = z.strictObject({
  id: z.string().regex(/^[a-z][\w-]*$/i),
  trafficTypeId: z.string().optional(),
  displayName: z.string().optional(),
  description: z.string().optional(),
  dataType: z
    .string()
    .toUpperCase()
    .pipe(z.enum(["STRING", "DATETIME", "NUMBER", "SET"]))
    .optional(),
  isSearchable: z.boolean().optional(),
  suggestedValues: z.array(z.string()).optional(),
});

const ATTRIBUTES = "/schema/ws/:workspace/trafficTypes/:trafficType";

const view = ({ attributes, ...trafficType }: TrafficType): object => ({ ...trafficType, type: "traffic_type" });

function attributeOf(c: Call): [TrafficType, { id: string }] {
  const [owner, wanted] = [trafficTypeOf(c, workspaceOf(c)), c.req.param("attribute")];
  return [
    owner,
    found(
      owner.attributes.find(({ id }) => id === wanted),
      `attribute ${wanted}`,
    ),
  ];
}

export const trafficTypeRoutes = new Hono<Env>()
  .get("/trafficTypes/ws/:workspace", (c) => c.json(workspaceOf(c).trafficTypes.map(view)))
  .post("/trafficTypes/ws/:workspace", async (c) => {
    const [given, { trafficTypes }] = [await readBody(c, body), workspaceOf(c)];
    expectVacant(
      trafficTypes.find(({ name }) => name === given.name),
      `Traffic type ${given.name}`,
    );
    const trafficType = { id: stamp(c).id, ...given, attributes: [] };
    trafficTypes.push(trafficType);
    return c.json(view(trafficType));
  })
  .delete("/trafficTypes/:id", (c) => {
    const id = c.req.param("id");
    const [workspace, trafficType] = ownerOf(c, `traffic type ${id}`, ({ trafficTypes }) =>
      trafficTypes.find((one) => one.id === id),
    );
    // Unconfirmed: that its flags and segments stop the delete, and that its attributes go with it.
    if (allTargeted(workspace).some(({ trafficTypeId }) => trafficTypeId === id)) {
      throw new FmeError(400, `Traffic type ${trafficType.name} is in use`);
    }
    remove(workspace.trafficTypes, trafficType);
    return c.json(true);
  })
  .get(ATTRIBUTES, (c) => {
    const { attributes } = trafficTypeOf(c, workspaceOf(c));
    if (!queryFlag(c, "paginate")) return c.json(attributes);
    const { page, nextMarker } = markerPage(attributes, c.req.query("afterMarker"), c.req.query("markerLimit"));
    return c.json({ objects: page, nextMarker });
  })
  .on(["POST", "PUT"], ATTRIBUTES, async (c) => {
    const [given, owner] = [await readBody(c, attribute), trafficTypeOf(c, workspaceOf(c))];
    const saved = { isSearchable: false, ...given, trafficTypeId: owner.id };
    owner.attributes = [...owner.attributes.filter(({ id }) => id !== given.id), saved];
    return c.json(saved);
  })
  .patch(`${ATTRIBUTES}/:attribute`, async (c) => {
    const { id, trafficTypeId, ...given } = await readBody(c, attribute.partial());
    return c.json(Object.assign(attributeOf(c)[1], given));
  })
  .delete(`${ATTRIBUTES}/:attribute`, (c) => {
    const [owner, one] = attributeOf(c);
    remove(owner.attributes, one);
    return c.json(true);
  });
