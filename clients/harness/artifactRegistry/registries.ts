import { allPages, path, type Dialect, type HttpClient, type Path } from "../../http";
import type { HarnessClient } from "../client";
import type { Entity, Scope } from "../collection";
import { expectIdentified } from "../identified";
import { expectList } from "../listing";

const V1 = path`/har/api/v1`;
const PAGE_SIZE = 100;

// Its errors repeat the status, as text, in `code`.
// https://github.com/harness/harness/tree/ad5c8768ce22352903cddde95bd28f0358461a8c/registry/app/api/controller/metadata
const registryDialect: Dialect = {
  isNotFound: ({ status, body }) => status === 404 && (Object(body) as Entity).code === "404",
  explain({ status, body }) {
    const isTaken = status === 400 && /is already defined under/.test(String((Object(body) as Entity).message));
    return isTaken ? { kind: "duplicate" } : undefined;
  },
};

export interface Registry extends Entity {
  identifier: string;
  uuid?: string;
  config?: Entity;
}

interface Paged {
  data?: { pageCount?: number; itemCount?: number; registries?: Registry[]; artifacts?: { name: string }[] };
}

/** `account`, `account/org` or `account/org/project` */
export const spaceOf = (client: HarnessClient, { orgId, projectId }: Scope): string =>
  [client.accountId, orgId, projectId].filter(Boolean).join("/");

/** A reference takes as many segments as it has parts, and `+` ends it. */
const refPath = (base: Path, ref: string): Path =>
  path`${ref.split("/").reduce((start, part) => path`${start}/${part}`, base)}/+`;

/** The artifact registries of one space. */
export class Registries {
  private readonly http: HttpClient;

  constructor(
    private readonly client: HarnessClient,
    private readonly space: string,
  ) {
    this.http = client.connect(registryDialect);
  }

  async find(identifier: string): Promise<Registry | undefined> {
    const reply = await this.http.find<{ data?: Registry }>(this.pathOf(identifier));
    const found = expectIdentified(reply && ({ ...reply.data } as Registry));
    // A read still shows one that was deleted and can be restored.
    return found?.deletedAt ? undefined : found;
  }

  list(): Promise<Registry[]> {
    return allPages(async (page: number = 0) => {
      const route = path`${refPath(path`${V1}/spaces`, this.space)}/registries`;
      const { data } = await this.http.get<Paged>(route, { query: { page, size: PAGE_SIZE } });
      const items = expectList(data && (data.registries ?? []), "registries");
      return { items, next: page + 1 < (data?.pageCount ?? 0) ? page + 1 : undefined };
    });
  }

  /** The names of its first artifacts, and how many it has in all. */
  async artifactsOf(identifier: string): Promise<{ names: string[]; count: number }> {
    const route = path`${this.pathOf(identifier)}/artifacts`;
    const { data } = await this.http.get<Paged>(route, { query: { page: 0, size: PAGE_SIZE } });
    const names = expectList(data && (data.artifacts ?? []), "artifacts").map(({ name }) => name);
    return { names, count: data?.itemCount ?? names.length };
  }

  create(registry: Entity, space_ref: string): Promise<unknown> {
    return this.http.post(path`${V1}/registry`, registry, { query: { space_ref } });
  }

  /** Replaces the whole registry, but for its metadata. */
  update(identifier: string, registry: Entity): Promise<unknown> {
    return this.http.put(this.pathOf(identifier), registry);
  }

  delete(identifier: string): Promise<unknown> {
    return this.http.delete(this.pathOf(identifier));
  }

  /** What people attached to it, without the entries that Harness makes. */
  async metadataOf({ uuid }: Registry): Promise<Record<string, string>> {
    if (!uuid) return {};
    const { data } = await this.http.get<{ data?: { key: string; value: string; type: string }[] | null }>(
      metadataPath(uuid),
      { query: { account_identifier: this.client.accountId } },
    );
    const entries = expectList(data === null ? [] : data, "metadata");
    return Object.fromEntries(entries.flatMap(({ key, value, type }) => (type === "MANUAL" ? [[key, value]] : [])));
  }

  setMetadata({ uuid }: Registry, entries: Record<string, string>): Promise<unknown> {
    if (!uuid) throw new Error("metadata cannot be saved: this version of Harness gives a registry no uuid.");
    const metadata = Object.entries(entries).map(([key, value]) => ({ key, value }));
    return this.http.put(metadataPath(uuid), { metadata }, { query: { account_identifier: this.client.accountId } });
  }

  private pathOf(identifier: string): Path {
    return refPath(path`${V1}/registry`, `${this.space}/${identifier}`);
  }
}

const metadataPath = (uuid: string): Path => path`/har/api/v3/registries/${uuid}/metadata`;
