// Control Plane shows what was written to it, with its own defaults filled in. A generated program has the first only.
import { canonical, getOwn, isEmpty, isRecord, mapValues, type Field, type Fields, type Values } from "../core";

/** What the server fills in, by the path of an input without list indexes. `{}` is a block that means nothing when empty. */
export type ServerDefaults = Readonly<Record<string, unknown>>;

/** The same defaults in each of several blocks. */
export const under = (blocks: readonly string[], defaults: ServerDefaults): ServerDefaults =>
  Object.fromEntries(
    blocks.flatMap((block) => Object.entries(defaults).map(([path, value]) => [`${block}.${path}`, value])),
  );

/**
 * `derived` without the server's defaults, and with every other 0 and false of `state`: someone wrote those, and a
 * `minScale` of 0 is not an unset one.
 */
export function asWritten(fields: Fields, derived: Values, state: Values, defaults: ServerDefaults = {}): Values {
  const ofBlock = (inner: Fields, given: unknown, shown: unknown, at: string): Values =>
    mapValues(inner, (field, name) => {
      const path = at + name;
      const value = ofValue(field, getOwn(given, name), getOwn(shown, name), path);
      return Object.hasOwn(defaults, path) && canonical(value) === canonical(defaults[path]) ? undefined : value;
    });

  const ofValue = (field: Field, given: unknown, shown: unknown, path: string): unknown => {
    if (field.kind === "object" && isRecord(shown)) {
      const block = ofBlock(field.fields, given, shown, `${path}.`);
      return given === undefined && isEmpty(block) ? undefined : block;
    }
    if (field.kind === "list" && Array.isArray(given)) {
      return given.map((item, index) => ofValue(field.item, item, getOwn(shown, index), path));
    }
    const isChosen = (shown === 0 || shown === false) && field.default === undefined;
    return given ?? (isChosen ? shown : undefined);
  };

  // Without a description, the server shows the name.
  // https://github.com/controlplane-com/libs-go/blob/f8f9184/pkg/schema/base/validate.go (DescriptionDefaultsToName)
  const { description, ...rest } = ofBlock(fields, derived, state, "");
  return description === undefined || description === state.name ? rest : { ...rest, description };
}
