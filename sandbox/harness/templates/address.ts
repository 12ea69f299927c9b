import type { Row } from "../core/kind";
import { pathScope, v1Account, type Call } from "../core/request";
import type { Address } from "../core/scope";
import { Storage } from "../git/storage";
import { findVersion, templates, type Template } from "./kind";

export const storageOf = (c: Call): Storage<Template> => new Storage(v1Account(c), templates);

export function addressOf(c: Call, version = c.req.param("version")): Address {
  return { ...pathScope(c), identifier: c.req.param("template") ?? "", within: version };
}

export function rowOf(c: Call, version?: string): Row<Template> {
  const address = addressOf(c, version);
  return findVersion(v1Account(c), address) ?? v1Account(c).get(templates, address);
}
