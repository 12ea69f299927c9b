import { path, type HttpClient, type Path } from "../../http";
import { pollUpTo } from "../../../operation";
import { scopePath, type Address, type Scope } from "../collection";
import { onceUnreferenced } from "../deletion";
import { v1List, type Slice } from "../listing";
import { v1Placement } from "./storable";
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

const LOOKS_FOR_THE_LIST = 6;

/**
 * When the YAML is invalid or a policy denies it, a read gives only `pipeline_yaml` and `git_details`.
 * https://github.com/vigneswara-propelo/harness-core/blob/1dcec145c5/pipeline-service/service/src/main/java/io/harness/pms/pipeline/api/PipelinesApiImpl.java#L181
 */
interface Reply extends Content {
  pipeline_yaml: string;
  git_details?: GitFile;
}

/** What a list shows. It reads no file, and it alone names the store and the connector. */
export interface PipelineSummary {
  identifier: string;
  name: string;
  store_type?: string;
  connector_ref?: string;
}

const baseOf = (scope: Scope): Path => path`${scopePath(scope)}/pipelines`;

export const listPipelines = (v1: HttpClient, scope: Scope, slice?: Slice): Promise<PipelineSummary[]> =>
  v1List(v1, baseOf(scope), {}, slice);

export class Pipeline implements Storable {
  private readonly path: Path;

  constructor(
    private readonly v1: HttpClient,
    private readonly address: Address,
  ) {
    this.path = path`${baseOf(address)}/${address.identifier}`;
  }

  async find(options: ReadOptions): Promise<Stored | undefined> {
    const { identifier } = this.address;
    const found = await this.read(options);
    if (!found) return undefined;
    const { pipeline_yaml: yaml, git_details, ...rest } = found;
    const pipeline = { ...rest, identifier, yaml };
    if (!git_details?.file_path) return pipeline;

    // The list may lag behind the read.
    const summary = await pollUpTo(LOOKS_FOR_THE_LIST, `the list of pipelines to show ${identifier}`, () =>
      this.summary(),
    );
    if (summary?.store_type === "REMOTE") {
      return { ...pipeline, file: { ...git_details, connector_ref: summary.connector_ref || undefined } };
    }
    if (summary) return pipeline;
    if (!(await this.read(options))) return undefined;
    throw new Error(`the pipeline ${identifier} can be read, but the project's list of pipelines does not show it.`);
  }

  async summary(): Promise<PipelineSummary | undefined> {
    const query = { pipeline_identifiers: this.address.identifier };
    const list = (await this.v1.find<PipelineSummary[]>(baseOf(this.address), { query })) ?? [];
    if (!Array.isArray(list)) throw new Error("Harness's reply holds no list of pipelines. Check the endpoint.");
    return list.find(({ identifier }) => identifier === this.address.identifier);
  }

  async create(content: Content, file?: NewFile): Promise<string> {
    await this.v1.post(baseOf(this.address), this.body(content, v1Placement(file)), { expect: "json" });
    return this.address.identifier;
  }

  async import({ name, description }: Content, git_import_info: FileToImport): Promise<string> {
    const body = {
      git_import_info,
      pipeline_import_request: { pipeline_name: name, pipeline_description: description },
    };
    await this.v1.post(path`${this.path}/import`, body, { expect: "json" });
    return this.address.identifier;
  }

  async update(content: Content, commit?: Commit): Promise<void> {
    await this.v1.put(this.path, this.body(content, commit), { expect: "json" });
  }

  async repoint(location: GitLocation): Promise<void> {
    await this.v1.put(path`${this.path}/git-metadata`, location);
  }

  moveToGit(file: NewFile): Promise<void> {
    return this.move("INLINE_TO_REMOTE", file);
  }

  moveInline(file: NewFile): Promise<void> {
    return this.move("REMOTE_TO_INLINE", file);
  }

  async delete(): Promise<void> {
    await onceUnreferenced(this.address.identifier, () => this.v1.delete(this.path));
  }

  private async read({ branch, fallsBack, templatesApplied }: ReadOptions): Promise<Reply | undefined> {
    const query = {
      branch_name: branch,
      load_from_fallback_branch: fallsBack || undefined,
      template_applied: templatesApplied || undefined,
    };
    const reply = await this.v1.find<Reply>(this.path, { query });
    if (reply === undefined || typeof reply.pipeline_yaml === "string") return reply;
    throw new Error("Harness's reply holds no pipeline. Check the endpoint.");
  }

  private body({ yaml, ...labels }: Content, git_details: object | undefined): object {
    return { identifier: this.address.identifier, ...labels, pipeline_yaml: yaml, git_details };
  }

  private async move(move_config_operation_type: string, git_details: NewFile): Promise<void> {
    const body = { git_details, pipeline_identifier: this.address.identifier, move_config_operation_type };
    await this.v1.post(path`${this.path}/move-config`, body, { expect: "json" });
  }
}
