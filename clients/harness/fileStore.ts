import { path, type Path, type Query } from "../http";
import type { HarnessClient } from "./client";
import { scopeQuery, type Address, type Entity, type Route } from "./collection";
import { unlessGone } from "./deletion";

const nodes: Route = { base: path`/ng/api/file-store`, wrapper: "file or folder", bare: ["read"] };

export const ROOT_FOLDER = { identifier: "Root", name: "/" };

const FORM_FIELDS = ["identifier", "name", "type", "parentIdentifier", "description", "fileUsage", "mimeType"];

interface Child {
  identifier: string;
  name: string;
  type: "FILE" | "FOLDER";
}

/** One file or folder of a scope's file store. */
export class FileStoreNode {
  private readonly address: Address;
  private readonly query: Query;

  constructor(
    private readonly client: HarnessClient,
    { orgId, projectId, identifier }: Address,
  ) {
    this.address = { orgId, projectId, identifier };
    this.query = scopeQuery(this.address);
  }

  find(): Promise<Entity | undefined> {
    return this.client.collection(nodes).find(this.address);
  }

  async download(): Promise<Buffer> {
    const headers = { accept: "*/*" };
    const from = path`${nodes.base}/files/${this.address.identifier}/download`;
    const reply = await this.client.classic.send<string>({
      method: "GET",
      path: from,
      query: this.query,
      headers,
      expect: "bytes",
    });
    // Harness sends every file as application/octet-stream, so this is some other server's page.
    // https://github.com/vigneswara-propelo/harness-core/blob/1dcec145c5/877-filestore/src/main/java/io/harness/filestore/resource/FileStoreResource.java#L265
    if (/json|html/.test(reply.headers["content-type"] ?? ""))
      throw new Error("Harness's reply holds no file. Check the endpoint.");
    return Buffer.from(reply.body, "base64");
  }

  /** What a folder holds. One that is gone holds nothing. */
  async children(name: string): Promise<Child[]> {
    const listing = this.client.classic.post<{ data?: { children?: Child[] } }>(
      path`${nodes.base}/folder`,
      { identifier: this.address.identifier, name, type: "FOLDER" },
      { query: this.query, readsOnly: true },
    );
    const reply = await unlessGone(listing, () => this.find());
    if (reply && !reply.data) throw new Error("Harness's reply holds no folder. Check the endpoint.");
    return reply?.data?.children ?? [];
  }

  create(node: Entity, content?: Buffer): Promise<void> {
    return this.save("POST", nodes.base, node, content);
  }

  /**
   * Without `content`, a file keeps what it has.
   * https://github.com/vigneswara-propelo/harness-core/blob/1dcec145c5/877-filestore/src/main/java/io/harness/filestore/service/impl/FileStoreServiceImpl.java#L168
   */
  update(node: Entity, content?: Buffer): Promise<void> {
    return this.save("PUT", path`${nodes.base}/${this.address.identifier}`, node, content);
  }

  /**
   * A folder goes with all that is in it.
   * https://github.com/vigneswara-propelo/harness-core/blob/1dcec145c5/877-filestore/src/main/java/io/harness/filestore/service/impl/FileStoreServiceImpl.java#L614
   */
  delete(): Promise<unknown> {
    return unlessGone(this.client.collection(nodes).delete(this.address), () => this.find());
  }

  private async save(method: "POST" | "PUT", path: Path, node: Entity, content?: Buffer): Promise<void> {
    const body = new FormData();
    for (const name of FORM_FIELDS) if (node[name]) body.set(name, String(node[name]));
    body.set("tags", JSON.stringify(node.tags ?? []));
    if (content !== undefined) body.set("content", new Blob([new Uint8Array(content)]), "content");
    await this.client.classic.send({ method, path, query: this.query, body, expect: "json" });
  }
}
