import { Hono } from "hono";
import { z } from "zod";
import { description, identifier, name, stringSet, text, unread } from "../core/fields";
import type { Entity, Kind, Row } from "../core/kind";
import { success } from "../core/replies";
import { classicAccount, readBody, type Call, type Env } from "../core/request";

const spec = z.strictObject({
  type: z.literal("BITBUCKET_SERVER"),
  domain: text,
  delegateSelectors: stringSet,
  secretManagerRef: text,
  clientId: text,
  clientSecretRef: text,
  // The Terraform provider's update has its own attributes' names. Unconfirmed: that Harness takes such an update.
  ...{ delegate_selectors: unread, secret_manager_ref: unread, client_id: unread, client_secret_ref: unread },
});

const update = z.strictObject({ name, description, spec });

interface Provider extends Entity, z.infer<typeof update> {}

/** Unconfirmed: the answer for one that is missing. */
const providers: Kind<Provider> = { name: "Provider", missing: "ENTITY_NOT_FOUND" };

const addressed = (c: Call): Row<Provider> =>
  classicAccount(c).get(providers, { identifier: c.req.param("identifier") ?? "" });

function show(c: Call, { entity, updated }: Row<Provider>): object {
  const { identifier, name, description, spec: providerResponseInfo } = entity;
  const facts = { accountIdentifier: classicAccount(c).id, lastModifiedAt: updated, type: entity.spec.type };
  return { identifier, name, description, providerResponseInfo, ...facts };
}

/** OAuth apps on self-managed Git hosts, under `/ng/api/provider`. Secrets and their managers are not looked up. */
export const providerRoutes = new Hono<Env>()
  .post("/", async (c) => {
    const body = await readBody(c, update.extend({ identifier }));
    return success(c, { identifier: classicAccount(c).create(providers, {}, { ...body, tags: {} }).identifier });
  })
  .get("/", (c) =>
    success(
      c,
      classicAccount(c)
        .list(providers, {})
        .map((row) => show(c, row)),
    ),
  )
  .get("/:identifier", (c) => success(c, show(c, addressed(c))))
  .put("/:identifier", async (c) => {
    const [body, row] = [await readBody(c, update), addressed(c)];
    return success(c, { identifier: classicAccount(c).update(providers, row, { ...row.entity, ...body }).identifier });
  })
  .delete("/:identifier", (c) => {
    const row = addressed(c);
    classicAccount(c).delete(providers, row);
    return success(c, { identifier: row.identifier, successfullyDeleted: true });
  });
