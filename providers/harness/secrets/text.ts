import type { Entity } from "../../../clients/harness";
import { string, UNKNOWN } from "../../core";
import { specOf } from "../shared/spec";
import { deletesFirst, expectManager, managerField, waitForManager } from "./manager";
import { additionalMetadata } from "./metadata";
import { secret } from "./secret";

const withValue = (entity: Entity, value: unknown): Entity => ({ ...entity, spec: { ...specOf(entity), value } });

/** A secret that is a piece of text, such as a token or a password. */
export const secretText = secret({
  type: "platform.SecretText",
  entityType: "SecretText",
  expectable: ["additionalMetadatas"],
  spec: {
    ...managerField,
    /** Whether `value` is the secret itself, its path in the secret manager, or the inputs of a custom manager. */
    valueType: string({ required: true, oneOf: ["Inline", "Reference", "CustomSecretManagerValues"] }),
    /** The secret, or what leads to it. Harness never shows an inline value, so a change made there is not seen. */
    value: string({ secret: true, serverDefault: true, changesWith: ["valueType"] }),
    /** Settings that only some secret managers have. */
    additionalMetadatas: additionalMetadata,
  },
  validate({ valueType, value }) {
    if (valueType === "Reference" && !value) return { path: "value", reason: "is required for a Reference" };
    // In an update, Harness takes an empty inline value to mean "keep the old one".
    // https://github.com/vigneswara-propelo/harness-core/blob/1dcec145c5/120-ng-manager/src/main/java/io/harness/ng/core/api/impl/NGEncryptedDataServiceImpl.java#L484
    return valueType === "Inline" && value === "" && { path: "value", reason: "cannot be empty for an inline secret" };
  },

  deriveInputs: (derived) => (derived.valueType === "Inline" ? { ...derived, value: UNKNOWN } : derived),
  // An inline value reads back as null, so the last one sent is taken to hold.
  // https://github.com/vigneswara-propelo/harness-core/blob/1dcec145c5/120-ng-manager/src/main/java/io/harness/ng/core/api/impl/SecretCrudServiceImpl.java#L180
  afterRead: (entity, { state }) =>
    specOf(entity).valueType === "Inline"
      ? withValue(entity, state.valueType === "Inline" ? state.value : undefined)
      : entity,

  override: (family) => ({
    async create(context) {
      await waitForManager(context.client, context.inputs);
      return family.create(context);
    },
    update(context) {
      const { merged, inputs, changed } = context;
      // When the type changes, the old value must not go along: an inline secret would become a path that all can read.
      if (changed("value", "valueType")) return family.update({ ...context, merged: withValue(merged, inputs.value) });
      // An unchanged inline value is left out. Harness then keeps what it has, even a value that was rotated there.
      return family.update(
        inputs.valueType === "Inline" ? { ...context, merged: withValue(merged, undefined) } : context,
      );
    },
  }),

  async judge({ inputs, changed }) {
    // If a reference became inline with no value, Harness would drop the path and leave the secret empty.
    if (changed.includes("valueType") && inputs.valueType === "Inline" && !inputs.value) {
      throw new Error("value is required to make it an inline secret.");
    }
    // The program of an imported secret may have no value, and Harness would put an empty path in the old one's place.
    if (changed.includes("valueType") && inputs.valueType === "Reference" && !inputs.value) {
      throw new Error("a change of valueType must send value again. Set it in the program.");
    }
    return {};
  },
  holds: async ({ state, declared, inputs }) =>
    state.valueType === "Inline" && !(inputs ?? declared).value && "its value, which the program does not give",
  vetReplacement: async ({ client, inputs, replaces }) =>
    deletesFirst(replaces) && (await expectManager(client, inputs, inputs.valueType === "Inline")),
});

/** Reads a text secret. Harness never shows an inline value, so `value` is empty for one. */
export const getSecretText = secretText.lookup;
