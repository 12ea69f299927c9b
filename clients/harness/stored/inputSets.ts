import { path, type HttpClient, type Path, type RequestOptions } from "../../http";
import { scopePath, type Address } from "../collection";
import { onceUnreferenced, unlessGone } from "../deletion";
import { isInGit, v1Placement } from "./storable";
import type {
  Commit,
  Content,
  FileToImport,
  GitFile,
  GitLocation,
  NewFile,
  ReadOptions,
  Storable,
  Stored,
} from "./storable";

interface Reply extends Content {
  identifier: string;
  input_set_yaml: string;
  connector_ref?: string;
  git_details?: GitFile;
}

export class InputSet implements Storable {
  private readonly base: Path;
  private readonly path: Path;
  private readonly options: RequestOptions;

  constructor(
    private readonly v1: HttpClient,
    private readonly address: Address,
    private readonly pipeline: string,
  ) {
    this.base = path`${scopePath(address)}/input-sets`;
    this.path = path`${this.base}/${address.identifier}`;
    this.options = { query: { pipeline }, expect: "json" };
  }

  async find({ branch, fallsBack, parent }: ReadOptions): Promise<Stored | undefined> {
    const query = {
      pipeline: this.pipeline,
      branch_name: branch,
      load_from_fallback_branch: fallsBack || undefined,
      parent_entity_connector_ref: parent?.connectorRef,
      parent_entity_repo_name: parent?.repoName,
    };
    const reply = await this.v1.find<Reply>(this.path, { query });
    if (!reply) return undefined;
    const { input_set_yaml: yaml, git_details: git, connector_ref, ...rest } = reply;
    if (typeof yaml !== "string") throw new Error("Harness's reply holds no input set. Check the endpoint.");
    const file = isInGit(reply.store_type, git?.file_path)
      ? { ...git, connector_ref: connector_ref || git?.connector_ref || undefined }
      : undefined;
    return { ...rest, pipeline: this.pipeline, yaml, file };
  }

  async create(content: Content, file?: NewFile): Promise<string> {
    await this.v1.post(this.base, this.body(content, v1Placement(file)), this.options);
    return this.address.identifier;
  }

  async import({ name, description }: Content, git_import_info: FileToImport): Promise<string> {
    const input_set_import_request = { input_set_name: name, input_set_description: description };
    await this.v1.post(path`${this.path}/import`, { git_import_info, input_set_import_request }, this.options);
    return this.address.identifier;
  }

  async update(content: Content, commit?: Commit): Promise<void> {
    // Harness's client has this one key in camel case.
    // https://github.com/harness/harness-openapi-go-client/blob/dc790b1617/nextgen/model_input_set_git_update_details.go#L29
    const git = commit && {
      ...commit,
      is_harness_code_repo: undefined,
      isHarnessCodeRepo: commit.is_harness_code_repo,
    };
    await this.v1.put(this.path, this.body(content, git), this.options);
  }

  async repoint(location: GitLocation): Promise<void> {
    await this.v1.put(path`${this.path}/git-metadata`, location, this.options);
  }

  moveToGit(file: NewFile): Promise<void> {
    return this.move("INLINE_TO_REMOTE", file);
  }

  moveInline(file: NewFile): Promise<void> {
    return this.move("REMOTE_TO_INLINE", file);
  }

  delete(): Promise<unknown> {
    const send = (): Promise<unknown> => this.v1.delete(this.path, { query: this.options.query });
    return unlessGone(onceUnreferenced(this.address.identifier, send), () => this.find({ fallsBack: true }));
  }

  private body({ yaml, ...labels }: Content, git_details: object | undefined): object {
    return { identifier: this.address.identifier, ...labels, input_set_yaml: yaml, git_details };
  }

  private async move(move_config_operation_type: string, git_details: NewFile): Promise<void> {
    const names = { pipeline_identifier: this.pipeline, input_set_identifier: this.address.identifier };
    const body = { git_details, ...names, move_config_operation_type };
    await this.v1.post(path`${this.path}/move-config`, body, { expect: "json" });
  }
}
