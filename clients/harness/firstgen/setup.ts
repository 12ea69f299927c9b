import { isFailure, path, type HttpClient } from "../../http";
import { pollUpTo } from "../../../operation";
import type { Applications } from "./applications";
import { Directory, type DirectoryNode, type SetupFile } from "./directory";
import type { GraphQl } from "./graphql";
import { JustListed } from "./justListed";

const BASE = path`/api/setup-as-code/yaml`;
/** About three seconds. */
const LOOKS_FOR_A_FOLDER = 8;

export interface Listing {
  directory: Directory;
  /** The application's folder, or `Setup`. */
  root: string;
}

/** The kinds of object with a file that GraphQL reads too. */
export type FileOwner = "service" | "environment" | "cloudProvider" | "workflow" | "pipeline";

/** The config-as-code API, in which each object is a YAML file at a path made of names. */
export class Setup {
  readonly justListed = new JustListed();

  constructor(
    private readonly http: HttpClient,
    private readonly graphql: GraphQl,
    private readonly applications: Applications,
  ) {}

  /**
   * The files of an application, or of the account, with the folders `sections` surely among them.
   * Gives `undefined` when the application is deleted, or hidden from the key.
   */
  async list(appId: string | undefined, ...sections: string[]): Promise<Listing | undefined> {
    const isOutOfSight = async (): Promise<boolean> => !!appId && this.applications.isOutOfSight(appId);
    const what = `the folder ${sections.join(" or ") || "of the application"}`;
    const outcome = await pollUpTo(LOOKS_FOR_A_FOLDER, what, async () => {
      const directory = await this.directory(appId).catch(async (error: unknown) => {
        if (isFailure(error, "rejected", "forbidden") && (await isOutOfSight())) return undefined;
        throw error;
      });
      if (!directory) return "unseen";
      const root = appId ? directory.folderOf(appId) : "Setup";
      if (root && directory.lists(root) && sections.every((one) => directory.lists(`${root}/${one}`)))
        return { directory, root };
      return (await isOutOfSight()) && "unseen";
    });
    if (!outcome) throw new Error(`Harness's config-as-code tree lacks ${what}. Check that the API key may read it.`);
    return outcome === "unseen" ? undefined : outcome;
  }

  /**
   * For an object that the key may not read, the tree just leaves it out, but this call fails.
   * https://github.com/vigneswara-propelo/harness-core/blob/1dcec145c5/400-rest/src/main/java/software/wings/service/impl/yaml/YamlDirectoryServiceImpl.java#L1037
   */
  async exists(field: FileOwner, id: string): Promise<boolean> {
    const parameter = `${field}Id`;
    const missing = /Entity with id: \S+ is not found|does not exist/;
    const query = { field, parameters: { [parameter]: "String!" }, selection: "id", missing, nullable: true };
    return !!(await this.graphql.find(query, { [parameter]: id }));
  }

  async text({ restName, uuid, path: at }: SetupFile, appId: string | undefined): Promise<string> {
    const { resource } = await this.http.get<{ resource?: { yaml?: string } | null }>(
      path`${BASE}/${restName}/${uuid}`,
      { query: { appId } },
    );
    if (!resource?.yaml) throw new Error(`Harness's reply holds no YAML for ${at}.`);
    return resource.yaml;
  }

  /** Makes or overwrites the object at a path. Harness gives its id for some kinds only. */
  async upsert(yamlFilePath: string, text: string): Promise<string | undefined> {
    const form = new FormData();
    // A form turns the line ends of a plain field into CRLF, so the text goes as a file.
    form.set("yamlContent", new Blob([text], { type: "text/plain; charset=utf-8" }));
    const { resource } = await this.http.post<{ resource?: { entityId?: string | null } | null }>(
      path`${BASE}/upsert-entity`,
      form,
      { query: { yamlFilePath }, expect: "json" },
    );
    if (!resource) throw new Error(`Harness did not save ${yamlFilePath}, and gave no reason. Check the path.`);
    return resource.entityId || undefined;
  }

  /** It is not sent twice, as by then the path may be another object's. Some kinds need their `text`. */
  async delete(filePath: string, text?: string): Promise<void> {
    const request =
      text === undefined
        ? { path: path`${BASE}/delete-entities`, query: { filePaths: filePath } }
        : { path: path`${BASE}/delete-entities-v2`, body: [{ filePath, fileContent: text }] };
    await this.http.send({ method: "DELETE", ...request, idempotent: false, expect: "json" });
  }

  deleteCloudProvider(cloudProviderId: string): Promise<unknown> {
    return this.graphql.mutate("deleteCloudProvider", { cloudProviderId });
  }

  private async directory(appId: string | undefined): Promise<Directory> {
    const { resource } = await this.http.get<{ resource?: DirectoryNode | null }>(path`${BASE}/directory`, {
      query: { appId },
    });
    if (!resource) throw new Error("Harness's reply holds no config-as-code tree. Check the endpoint.");
    return new Directory(resource);
  }
}
