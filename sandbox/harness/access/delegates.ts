import { randomBytes } from "node:crypto";
import { Hono } from "hono";
import { z } from "zod";
import type { Account } from "../core/account";
import { invalid } from "../core/errors";
import { required } from "../core/fields";
import type { Entity, Kind, Row } from "../core/kind";
import { resourceReply } from "../core/replies";
import { classicAccount, parse, queryScope, readBody, type Call, type Env } from "../core/request";
import { sameScope } from "../core/scope";
import { CURRENT_USER } from "./kinds";

const status = z.enum(["ACTIVE", "REVOKED"]);

interface DelegateToken extends Entity {
  status: z.output<typeof status>;
  value: string;
  revokeAfter?: number;
}

const delegateTokens: Kind<DelegateToken> = { name: "DelegateToken", missing: "INVALID_REQUEST" };

const naming = z.object({ tokenName: required, revokeAfter: z.coerce.number().int().optional() });

const delegateFilter = z.strictObject({
  filterType: z.literal("Delegate"),
  status: z.enum(["CONNECTED", "DISCONNECTED", "ENABLED", "DISABLED", "WAITING_FOR_APPROVAL", "DELETED"]).optional(),
  delegateName: z.string().optional(),
  delegateGroupIdentifier: z.string().optional(),
  delegateTags: z.array(z.string()).optional(),
  delegateInstanceFilter: z.enum(["AVAILABLE", "EXPIRED"]).optional(),
  autoUpgrade: z.string().optional(),
  versionStatus: z.enum(["ACTIVE", "EXPIRED", "EXPIRING", "UNSUPPORTED"]).optional(),
});

/** Names are unique in the account, and Harness goes by the name alone, whatever scope a request gives. */
const named = (account: Account, name: string): Row<DelegateToken> | undefined =>
  account.list(delegateTokens, {}, { below: true }).find(({ identifier }) => identifier === name);

function existing(c: Call): Row<DelegateToken> {
  const row = named(classicAccount(c), parse(naming, c.req.query()).tokenName);
  if (!row) throw invalid("Specified token does not exist.");
  return row;
}

function view({ entity, org, project, created }: Row<DelegateToken>, account: Account): object {
  const { identifier, tags, ...fields } = entity;
  const createdByNgUser = { type: "USER", name: CURRENT_USER.identifier, jwtclaims: { email: CURRENT_USER.email } };
  const ownerIdentifier = [org, project].filter(Boolean).join("/") || null;
  return { accountId: account.id, revokeAfter: 0, ...fields, createdByNgUser, createdAt: created, ownerIdentifier };
}

export const delegateRoutes = new Hono<Env>()
  .get("/delegate-token-ng", (c) => {
    const account = classicAccount(c);
    const wanted = parse(z.object({ name: z.string().optional(), status: status.optional() }), c.req.query());
    // Unconfirmed: that a read by name passes over the scope, as a revocation does.
    const rows = account
      .list(delegateTokens, {}, { below: true })
      .filter((row) => (wanted.name ? row.identifier === wanted.name : sameScope(row, queryScope(c))))
      .filter(({ entity }) => entity.status === (wanted.status ?? entity.status));
    return resourceReply(
      c,
      rows.map((row) => view(row, account)),
    );
  })
  .post("/delegate-token-ng", (c) => {
    const [account, { tokenName, revokeAfter }] = [classicAccount(c), parse(naming, c.req.query())];
    const name = tokenName.trim();
    if (named(account, name)) throw invalid(`Token with given name ${name} already exists for given account.`);
    if ((revokeAfter ?? Infinity) < Date.now())
      throw invalid("Token revocation time can not be less than current time.");
    const value = Buffer.from(randomBytes(16).toString("hex")).toString("base64");
    const token: DelegateToken = { identifier: name, name, tags: {}, status: "ACTIVE", value };
    const row = account.create(delegateTokens, queryScope(c), revokeAfter ? { ...token, revokeAfter } : token);
    return resourceReply(c, view(row, account));
  })
  .put("/delegate-token-ng", (c) => {
    const [account, row] = [classicAccount(c), existing(c)];
    if (row.entity.status === "REVOKED") throw invalid("Specified token is already revoked.");
    const revoked = account.update<DelegateToken>(delegateTokens, row, { ...row.entity, status: "REVOKED" });
    return resourceReply(c, { ...view(revoked, account), value: null });
  })
  .delete("/delegate-token-ng", (c) => {
    const row = existing(c);
    // Unconfirmed.
    if (row.entity.status !== "REVOKED") throw invalid("Only a revoked token can be deleted.");
    classicAccount(c).delete(delegateTokens, row);
    return c.body(null, 204);
  })
  .get("/delegate-setup/latest-supported-version", (c) =>
    resourceReply(c, { latestSupportedVersion: "25.01.84800", latestSupportedMinimalVersion: "25.01.84800.minimal" }),
  )
  // No delegate can connect to the sandbox.
  .post("/delegate-setup/listDelegates", async (c) => (await readBody(c, delegateFilter)) && resourceReply(c, []));
