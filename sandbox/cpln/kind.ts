import type { z } from "zod";
import type { JsonObject } from "../core/json";
import type { Collection } from "./collection";

export type Tags = Record<string, string | number>;

export interface Link {
  rel: string;
  href: string;
}

/** What a client may write to an object of any kind. */
type Envelope = { name: string; description: string; tags: Tags };

/** An object as it is stored. Its links are added when it is served. */
export type Row<Fields = JsonObject> = Fields &
  Envelope & { kind: string; id: string; version: number; created: string; lastModified: string };

type Action<Fields> = { run(body: JsonObject, row: Row<Fields>, collection: Collection): JsonObject }["run"];

/** What sets one kind apart. The routes, the envelope, patching, querying and paging are the same for all. */
export interface Kind<Fields extends JsonObject = JsonObject> {
  name: string;
  /** Lives under a GVC, and is deleted with it. */
  inGvc?: boolean;
  /** The fields beside the envelope. Parsing refuses, fills in defaults, sorts and expands links. */
  schema: z.ZodType<Fields>;
  /** Replaces the usual rule for names. */
  nameSchema?: z.ZodType<string>;
  /** Fields beside the envelope's that the server owns: it ignores what a client sends for them. */
  readOnly?: readonly string[];
  /** Dotted paths that an update may not change. */
  immutable?: readonly string[];
  /** Properties that a query may name beside the common ones. */
  queryProperties?: readonly string[];
  /** Collections below an object, which it links to. */
  children?: readonly string[];
  /** Why objects of this kind cannot be created, or deleted, through the API. */
  refuses?: { create?: string; delete?: string };
  /** What a new org starts with. The same on every call, since a read that seeds is not saved. */
  seed?(org: string): Row<Fields>[];
  /** The rules that span envelope and fields. May throw, or adjust the row. */
  admit?(row: Row<Fields>, previous: Row<Fields> | undefined, collection: Collection): void;
  /** Turns a row into what a client sees. */
  present?(row: Row<Fields>, collection: Collection): JsonObject;
  /** The fields that only the reply to a create holds. */
  shownOnce?(row: Row<Fields>, collection: Collection): JsonObject;
  afterWrite?(row: Row<Fields>, collection: Collection): void;
  afterRead?(row: Row<Fields>, collection: Collection): void;
  /** May throw, to keep an object that is built in or in use. */
  beforeDelete?(row: Row<Fields>, collection: Collection): void;
  afterDelete?(row: Row<Fields>, collection: Collection): void;
  /** `POST {object}/{action}`. Each may change the row in place, and gives the reply. */
  actions?: Record<string, Action<Fields>>;
  /** `GET {object}/{path}`. */
  subpath?(path: string, row: Row<Fields>, collection: Collection): JsonObject | undefined;
}
