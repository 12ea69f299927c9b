// A service's variables, and an environment's overrides of them.
import type { HarnessClient } from "../../../../clients/harness";
import { object, set, string, type Fields, type ListField, type ObjectField, type Values } from "../../../core";
import { asWholeItem } from "../shared/fields";
import { SECRET_NAME } from "../shared/references";
import { isVaultPath, secretNameIn, secretReference } from "./document";

const ENCRYPTED = "ENCRYPTED_TEXT";

const variableFields = {
  /** The variable's name. */
  name: string({ required: true, minLength: 1 }),
  /** Whether `value` is the text, or names a secret. */
  type: string({ required: true, wire: "valueType", oneOf: ["TEXT", ENCRYPTED] }),
  /** The text, or the name of a text secret. */
  value: string({
    required: true,
    references: { ...SECRET_NAME, when: ({ type }) => type === ENCRYPTED },
    decode: (value, { valueType }) => (valueType === ENCRYPTED ? secretNameIn(String(value)) : value),
  }),
};

const keyOf = ({ name, serviceName }: Values): string => JSON.stringify([name, serviceName || ""]);

function toWire(wire: unknown): Values {
  const { value, serviceName, ...variable } = wire as Values;
  const text = variable.valueType === ENCRYPTED ? secretReference(value as string) : value;
  return { ...variable, serviceName: serviceName || undefined, value: text };
}

export function variables<F extends Fields>(
  wire: string,
  more: F,
): ListField<ObjectField<typeof variableFields & F, "optional">, "optional"> {
  return set(object({ ...variableFields, ...more }, { normalize: asWholeItem, encode: toWire }), {
    wire,
    validate(items) {
      const keys = (items as Values[]).map(keyOf);
      const repeat = keys.findIndex((key, index) => keys.indexOf(key) < index);
      return repeat >= 0 && { path: `[${repeat}].name`, reason: "repeats an earlier one's" };
    },
  });
}

/**
 * Harness ignores a new type for a variable that exists, so an update first saves the file without that variable.
 * https://github.com/vigneswara-propelo/harness-core/blob/1dcec145c507a87fc596b148cc2fc73d47cbc9cc/400-rest/src/main/java/software/wings/service/impl/yaml/handler/service/ServiceYamlHandler.java#L409
 */
export function retypingVariables<Context extends { live: Values; merged: Values }>(
  wire: string,
  update: (context: Context) => Promise<unknown>,
): (context: Context) => Promise<unknown> {
  return async (context) => {
    const variablesIn = (file: Values): Values[] => (file[wire] ?? []) as Values[];
    const wanted = variablesIn(context.merged);
    const liveOf = new Map(variablesIn(context.live).map((variable) => [keyOf(variable), variable]));
    const kept = wanted.filter((one) => (liveOf.get(keyOf(one)) ?? one).valueType === one.valueType);
    if (kept.length < wanted.length) await update({ ...context, merged: { ...context.merged, [wire]: kept } });
    return update(context);
  };
}

/**
 * Throws for a variable that names no secret. Harness takes a secret's id for its name too.
 * https://github.com/vigneswara-propelo/harness-core/blob/1dcec145c5/890-sm-core/src/main/java/io/harness/secrets/yamlhandlers/SecretYamlHandlerImpl.java#L120
 */
export async function expectSecrets({ firstGen: { encryptedTexts } }: HarnessClient, given: unknown): Promise<void> {
  for (const { type, value } of (given ?? []) as { type: string; value: string }[]) {
    if (type !== ENCRYPTED || isVaultPath(value)) continue;
    if ((await encryptedTexts.byName(value)) ?? (await encryptedTexts.byId(value))) continue;
    throw new Error(`variables: there is no secret ${value}. The replacement deletes first, so make it first.`);
  }
}
