import type { HarnessClient } from "../../../../../clients/harness";
import { boolean, extend, getOwn, mapValues } from "../../../../core";
import type { Field, Fields, NoFields, ResourceDefinition, Values } from "../../../../core";
import { usageScopesField, type AppEnvScope } from "../../shared/fields";
import { harnessFirstGen } from "../../shared/vendor";
import { CLOUD_PROVIDERS, knownFile } from "../folders";
import { fileHooks, type FileMember } from "../setupFile";
import type { ProviderType } from "../sorts";
import { restrictionOf, scopesOf, type Restriction } from "./restrictions";

const { item } = usageScopesField.usageScopes;
const byName = mapValues<Field, Field>(item.fields, (field) => ({ ...field, indirect: "a file holds names" }));

/**
 * For the types that can do without a secret. One that uses a secret has the secret's scopes.
 * https://github.com/vigneswara-propelo/harness-core/blob/1dcec145c5/400-rest/src/main/java/software/wings/service/impl/SettingServiceHelper.java#L316
 */
export const scopable = {
  /** The applications and environments that may use it. One that names a secret has that secret's scopes instead. */
  usageScopes: { ...usageScopesField.usageScopes, item: { ...item, fields: byName as typeof item.fields } },
};

export const skipValidationField = {
  /** Saves it without testing the connection. */
  skipValidation: boolean({ default: false }),
};

interface Scoping<I> {
  /** The inputs that can name a secret, and so hide or show its own scopes. */
  secretInputs?: (keyof I & string)[];
  /** Whether a file signs in with a secret. It then has the secret's scopes, though it may still show earlier ones. */
  namesSecret?(file: Values): unknown;
}

/** The file with its usage scopes, which go by ids, turned into restrictions, which go by names. */
async function withRestrictions(client: HarnessClient, { usageScope, ...file }: Values): Promise<Values> {
  if (!usageScope) return file;
  const appEnvRestrictions: Restriction[] = [];
  for (const scope of getOwn(usageScope, "appEnvScopes") as AppEnvScope[]) {
    appEnvRestrictions.push(await restrictionOf(client, scope));
  }
  return { ...file, usageRestrictions: { appEnvRestrictions } };
}

export function cloudProvider<I extends Fields>(
  providerType: ProviderType,
  { secretInputs, namesSecret, ...declared }: FileMember<I> & Scoping<I>,
): ResourceDefinition<I, NoFields> {
  const scopes = secretInputs && { usageScopes: { ...scopable.usageScopes, changesWith: secretInputs } };
  const member = { ...declared, inputs: { ...declared.inputs, ...scopes } };
  const inputs: Fields = member.inputs;
  const family = extend(fileHooks({ folder: CLOUD_PROVIDERS, kind: { type: providerType } }, inputs), {
    type: member.type,
    inputs,
    async afterRead(file, { client }) {
      if (!("usageScopes" in inputs) || namesSecret?.(file)) return file;
      const appEnvScopes: AppEnvScope[] = [];
      for (const restriction of (getOwn(file.usageRestrictions, "appEnvRestrictions") ?? []) as Restriction[]) {
        appEnvScopes.push(...(await scopesOf(client, restriction)));
      }
      return { ...file, usageScope: { appEnvScopes } };
    },
    override: (files) => ({
      create: async (context) =>
        files.create({ ...context, body: await withRestrictions(context.client, context.body) }),
      async update(context) {
        const merged = context.changed("usageScopes") ? context.merged : { ...context.merged, usageScope: undefined };
        return files.update({ ...context, merged: await withRestrictions(context.client, merged) });
      },
      async delete({ client, id, state }) {
        if (await knownFile(client, CLOUD_PROVIDERS, state, id)) await client.firstGen.setup.deleteCloudProvider(id);
      },
    }),
  });
  return harnessFirstGen.resource(extend(family, member));
}
