import { Hono } from "hono";
import { z } from "zod";
import type { Account } from "../core/account";
import { expectSame, HarnessError, type ErrorCode } from "../core/errors";
import { description, identifier, required, tags } from "../core/fields";
import type { Entity, Row } from "../core/kind";
import { classicPage, isAmong, matchesSearch } from "../core/listing";
import { success, timestamps } from "../core/replies";
import { classicAccount, queryAddress, queryScope, readBody, type Env } from "../core/request";
import type { Address } from "../core/scope";
import { agreedScope, dropAssignmentsTo, scopeInBody, withoutScope } from "./common";
import { dropCredentials } from "./credentials";
import { scopeFields, serviceAccounts } from "./kinds";

const body = z.strictObject({
  ...scopeInBody,
  identifier,
  name: required,
  email: z.email(),
  description,
  tags,
});

/** No code says "not found", so clients go by the wording, which is Harness's. */
export function serviceAccountAt(account: Account, address: Address, code: ErrorCode): Row<Entity & { email: string }> {
  const row = account.find(serviceAccounts, address);
  if (row) return row;
  const wording = code === "INVALID_ARGUMENT" ? `[${address.identifier}]` : `with identifier: ${address.identifier}`;
  throw new HarnessError(code, `Service account ${wording} doesn't exist`);
}

const view = (row: Row, account: Account): object => ({ ...row.entity, ...scopeFields(account.id, row) });

const aggregate = (row: Row, account: Account): object => ({ serviceAccount: view(row, account), ...timestamps(row) });

export const serviceAccountRoutes = new Hono<Env>()
  .post("/", async (c) => {
    const [account, given] = [classicAccount(c), await readBody(c, body)];
    return success(c, view(account.create(serviceAccounts, agreedScope(c, given), withoutScope(given)), account));
  })
  .get("/aggregate", (c) => {
    const account = classicAccount(c);
    const rows = account
      .list(serviceAccounts, queryScope(c))
      .filter((row) => isAmong(row.identifier, c.req.queries("identifiers")))
      .filter((row) => matchesSearch(row, c.req.query("searchTerm")));
    return classicPage(c, rows, (row) => aggregate(row, account));
  })
  .get("/aggregate/:identifier", (c) => {
    const [account, address] = [classicAccount(c), queryAddress(c)];
    return success(c, aggregate(serviceAccountAt(account, address, "INVALID_ARGUMENT"), account));
  })
  .put("/:identifier", async (c) => {
    const [account, given] = [classicAccount(c), await readBody(c, body)];
    const address = { ...agreedScope(c, given), identifier: c.req.param("identifier") };
    const old = serviceAccountAt(account, address, "INVALID_REQUEST");
    expectSame("identifier", old.identifier, given.identifier);
    expectSame("email", old.entity.email, given.email);
    return success(c, view(account.update(serviceAccounts, old, withoutScope(given)), account));
  })
  .delete("/:identifier", (c) => {
    const [account, address] = [classicAccount(c), queryAddress(c)];
    const row = serviceAccountAt(account, address, "INVALID_REQUEST");
    account.delete(serviceAccounts, row);
    dropCredentials(account, row, ["SERVICE_ACCOUNT", row.identifier]);
    dropAssignmentsTo(account, "SERVICE_ACCOUNT", row);
    return success(c, true);
  });
