import { allPages, path, type HttpClient, type Path } from "../http";
import type { HarnessClient } from "./client";
import type { Entity } from "./collection";
import { confirmingList } from "./confirmedByList";
import { expectList } from "./listing";
import { searchTermFor } from "./searchTerm";

/** The folder that every account has, and that holds the others. */
export const SHARED_FOLDER = "shared";

const FOLDERS = path`/dashboard/folders`;
const PAGE_SIZE = 100;

export interface Folder extends Entity {
  id: string;
  name: string;
  sub_folders?: Folder[] | null;
}

export interface Dashboard extends Entity {
  id: string;
  title: string;
  /** `SHARED` for Harness's own. */
  type?: string;
  /** Its folder's id. */
  resourceIdentifier?: string;
  folder?: { id: string } | null;
}

export const folderOf = ({ resourceIdentifier, folder }: Dashboard): string | undefined =>
  resourceIdentifier || folder?.id;

export const withSubfolders = (folder: Folder): Folder[] => [
  folder,
  ...(folder.sub_folders ?? []).flatMap(withSubfolders),
];

const always = async (): Promise<boolean> => true;

function resourceIn<T extends { id: string }>({ resource }: { resource?: T }): T {
  if (resource?.id) return { ...resource, id: String(resource.id) };
  throw new Error("Harness's reply holds no dashboard or folder. Check the endpoint.");
}

/** The account's custom dashboards and their folders. */
export class Dashboards {
  private readonly http: HttpClient;

  constructor(client: HarnessClient) {
    this.http = client.connect({
      // `responseMessages` is one text here, and not a list.
      explain: ({ status, body }) => {
        const { error, responseMessages } = Object(body) as Entity;
        const texts = [error, responseMessages].filter((text) => text && typeof text === "string");
        return status >= 400 ? { message: [...new Set(texts)].join(": ") || undefined } : undefined;
      },
      query: { accountId: client.accountId },
    });
  }

  findFolder(id: string): Promise<Folder | undefined> {
    return this.findIn(path`${FOLDERS}/${id}`, id, "folder", () => this.listFolders());
  }

  /** At every depth. Harness's own provider reads a list of trees here, and its web app one tree. */
  async listFolders(): Promise<Folder[]> {
    const { resource } = await this.http.get<{ resource?: Folder | Folder[] }>(FOLDERS);
    return expectList(resource && [resource].flat(), "folders").flatMap(withSubfolders);
  }

  async createFolder(folder: Entity): Promise<Folder> {
    return resourceIn(await this.http.post<{ resource?: Folder }>(FOLDERS, folder, { expect: "json" }));
  }

  updateFolder(id: string, folder: Entity): Promise<unknown> {
    return this.http.patch(path`${FOLDERS}/${id}`, folder, { idempotent: true });
  }

  deleteFolder(id: string): Promise<unknown> {
    return this.http.delete(path`${FOLDERS}/${id}`);
  }

  find(id: string): Promise<Dashboard | undefined> {
    return this.findIn(path`/dashboard/dashboards/${id}`, id, "dashboard", () => this.search(""));
  }

  /** Those directly in a folder. A title narrows it, though not to that title alone. */
  async list(folderId: string, title?: string): Promise<Dashboard[]> {
    if (folderId !== SHARED_FOLDER) return this.search(folderId, title);
    return (await this.search("", title)).filter((dashboard) => folderOf(dashboard) === SHARED_FOLDER);
  }

  async clone(request: Entity): Promise<Dashboard> {
    const route = path`/dashboard/clone`;
    return resourceIn(await this.http.post<{ resource?: Dashboard }>(route, request, { expect: "json" }));
  }

  /** This call alone takes the id as a number. */
  update(id: string, changes: Entity): Promise<unknown> {
    return this.http.patch(path`/dashboard/`, { ...changes, dashboardId: Number(id) }, { idempotent: true });
  }

  delete(dashboardId: string, folderId: string): Promise<unknown> {
    const route = path`/dashboard/remove`;
    return this.http.send({ method: "DELETE", path: route, query: { folderId }, body: { dashboardId } });
  }

  // Pages count from 1, and the two filters on tags are required.
  // https://github.com/vigneswara-propelo/harness-core-ui/blob/1d69f88e86fad90dae5edca2d07764273abde0ea/src/services/custom-dashboards/index.tsx
  private search(folderId: string, title?: string): Promise<Dashboard[]> {
    return allPages(async (page: number = 1) => {
      const query = { folderId, page, pageSize: PAGE_SIZE, tags: "", customTag: "", searchTerm: searchTermFor(title) };
      const reply = await this.http.get<{ resource?: Dashboard[]; pages?: number }>(path`/dashboard/v1/search`, {
        query,
      });
      return {
        items: expectList(reply.resource, "dashboards"),
        next: page < (reply.pages ?? 0) ? page + 1 : undefined,
      };
    });
  }

  private async findIn<T extends { id: string }>(
    route: Path,
    id: string,
    noun: string,
    list: () => Promise<T[]>,
  ): Promise<T | undefined> {
    const reply = await this.http.find<{ resource?: T }>(route);
    return reply ? resourceIn(reply) : (await confirmingList(noun, list(), always)).find((one) => one.id === id);
  }
}
