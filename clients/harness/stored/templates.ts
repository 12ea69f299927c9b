import { path, retryWhile, type ApiError, type Dialect, type HttpClient, type Path } from "../../http";
import type { HarnessClient } from "../client";
import { scopePath, type Address } from "../collection";
import { onceUnreferenced, unlessGone } from "../deletion";
import { dialect } from "../dialect";
import { v1List } from "../listing";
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

/** About twelve seconds, for the other versions that the same run deletes. */
const TRIES_WHILE_STABLE = 12;
const STILL_STABLE = /cannot delete the stable version/;

const templateDialect: Dialect = {
  // Unconfirmed: that some releases say it as an invalid request. Harness's source gives the usual not-found.
  isNotFound: (reply) =>
    dialect.isNotFound?.(reply) ||
    (reply.status === 400 &&
      /^(Invalid request: )?Template with the given Identifier: .* does not exist or has been deleted/.test(
        String(Object(reply.body).message),
      )),
  explain(reply) {
    const failure = dialect.explain?.(reply);
    const message = failure?.message ?? "";
    if (STILL_STABLE.test(message)) return { ...failure, advice: "Set isStable on the version that should take over." };
    const isDuplicate = /template with identifier .* and version label .* already exists/.test(message);
    return isDuplicate ? { ...failure, kind: "duplicate" } : failure;
  },
};

interface Reply {
  template?: Stored & { connector_ref?: string; git_details?: GitFile };
}

export interface TemplateAddress extends Address {
  /** Without it, only `find` works, and reads the stable version. */
  version?: string;
}

/** One version of a template. Harness takes all it knows of it from the YAML. */
export class Template implements Storable {
  private readonly http: HttpClient;
  private readonly base: Path;
  private readonly path: Path;

  /** `comments` go with each write into Harness's audit trail. */
  constructor(
    client: HarnessClient,
    private readonly address: TemplateAddress,
    private readonly comments?: string,
  ) {
    const { identifier, version } = address;
    this.http = client.connect({ ...templateDialect, headers: { "Harness-Account": client.accountId } });
    this.base = path`${scopePath(address)}/templates`;
    this.path = version ? path`${this.base}/${identifier}/versions/${version}` : path`${this.base}/${identifier}`;
  }

  async find({ branch }: ReadOptions): Promise<Stored | undefined> {
    const reply = await this.http.find<Reply>(this.path, { query: { branch_name: branch } });
    if (!reply) return undefined;
    if (typeof reply.template?.yaml !== "string")
      throw new Error("Harness's reply holds no template. Check the endpoint.");
    const { git_details: git, connector_ref, store_type } = reply.template;
    return {
      ...reply.template,
      file: isInGit(store_type, git?.file_path) ? { ...git, connector_ref: connector_ref || undefined } : undefined,
    };
  }

  /** The labels of all the template's versions. */
  async versions(): Promise<string[]> {
    const { identifier } = this.address;
    const query = { type: "ALL", identifiers: identifier };
    const listed = await v1List<{ identifier: string; version_label: string }>(this.http, this.base, query);
    return listed.filter((one) => one.identifier === identifier).map((one) => one.version_label);
  }

  async create({ yaml, is_stable }: Content, file?: NewFile): Promise<string> {
    const body = { template_yaml: yaml, is_stable, comments: this.comments, git_details: v1Placement(file) };
    await this.http.post(this.base, body, { expect: "json" });
    return this.address.identifier;
  }

  async import({ name, description }: Content, git_import_details: FileToImport): Promise<string> {
    const { identifier, version } = this.address;
    const request = { template_name: name, template_version: version, template_description: description };
    const body = { git_import_details, template_import_request: request };
    await this.http.post(path`${this.base}/${identifier}/import`, body, { expect: "json" });
    return identifier;
  }

  async update({ yaml }: Content, commit?: Commit, at?: GitLocation): Promise<void> {
    const git_details = commit && v1Placement({ ...at, ...commit });
    const body = { template_yaml: yaml, comments: this.comments, git_details };
    await this.http.put(this.path, body, { expect: "json" });
  }

  /** No file changes: which version is stable is known to Harness alone. */
  async makeStable(): Promise<void> {
    await this.http.put(path`${this.path}/stable`, { comments: this.comments }, { expect: "json" });
  }

  async repoint(git_details: GitLocation): Promise<void> {
    const { identifier, version } = this.address;
    await this.http.put(path`${this.base}/git-metadata/${identifier}`, { git_details, version });
  }

  async moveToGit(file: NewFile): Promise<void> {
    const { identifier, version } = this.address;
    // A move has no key for Harness Code, and so goes by the missing connector.
    const git_details = {
      ...file,
      is_harness_code_repo: undefined,
      is_new_branch: file.base_branch ? true : undefined,
    };
    const body = { git_details, version_label: version, move_config_operation_type: "INLINE_TO_REMOTE" };
    await this.http.post(path`${this.base}/move-config/${identifier}`, body, { expect: "json" });
  }

  delete(force = false): Promise<unknown> {
    const { identifier, version } = this.address;
    if (!version) throw new Error(`the template ${identifier} has no version to delete.`);
    const query = { comments: this.comments, forceDelete: force || undefined };
    const isStable = (error: ApiError): boolean => STILL_STABLE.test(error.message);
    const deletion = retryWhile(TRIES_WHILE_STABLE, `the other versions of ${identifier} to go`, isStable, () =>
      onceUnreferenced(identifier, () => this.http.delete(this.path, { query })),
    );
    return unlessGone(deletion, () => this.find({}));
  }
}
