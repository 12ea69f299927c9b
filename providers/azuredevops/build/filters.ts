import { object, set, string, type ValueOf } from "../../core";
import { notBlank } from "../fields";

const filter = object({
  /** What to match. `*` is a wildcard. */
  includes: set(string(notBlank)),
  /** What to leave out, though it matches. */
  excludes: set(string(notBlank)),
});

type Filter = ValueOf<typeof filter>;

/**
 * The API takes one list, of `+included` and `-excluded`.
 * https://github.com/microsoft/terraform-provider-azuredevops/blob/5152042c/azuredevops/internal/service/build/resource_build_definition.go#L1067
 */
function flatten(filters: Filter[]): string[] {
  const marked = (sign: string, part: keyof Filter): string[] =>
    filters.flatMap((one) => one[part] ?? []).map((pattern) => sign + pattern);
  return [...new Set([...marked("+", "includes"), ...marked("-", "excludes")])];
}

function gather(wire: string[]): Filter[] {
  const unmarked = (sign: string): string[] => wire.filter((one) => one.startsWith(sign)).map((one) => one.slice(1));
  return wire.length > 0 ? [{ includes: unmarked("+"), excludes: unmarked("-") }] : [];
}

const asOneList = {
  normalize: (filters: Filter[]) => flatten(filters).sort(),
  encode: (filters: unknown) => flatten(filters as Filter[]),
  decode: (wire: unknown) => gather(wire as string[]),
  cleared: [],
};

export const branchFilters = set(filter, { ...asOneList, required: true, minItems: 1 });
export const pathFilters = set(filter, asOneList);
