import { ignoreErrors, path } from "../../http";
import type { Commit, Content, FileToImport, GitFile, GitLocation, NewFile, ReadOptions } from "../stored";
import type { Storable, Stored } from "../stored";
import { isInGit } from "../stored/storable";
import { ENTITIES, type Catalog, type CatalogEntity } from "./catalog";

/** The kinds that people write. Harness fills the catalog with users and groups too, from the account's own. */
export const AUTHORED_KINDS = ["api", "component", "resource", "system", "workflow"];
export const KINDS = [...AUTHORED_KINDS, "group", "user"];

/** One catalog entity, kept in Harness or in Git. Its kind may be unknown when it comes from a file. */
export class StoredCatalogEntity implements Storable {
  constructor(
    private readonly catalog: Catalog,
    private readonly identifier: string,
    private kind: string | undefined,
  ) {}

  async find({ branch, fallsBack }: ReadOptions): Promise<Stored | undefined> {
    const kind = await this.kindIfAny();
    const query = { branch_name: branch, load_from_fallback_branch: fallsBack || undefined };
    const found = kind && (await this.catalog.find(kind, this.identifier, query));
    if (!found) return undefined;
    const { git_details: git, ...entity } = found;
    return { ...entity, file: git && isInGit(git.store_type, git.file_path) ? git : undefined };
  }

  async create({ yaml = "" }: Content, file?: NewFile): Promise<string> {
    await this.catalog.create(yaml, file && { ...file, store_type: "REMOTE" });
    return this.identifier;
  }

  async import(_: Content, { connector_ref, repo_name, file_path, branch_name }: FileToImport): Promise<string> {
    const file = {
      connector_ref,
      repo_name,
      file_path,
      branch_name,
      is_harness_code_repo: !connector_ref || undefined,
    };
    const { http, query } = this.catalog;
    const made = await http.post<CatalogEntity>(path`${ENTITIES}/import`, file, { query, expect: "json" });
    if (made.identifier === this.identifier && (!this.kind || this.kind.toLowerCase() === made.kind.toLowerCase())) {
      return made.identifier;
    }
    // The request names only the file, so Harness has made whatever that defines.
    await ignoreErrors("notFound", this.catalog.delete(made.kind, made.identifier));
    throw new Error(
      `gitDetails.filePath names a file that defines the ${made.kind} ${made.identifier}, which was left as it is.`,
    );
  }

  async update({ yaml = "" }: Content, commit?: Commit, at?: GitLocation): Promise<void> {
    const git = commit && { ...at, ...commit, store_type: "REMOTE" };
    await this.catalog.update(await this.knownKind(), this.identifier, yaml, git);
  }

  async repoint(location: GitLocation): Promise<void> {
    const route = this.catalog.pathOf(await this.knownKind(), this.identifier, path`${ENTITIES}/git-metadata`);
    await this.catalog.http.put(route, location, { query: this.catalog.query });
  }

  moveToGit(file: NewFile): Promise<void> {
    return this.move("INLINE_TO_REMOTE", file);
  }

  moveInline(file: GitFile): Promise<void> {
    return this.move("REMOTE_TO_INLINE", file);
  }

  async delete(): Promise<unknown> {
    const kind = await this.kindIfAny();
    return kind && this.catalog.delete(kind, this.identifier);
  }

  private async move(entity_move_operation_type: string, file: GitLocation): Promise<void> {
    const route = this.catalog.pathOf(await this.knownKind(), this.identifier, path`${ENTITIES}/move`);
    // The request's model requires a connector, even for a repository in Harness Code.
    const git_details = { ...file, connector_ref: file.connector_ref ?? "" };
    await this.catalog.http.post(route, { entity_move_operation_type, git_details }, { query: this.catalog.query });
  }

  private async knownKind(): Promise<string> {
    const kind = await this.kindIfAny();
    if (kind) return kind;
    throw new Error(`the catalog has no entity ${this.identifier} in this scope.`);
  }

  private async kindIfAny(): Promise<string | undefined> {
    if (this.kind) return this.kind;
    const listed = await this.catalog.list(KINDS, this.identifier);
    const kinds = listed.filter(({ identifier }) => identifier === this.identifier).map(({ kind }) => kind);
    if (kinds.length > 1) throw new Error(`the kinds ${kinds.sort().join(" and ")} have that identifier. Give kind.`);
    return (this.kind = kinds[0]);
  }
}
