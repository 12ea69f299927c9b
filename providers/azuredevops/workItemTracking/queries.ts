import type { AzureDevOps } from "../../../clients/azuredevops";
import { ignoreErrors, path, type Path } from "../../../clients/http";
import { precaution } from "../../../operation";
import { extend, pick, string } from "../../core";
import type {
  Fields,
  Hooks,
  ListContext,
  Listed,
  Member,
  NoFields,
  ResourceDefinition,
  StringField,
  ValuesOf,
} from "../../core";
import { locateInProject } from "../core/projects";
import { guid, inProject, notBlank } from "../fields";
import { confirmGone } from "../gone";
import { sameName } from "../names";
import { azuredevops } from "../vendor";

interface Item {
  id: string;
  name: string;
  path: string;
  isFolder?: boolean;
  isPublic?: boolean;
  children?: Item[];
  area?: string;
  parentId?: string;
}

const inFolder = {
  ...inProject,
  /** The root folder that holds it. A change moves it. */
  area: string({ oneOf: ["Shared Queries", "My Queries"], inBody: false }),
  /** The id of the folder that holds it. A change moves it. */
  parentId: string({ ...guid, inBody: false, references: "WorkitemqueryFolder" }),
};

type Shared = typeof inFolder & { name: StringField<"filled">; wiql: StringField<"optional"> };

const itemName = { ...notBlank, autoName: true, maxLength: 255 } as const;

const itemPath = (projectId: string, idOrPath: string): Path => path`/${projectId}/_apis/wit/queries/${idOrPath}`;
const parentPath = ({ projectId, area, parentId }: ValuesOf<typeof inFolder>): Path =>
  itemPath(projectId, area || (parentId as string));

/** Queries and their folders are items of one tree. */
function queryItem<I extends Fields>({
  isFolder,
  ...member
}: Member<AzureDevOps, I, NoFields, Item> & { isFolder: boolean }): ResourceDefinition<I, NoFields> {
  const family: Hooks<AzureDevOps, Shared, Fields, Item> = {
    exactlyOne: [["area", "parentId"]],
    holds: false,
    identity: ["projectId", "area", "parentId", "name"],
    importId: "{projectId}/{id}",
    locate: locateInProject,
    // Unconfirmed: the API shows two levels at most. So each folder is asked in turn.
    listing: { within: ["Project", "WorkitemqueryFolder"], run: (context) => listItems(context, isFolder) },

    find: async ({ client, inputs }) =>
      (await childrenOf(client, parentPath(inputs), "id")).find((child) => sameName(child.name, inputs.name))?.id,

    async read({ client, id, state, wanted, isRefresh }) {
      const api = client.workItemTracking;
      const address = itemPath(state.projectId, id);
      const found = await api.find<Item>(address, { query: { $expand: "wiql" }, holding: "path" });
      if (!found && isRefresh) await confirmDeleted(client, address, id);
      if (!found) return undefined;
      if (!!found.isFolder !== isFolder) throw new Error(`${found.path} is ${isFolder ? "a query" : "a folder"}.`);
      const folder = found.path.split("/").slice(0, -1).join("/");
      // A root folder can be named by `area` or by `parentId`, so it is shown in the way that the program names it.
      const { area, parentId } = wanted ?? state;
      if (!folder.includes("/") && !parentId) return { ...found, area: folder || undefined };
      const lookUp = async (): Promise<string> =>
        (await api.get<Item>(itemPath(state.projectId, folder), { holding: "id" })).id;
      return { ...found, parentId: area || parentId ? ((await precaution(lookUp)) ?? parentId) : await lookUp() };
    },

    create: async ({ client, inputs, body }) =>
      (await client.workItemTracking.post<Item>(parentPath(inputs), { ...body, isFolder })).id,

    async update({ client, id, inputs, live, changed }) {
      const api = client.workItemTracking;
      const isThere = inputs.area ? inputs.area === live.area : sameName(inputs.parentId, live.parentId);
      // Posting an item's id to a folder moves it there, with its contents and permissions.
      // https://learn.microsoft.com/rest/api/azure/devops/wit/queries/create#move-a-query-or-folder
      if (changed("area", "parentId") && !isThere) await api.post(parentPath(inputs), { id });
      if (changed("name", "wiql")) await api.patch(itemPath(inputs.projectId, id), pick(inputs, "name", "wiql"));
    },

    async delete({ client, id, state }) {
      const address = itemPath(state.projectId, id);
      const reply = await ignoreErrors("notFound", client.workItemTracking.send({ method: "DELETE", path: address }));
      if (!reply) await confirmDeleted(client, address, id);
    },
  };
  return azuredevops.resource(extend<AzureDevOps, Shared, I, NoFields, Item>(family, member));
}

/** An item in another person's `My Queries` is "not found" too, so only the recycle bin shows that one is gone. */
function confirmDeleted(client: AzureDevOps, address: Path, id: string): Promise<void> {
  const query = { $includeDeleted: true };
  const isInBin = async (): Promise<boolean> => !!(await client.workItemTracking.find(address, { query }));
  return confirmGone({ noun: "query or folder", id, isInBin });
}

async function childrenOf(client: AzureDevOps, folder: Path, holding: string): Promise<Item[]> {
  return (await client.workItemTracking.get<Item>(folder, { query: { $depth: 1 }, holding })).children ?? [];
}

const PERSONAL = "It is in My Queries, where only this credential's user can see it.";

async function listItems({ client, parent, once }: ListContext<AzureDevOps>, isFolder: boolean): Promise<Listed[]> {
  if (!parent) return [];
  const isProject = parent.type === "Project";
  const projectId = isProject ? parent.id : String(parent.state.projectId);
  const items = await once(`queries in ${parent.id}`, async () => {
    if (!isProject) return childrenOf(client, itemPath(projectId, parent.id), "path");
    const roots = await client.workItemTracking.list<Item>(path`/${projectId}/_apis/wit/queries`, { $depth: 1 });
    return roots.flatMap(({ children = [] }) => children);
  });
  return items
    .filter((item) => !!item.isFolder === isFolder)
    .map(({ id, name, isPublic }) => ({ id, name, at: { projectId }, unsupported: isPublic ? undefined : PERSONAL }));
}

/** The server lays a query out in its own way. Outside quotes, WIQL ignores case, spacing and square brackets. */
function wordsOf(wiql: string): string[] {
  const words = wiql.match(/'[^']*'|"[^"]*"|[\p{L}\p{N}_.@]+|[^\s[\]]/gu) ?? [];
  const plain = words.map((word) => (/^['"]/.test(word) ? `'${word.slice(1, -1)}'` : word.toLowerCase()));
  return plain.filter((word) => word !== "asc");
}

/** A saved work item query. */
export const query = queryItem({
  type: "Workitemquery",
  isFolder: false,
  inputs: {
    ...inFolder,
    /** The query's name, unique in its folder. */
    name: string(itemName),
    /** The query, in the Work Item Query Language. */
    wiql: string({ ...notBlank, required: true, maxLength: 32_000, normalize: wordsOf }),
  },
});

/** A folder of work item queries. It is not deleted unasked while it holds any. */
export const queryFolder = queryItem({
  type: "WorkitemqueryFolder",
  isFolder: true,
  inputs: {
    ...inFolder,
    /** The folder's name, unique in its parent. */
    name: string(itemName),
  },
  async contents({ client, id, state }) {
    const children = await childrenOf(client, itemPath(state.projectId, id), "path");
    return children.map(({ isFolder, name }) => `${isFolder ? "folder" : "query"} ${JSON.stringify(name)}`);
  },
});
