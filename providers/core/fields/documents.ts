// What YAML and JSON fields share.
import { MAX_NESTING } from "../../../clients/http/limits";
import type { StringOptions } from "./field";
import { plainText } from "./savedText";

const MAX_DOCUMENT_CHARACTERS = 2 * 2 ** 20;
export const TOO_DEEP = `nests deeper than the limit of ${MAX_NESTING} levels`;

/** Its message says what is wrong and where, and quotes nothing: the document may be a secret. */
export class DocumentError extends Error {}

export function comparedBy(meaning: (text: string) => unknown, options: StringOptions = {}): StringOptions {
  const parses = (text: string): string | undefined => {
    try {
      meaning(text);
      return undefined;
    } catch (error) {
      if (error instanceof DocumentError) return error.message;
      throw error;
    }
  };
  return { normalize: orText(meaning), ...options, validate: [parses, options.validate ?? []].flat() };
}

/** A server may hold text that does not parse. It then equals only itself. */
export function orText(meaning: (text: string) => unknown): (text: string) => unknown {
  return (text) => {
    try {
      return { document: meaning(text) };
    } catch (error) {
      if (error instanceof DocumentError) return { text };
      throw error;
    }
  };
}

export function clean(text: string): string {
  if (text.length > MAX_DOCUMENT_CHARACTERS) {
    throw new DocumentError(`is longer than the limit of ${MAX_DOCUMENT_CHARACTERS} characters`);
  }
  return plainText(text);
}

export function position(source: string, offset: number): string {
  const lines = source.slice(0, offset).split("\n");
  return `line ${lines.length}, column ${(lines.at(-1)?.length ?? 0) + 1}`;
}
