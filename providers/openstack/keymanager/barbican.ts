import { path, type Path, type Query } from "../../../clients/http";
import { under, type Document, type Region, type Service } from "../../../clients/openstack";
import { STABLE, string } from "../../core";
import { inUtc } from "../shared/instants";
import { untilReady, type Status } from "../shared/status";

export type Kind = "secret" | "container" | "order";

export const processing: Status = { ready: ["ACTIVE"], reason: (object) => object.error_reason };

export const CONTENT_TYPES = [
  "text/plain",
  "text/plain;charset=utf-8",
  "text/plain; charset=utf-8",
  "application/octet-stream",
  "application/pkcs8",
];

export const provenance = {
  /** The user who made it. */
  creatorId: string({ ...STABLE, wire: "creator_id" }),
  /** `ACTIVE` once it can be used. */
  status: string({ changesWith: "any" }),
};

export const history = {
  /** When it was made. */
  createdAt: string({ ...STABLE, wire: "created", decode: inUtc }),
  /** When it last changed. */
  updatedAt: string({ changesWith: "any", wire: "updated", decode: inUtc }),
};

/**
 * Barbican shows an object's URL and not its id.
 * https://github.com/openstack/barbican/blob/2d1ea86067/barbican/common/hrefs.py#L68
 */
export const idIn = (reference: unknown): string => String(reference).replace(/\/+$/, "").split("/").at(-1) as string;

/** The secrets, containers or orders of one region. */
export class Store {
  readonly service: Service;

  constructor(
    client: Region,
    private readonly kind: Kind,
  ) {
    this.service = client.service("keyManager");
  }

  pathOf(id: string): Path {
    return path`/${this.kind}s/${id}`;
  }

  async find(id: string): Promise<Document | undefined> {
    const found = await this.service.find<Document>(this.pathOf(id));
    if (found) under(found, `${this.kind}_ref`);
    return found;
  }

  /** Each with its `id`. */
  async list(query: Query = {}): Promise<Document[]> {
    const listed = await this.service.list(path`/${this.kind}s`, `${this.kind}s`, { limit: 100, ...query });
    return listed.map((object) => ({ ...object, id: idIn(object[`${this.kind}_ref`]) }));
  }

  async create(body: Document): Promise<string> {
    const reference = (await this.service.post<Document>(path`/${this.kind}s`, body, { expect: "json" }))[
      `${this.kind}_ref`
    ];
    if (typeof reference !== "string")
      throw new Error(`the reply holds no ${this.kind}_ref. Check the service's endpoint.`);
    return idIn(reference);
  }

  untilActive(id: string, first: Document): Promise<Document> {
    return untilReady(`the ${this.kind} ${id}`, processing, () => this.find(id), first);
  }

  delete(id: string): Promise<unknown> {
    return this.service.delete(this.pathOf(id));
  }
}

/**
 * Barbican decodes a secret's name in a query twice.
 * https://github.com/openstack/barbican/blob/2d1ea86067/barbican/api/controllers/secrets.py#L395
 */
export const nameFilter = (name: string | undefined): string | undefined => name && encodeURIComponent(name);
