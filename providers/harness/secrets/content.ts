// The local file of a SecretFile.
import { createHash } from "node:crypto";
import { readFileSync, statSync } from "node:fs";
import { basename } from "node:path";
import { MAX_SECRET_FILE_BYTES } from "../../../clients/harness/secretFiles";
import { UNKNOWN, conceal } from "../../core";

/** The hash of a file that cannot be read. This run may yet write it, or it may be kept on another machine. */
export const UNREADABLE = "";

function bytesAt(filePath: string): Buffer {
  if (statSync(filePath).size > MAX_SECRET_FILE_BYTES) throw new Error("it is larger than Harness's 10 MiB");
  return readFileSync(filePath);
}

export function hashAt(filePath = ""): string {
  if (filePath === UNKNOWN) return UNKNOWN;
  try {
    // A pipe can be read only once, and that is for the upload.
    return statSync(filePath).isFile() ? createHash("sha256").update(bytesAt(filePath)).digest("hex") : UNREADABLE;
  } catch {
    return UNREADABLE;
  }
}

export function fileAt(filePath: string): File {
  try {
    const bytes = bytesAt(filePath);
    conceal([bytes.toString()]);
    return new File([new Uint8Array(bytes)], basename(filePath));
  } catch (error) {
    throw new Error(`filePath cannot be uploaded: ${(error as Error).message}`, { cause: error });
  }
}
