import { yamlLibrary } from "../../../core";
import { isRecord, string, type Given, type PresenceOf, type StringField, type Values } from "../../../core";
import { SECRET_NAME } from "../shared/references";

export function parseFile(text: string, path: string): Values {
  const document = yamlLibrary().parseDocument(text);
  const value: unknown = document.errors.length === 0 && document.toJS();
  if (!isRecord(value)) throw new Error(`what Harness shows as ${path} is not a YAML map.`);
  return value;
}

/** Harness reads YAML 1.1, in which a bare `on`, `007` or `1:30` is no text. */
export function fileText(document: Values): string {
  return yamlLibrary().stringify(
    { harnessApiVersion: "1.0", ...document },
    {
      version: "1.1",
      defaultKeyType: "PLAIN",
      defaultStringType: "QUOTE_DOUBLE",
      doubleQuotedAsJSON: true,
      aliasDuplicateObjects: false,
    },
  );
}

/** A secret in HashiCorp Vault can be shown by its path there, which does not give its name. */
export const isVaultPath = (text: string): boolean => text.startsWith("hashicorpvault://");

export const secretReference = (name: string): string => (isVaultPath(name) ? name : `secretName:${name}`);

/**
 * Harness shows a reference with its secret manager's type for a prefix.
 * https://github.com/harness/harness-go-sdk/blob/v0.8.20/harness/cd/cac/model_secret_ref.go#L35
 */
export const secretNameIn = (reference: string): string =>
  isVaultPath(reference) ? reference : reference.slice(reference.indexOf(":") + 1);

/** The name of a secret. */
export function secretName<R extends boolean = false>(
  wire: string,
  options: Given<R, undefined> = {},
): StringField<NoInfer<PresenceOf<R, undefined>>> {
  return string({
    ...options,
    wire,
    references: SECRET_NAME,
    encode: (name) => (name ? secretReference(name as string) : undefined),
    decode: (reference) => secretNameIn(String(reference)),
  }) as StringField<never>;
}
