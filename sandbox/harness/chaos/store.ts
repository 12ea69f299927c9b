// The module's objects in one scope. Each is a document under an id, in a row that goes when its scope does.
import { z } from "zod";
import type { JsonObject } from "../../core/json";
import type { Account } from "../core/account";
import { HarnessError } from "../core/errors";
import type { Entity, Kind, Link, Row } from "../core/kind";
import { mentions, pageOf } from "../core/listing";
import { classicAccount, parse, type Call } from "../core/request";
import { scopeOf, type Scope } from "../core/scope";

export interface Stored extends Entity {
  document: JsonObject;
}

export type ChaosRow = Row<Stored>;

/** A failure that the chaos manager reports with a 500, as it does most. */
export class ChaosError extends Error {}

export const NO_DOCUMENTS = "mongo: no documents in result";
export const USER = "sandbox-user";

export class Objects {
  private readonly kind: Kind<Stored>;

  constructor(
    readonly account: Account,
    readonly scope: Scope,
    name: string,
    /** The environment or hub that they are in. */
    private readonly within?: string,
    private readonly missing = NO_DOCUMENTS,
  ) {
    this.kind = { name: `Chaos${name}`, missing: "ENTITY_NOT_FOUND" };
  }

  find(identifier: string): ChaosRow | undefined {
    return this.account.find(this.kind, { ...this.scope, identifier, within: this.within });
  }

  get(identifier: string): ChaosRow {
    const row = this.find(identifier);
    if (!row) throw new ChaosError(this.missing);
    return row;
  }

  list(): ChaosRow[] {
    return this.account.list(this.kind, this.scope).filter(({ within }) => !this.within || within === this.within);
  }

  create(identifier: string, document: JsonObject, owners: Link[] = []): ChaosRow {
    if (this.find(identifier)) throw new ChaosError(`E11000 duplicate key error: ${identifier}`);
    const address = { ...this.scope, identifier, within: this.within };
    return this.account.createAt(this.kind, address, entityOf(identifier, document), [], owners);
  }

  update(row: ChaosRow, document: JsonObject): ChaosRow {
    return this.account.update(this.kind, row, entityOf(row.identifier, document));
  }

  delete(row: ChaosRow): void {
    this.account.delete(this.kind, row);
  }
}

function entityOf(identifier: string, document: JsonObject): Stored {
  return { identifier, name: String(document.name ?? ""), tags: {}, document };
}

/** The account and scope of a request. */
export interface Place {
  account: Account;
  scope: Scope;
}

export function placeOf(c: Call): Place {
  if (c.req.query("orgIdentifier"))
    throw new HarnessError("INVALID_REQUEST", "the parameter is organizationIdentifier");
  const scope = scopeOf(c.req.query("organizationIdentifier"), c.req.query("projectIdentifier"));
  return { account: classicAccount(c), scope };
}

export const identifiersOf = ({ account, scope }: Place): JsonObject => ({
  accountIdentifier: account.id,
  orgIdentifier: scope.org ?? "",
  projectIdentifier: scope.project ?? "",
});

/** What the REST routes show of every stored object. */
export const recordOf = ({ account }: Place, row: ChaosRow): JsonObject => ({
  accountID: account.id,
  orgID: row.org,
  projectID: row.project,
  isRemoved: false,
  createdAt: row.created,
  updatedAt: row.updated,
  createdBy: USER,
  updatedBy: USER,
});

const paging = z.object({
  page: z.coerce.number().int().min(0).default(0),
  limit: z.coerce.number().int().min(1).default(15),
  search: z.string().optional(),
});

/** One page of a list, under `key`. An empty one is left out. */
export function pageReply(c: Call, key: string, items: JsonObject[]): Response {
  const { page, limit, search } = parse(paging, c.req.query());
  const matches = items.filter(({ name }) => mentions(String(name), search));
  const shown = pageOf(matches, page, limit);
  const pagination = { index: page, limit, totalItems: matches.length, totalPages: Math.ceil(matches.length / limit) };
  return c.json({ [key]: shown.length > 0 ? shown : undefined, pagination });
}
