// A secret file is saved from a form: the secret as JSON in `spec`, and its content in `file`.
import { Hono } from "hono";
import { z } from "zod";
import { sha256 } from "../../core/digests";
import { parseJson } from "../../core/json";
import { expectSame, expectUnchanged, invalid } from "../core/errors";
import { classicDenial } from "../core/governance";
import { success } from "../core/replies";
import { classicAccount, parse, type Call, type Env } from "../core/request";
import { fileBody } from "./bodies";
import { fixed, scopeOfSecret, uses, view } from "./family";
import { secrets, type Secret } from "./kind";

const MAX_BYTES = 10 * 1024 * 1024;

const json = z
  .string()
  .transform(parseJson)
  .refine((value) => value !== undefined, "is not JSON");

const form = z.strictObject({
  spec: json.pipe(z.strictObject({ secret: fileBody })),
  file: z.file().max(MAX_BYTES).optional(),
});

async function save(c: Call): Promise<Response> {
  const account = classicAccount(c);
  const { spec, file } = parse(form, await c.req.parseBody());
  const { orgIdentifier, projectIdentifier, ...secret } = spec.secret;
  const scope = scopeOfSecret(c, spec.secret);
  const address = { ...scope, identifier: secret.identifier };
  expectSame("secret.identifier", secret.identifier, c.req.param("identifier"));

  const old = c.req.method === "PUT" ? account.get(secrets, address, "INVALID_REQUEST") : undefined;
  if (old) expectUnchanged("secret", fixed(old.entity), fixed(secret));
  else account.expectVacant(secrets, address);
  // An update without a file, or with an empty one, keeps the content.
  const valueDigest =
    file && (file.size > 0 || !old) ? sha256(new Uint8Array(await file.arrayBuffer())) : old?.entity.valueDigest;
  if (!valueDigest) throw invalid("file is required");

  const links = uses(secret, scope, account);
  const denial = classicDenial(c, "secret", secret.tags);
  if (denial) return denial;
  const entity: Secret = { ...secret, valueDigest };
  return success(
    c,
    view(old ? account.update(secrets, old, entity, links) : account.create(secrets, scope, entity, links)),
  );
}

export const fileRoutes = new Hono<Env>().post("/", save).put("/:identifier", save);
