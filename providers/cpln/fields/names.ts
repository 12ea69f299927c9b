import { string, type StringField, type StringOptions } from "../../core";

// The server takes 2 to 64 characters, where the makers' Terraform provider takes 3 to 63.
// https://github.com/controlplane-com/libs-go/blob/f8f9184/pkg/schema/base/validate.go (Name)
export const NAME_RULES = {
  pattern: [
    /^[a-z][-a-z0-9]*[a-z0-9]$/,
    "be two or more lower-case letters, digits and hyphens, start with a letter and not end with a hyphen",
  ],
  maxLength: 64,
} satisfies StringOptions;

/** An object's own name. `rules` narrow the usual ones. */
export function objectName(rules: Pick<StringOptions, "maxLength" | "validate"> = {}): StringField<"filled"> {
  const { maxLength = NAME_RULES.maxLength } = rules;
  return string({ ...NAME_RULES, ...rules, replaceOnChange: true, autoName: { maxLength, fit } });
}

function fit(logicalName: string): string {
  const words = logicalName.toLowerCase().match(/[a-z0-9]+/g) ?? [];
  return (/^[a-z]/.test(words[0] ?? "") ? words : ["x", ...words]).join("-");
}
