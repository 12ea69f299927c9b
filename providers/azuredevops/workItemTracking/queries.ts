import type { AzureDevOps } from "../../../clients/azuredevops";
import { path, type Path } from "../../../clients/http";
import { pick, string, type CreateContext, type ObjectContext, type ValuesOf } from "../../core";
import { locateInProject } from "../core/projects";
import { guid, inProject, notBlank } from "../fields";
import { sameName } from "../names";
import { azuredevops } from "../vendor";

interface Item {
  id: string;
  name: string;
  path: string;
  isFolder?: boolean;
  children?: Item[];
}

const placement = {
  ...inProject,
  /** The root folder that holds it. */
  area: string({ oneOf: ["Shared Queries", "My Queries"], replaceOnChange: true, inBody: false }),
  /** The id of the folder that holds it. */
  parentId: string({ ...guid, replaceOnChange: true, inBody: false }),
};

type Placement = ValuesOf<typeof placement>;
type Creation = CreateContext<AzureDevOps, Placement & { name: string }>;
type Known = ObjectContext<AzureDevOps, Placement>;

const itemName = { ...notBlank, autoName: true, maxLength: 255 } as const;

const itemPath = (projectId: string, idOrPath: string): Path => path`/${projectId}/_apis/wit/queries/${idOrPath}`;
const parentPath = ({ projectId, area, parentId }: Placement): Path =>
  itemPath(projectId, area || (parentId as string));

const item = {
  exactlyOne: [["area", "parentId"]],
  identity: ["projectId", "area", "parentId", "name"],
  importId: "{projectId}/{id}",
  locate: locateInProject,

  async find({ client, inputs }: Creation) {
    const parent = await client.workItemTracking.get<Item>(parentPath(inputs), { query: { $depth: 1 } });
    return parent.children?.find((child) => sameName(child.name, inputs.name))?.id;
  },

  delete: ({ client, id, state }: Known) => client.workItemTracking.delete(itemPath(state.projectId, id)),
} as const;

async function createItem({ client, inputs, body }: Creation, isFolder: boolean): Promise<string> {
  return (await client.workItemTracking.post<Item>(parentPath(inputs), { ...body, isFolder })).id;
}

async function readItem({ client, id, state }: Known, isFolder: boolean): Promise<object | undefined> {
  const api = client.workItemTracking;
  const found = await api.find<Item>(itemPath(state.projectId, id), { query: { $expand: "wiql" } });
  if (!found) return undefined;
  if (!!found.isFolder !== isFolder) throw new Error(`${found.path} is ${isFolder ? "a query" : "a folder"}.`);
  // An item that someone moved is not reported as moved: that would replace it, and a folder's contents with it.
  if (state.area || state.parentId) return found;
  const folders = found.path.split("/").slice(0, -1);
  if (folders.length <= 1) return { ...found, area: folders[0] };
  return { ...found, parentId: (await api.get<Item>(itemPath(state.projectId, folders.join("/")))).id };
}

/** The server lays a query out in its own way. Outside quotes, WIQL ignores case, spacing and square brackets. */
function wordsOf(wiql: string): string[] {
  const words = wiql.match(/'[^']*'|"[^"]*"|[\p{L}\p{N}_.@]+|[^\s[\]]/gu) ?? [];
  const plain = words.map((word) => (/^['"]/.test(word) ? `'${word.slice(1, -1)}'` : word.toLowerCase()));
  return plain.filter((word) => word !== "asc");
}

/** A saved work item query. */
export const query = azuredevops.resource({
  ...item,
  type: "Workitemquery",
  inputs: {
    ...placement,
    /** The query's name, unique in its folder. */
    name: string(itemName),
    /** The query, in the Work Item Query Language. */
    wiql: string({ ...notBlank, required: true, maxLength: 32_000, normalize: wordsOf }),
  },
  read: (context) => readItem(context, false),
  create: (context) => createItem(context, false),
  update: ({ client, id, inputs }) =>
    client.workItemTracking.patch(itemPath(inputs.projectId, id), pick(inputs, "name", "wiql")),
});

/** A folder of work item queries. Deleting it deletes all that it holds. */
export const queryFolder = azuredevops.resource({
  ...item,
  type: "WorkitemqueryFolder",
  inputs: {
    ...placement,
    /** The folder's name, unique in its parent. */
    name: string(itemName),
  },
  read: (context) => readItem(context, true),
  create: (context) => createItem(context, true),
  update: ({ client, id, inputs }) =>
    client.workItemTracking.patch(itemPath(inputs.projectId, id), pick(inputs, "name")),
});
