import { createHash } from "node:crypto";

/** The id that the bridged package gives a function's list: a hash of what it holds, with base64's padding. */
export const digestId = (kind: string, contents: string): string =>
  `${kind}#${createHash("sha1").update(contents).digest("base64url")}=`;
