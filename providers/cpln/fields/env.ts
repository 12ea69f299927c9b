import { formatPath, map, string } from "../../core";
import { SECRET_URI } from "./references";
import { nameValuePairs } from "./shapes";

const RESERVED_NAMES = /^(CPLN_|K_(SERVICE|CONFIGURATION|REVISION)$)/;

function faultInName(name: string): string | false {
  if (RESERVED_NAMES.test(name)) return "is a variable that Control Plane sets itself";
  return (
    !/^[-._a-zA-Z][-._a-zA-Z0-9]{0,119}$/.test(name) &&
    "must be named with at most 120 letters, digits, dots, hyphens and underscores, and no digit first"
  );
}

/**
 * Environment variables. The server sorts them by name, and refuses a duplicate or a reserved name.
 * https://github.com/controlplane-com/libs-go/blob/f8f9184/pkg/schema/env/validate.go
 */
export const env = map(string({ maxLength: 4096, references: SECRET_URI }), {
  ...nameValuePairs,
  validate(variables) {
    const name = Object.keys(variables).find(faultInName);
    return name !== undefined && { path: formatPath([name]), reason: faultInName(name) as string };
  },
});
