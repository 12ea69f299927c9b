// How a kind's fields become an endpoint, beyond what their wire names say.
import { asObject, isRecord, toWire, type Field, type Fields, type Values } from "../../core";
import { entryNamed, sameName } from "../names";
import type { Endpoint } from "./endpoints";
import { DATA, PARAMETERS, SCHEME } from "./options";

/** Values to lay over an endpoint. An entry that is `undefined` is removed. */
export interface Amendment {
  url?: string;
  scheme?: string;
  parameters?: Values;
  data?: Values;
}

export type Draft = Values & Pick<Endpoint, "url" | "data" | "authorization">;

/** Unconfirmed: the server keeps a key as it was spelt but ignores its case, so this does too. */
export function entry(values: Values | undefined, name: string): string | undefined {
  const found = entryNamed(values, name)?.[1];
  return typeof found === "string" ? found : undefined;
}

function overlay(base: Values | undefined, top: Values = {}): Values {
  const kept = Object.entries(base ?? {}).filter(([key]) => !Object.keys(top).some((name) => sameName(name, key)));
  return Object.fromEntries([...kept, ...Object.entries(top).filter(([, value]) => value !== undefined)]);
}

export function amend(draft: Draft, { url, scheme, parameters, data }: Amendment): Draft {
  const { authorization } = draft;
  return {
    ...draft,
    url: url ?? draft.url,
    data: data ? overlay(draft.data, data) : draft.data,
    authorization: {
      scheme: scheme ?? authorization?.scheme,
      parameters: overlay(authorization?.parameters, parameters),
    },
  };
}

/** The endpoint that these values describe, with a blank for each unset field of its scheme. */
export function draftOf(fields: Fields, values: Values, defaultScheme: string): Draft {
  const schema = asObject(fields);
  const scheme = (toWire(schema, values) as Draft).authorization?.scheme ?? defaultScheme;
  const withBlanks = (inner: Fields, given: Values): Values =>
    Object.fromEntries(
      Object.entries(inner).map(([name, field]) => {
        const value = given[name];
        if (field.kind === "object" && isRecord(value)) return [name, withBlanks(field.fields, value)];
        return [name, value ?? ((field.variant?.[SCHEME] ?? scheme) === scheme ? field.cleared : undefined)];
      }),
    );
  return amend(toWire(schema, withBlanks(fields, values)), { scheme });
}

/** The values of these outputs, at the wire paths that they were read from. */
export function putBack(outputs: Fields, values: Values): Amendment {
  const writable = Object.entries(outputs).map(([name, field]) => [name, { ...field, wire: field.readFrom }] as const);
  const { authorization, data }: Draft = toWire(asObject(Object.fromEntries(writable)), values);
  return { parameters: authorization?.parameters, data };
}

function wirePathsIn(field: Field): string[] {
  if (field.kind === "list") return wirePathsIn(field.item);
  if (field.kind === "object") return Object.values(field.fields).flatMap(wirePathsIn);
  return [field.wire, field.readFrom].filter((wirePath) => typeof wirePath === "string");
}

/** Another tool may have written the endpoint's keys in another case. This spells them as the fields do. */
export function respell(endpoint: Endpoint, fields: Fields): Endpoint {
  const wirePaths = wirePathsIn(asObject(fields));
  const respelt = (prefix: string, values: Values | undefined): Values =>
    Object.fromEntries(
      Object.entries(values ?? {}).map(([key, value]) => [
        wirePaths.find((wirePath) => sameName(wirePath, prefix + key))?.slice(prefix.length) ?? key,
        value,
      ]),
    );
  const { data, authorization } = endpoint;
  return {
    ...endpoint,
    ...(data && { data: respelt(DATA, data) }),
    ...(authorization && {
      authorization: { ...authorization, parameters: respelt(PARAMETERS, authorization.parameters) },
    }),
  };
}

/** The name that follows `kind` in the id of an Azure resource. */
export function azureName(id: unknown, kind: string): string | undefined {
  const parts = String(id).split("/");
  const index = parts.findIndex((part, position) => position % 2 === 1 && sameName(part, kind));
  return index < 0 ? undefined : parts[index + 1];
}
