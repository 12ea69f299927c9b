// https://github.com/argoproj/argo-cd/blob/37ee0097cf851bc2dd7665fc081bbce61a7e836e/util/db/gpgkeys.go
import { createHash } from "node:crypto";
import { Hono } from "hono";
import { z } from "zod";
import { invalid } from "../core/errors";
import { required } from "../core/fields";
import { readBody, type Env } from "../core/request";
import { childKind, Children } from "./children";
import { bool, str } from "./proto";

const request = z.strictObject({
  upsert: bool,
  publickey: z.strictObject({ keyData: required, keyID: str, fingerprint: str, owner: str, trust: str, subType: str }),
});

type Key = z.output<typeof request>["publickey"] & { keyID: string };

export const gnupgKeys = childKind<Key>("GitOpsGnupgKey");

/** How many bytes give the length, by the first byte of a public key packet as GnuPG writes it. */
const LENGTH_BYTES: Record<number, number> = { 0x98: 1, 0x99: 2 };

/** It reads the first key alone, and neither its owner nor its algorithm. */
function keyIn(keyData: string): Key {
  const [, armor = ""] = /BEGIN PGP PUBLIC KEY BLOCK-----[^]*?\n\s*\n([^=-]+)/.exec(keyData) ?? [];
  const bytes = Buffer.from(armor, "base64");
  const width = LENGTH_BYTES[bytes[0] ?? 0];
  if (!width || bytes.length <= width) throw invalid("error validating PGP keys from input");
  const length = Buffer.alloc(2);
  bytes.copy(length, 2 - width, 1, 1 + width);
  const packet = bytes.subarray(1 + width, 1 + width + length.readUInt16BE());
  const fingerprint = createHash("sha1")
    .update(Buffer.concat([Buffer.of(0x99), length, packet]))
    .digest("hex")
    .toUpperCase();
  return { keyID: fingerprint.slice(24), fingerprint, trust: "unknown", keyData };
}

export const gnupgKeyRoutes = new Hono<Env>()
  .post("/", async (c) => {
    const [children, key] = [new Children(c, gnupgKeys), keyIn((await readBody(c, request)).publickey.keyData)];
    if (children.all().some(({ entity }) => entity.argoKey === key.keyID)) {
      return c.json({ created: { metadata: {} }, skipped: [key.keyID] });
    }
    children.create(key.keyID, key.keyID, key);
    return c.json({ created: { metadata: {}, items: [key] } });
  })
  .get("/:id", (c) => c.json(new Children(c, gnupgKeys).get().entity.value))
  .delete("/:id", (c) => {
    const children = new Children(c, gnupgKeys);
    return children.delete(children.get());
  });
