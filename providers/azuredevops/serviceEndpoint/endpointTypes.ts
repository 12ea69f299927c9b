import type { AzureDevOps } from "../../../clients/azuredevops";
import { path } from "../../../clients/http";
import { sameName } from "../names";

interface Form {
  inputDescriptors?: { id: string; validation?: { isRequired?: boolean } | null }[] | null;
}

interface EndpointType extends Form {
  name: string;
  authenticationSchemes?: (Form & { scheme: string })[] | null;
}

interface Declared {
  type: string;
  authorizationScheme: string;
  authorizationParameters?: Record<string, string>;
  parameters?: Record<string, string>;
}

const listed = (names: string[]): string => names.toSorted().join(", ") || "none";

/** Holds an endpoint against its type, as the organization and its extensions describe that. */
export async function checkAgainstType(client: AzureDevOps, declared: Declared): Promise<void> {
  const types = await client.serviceEndpoint.list<EndpointType>(path`/_apis/serviceendpoint/types`);
  const type = types.find(({ name }) => sameName(name, declared.type));
  if (!type) {
    throw new Error(
      `type: the organization has no ${declared.type}. It has: ${listed(types.map(({ name }) => name))}.`,
    );
  }
  const schemes = type.authenticationSchemes ?? [];
  const scheme = schemes.find((candidate) => sameName(candidate.scheme, declared.authorizationScheme));
  if (!scheme) {
    const names = listed(schemes.map((candidate) => candidate.scheme));
    throw new Error(`authorizationScheme: ${type.name} has no ${declared.authorizationScheme}. It has: ${names}.`);
  }
  checkKeys("parameters", Object.keys(declared.parameters ?? {}), type);
  checkKeys("authorizationParameters", Object.keys(declared.authorizationParameters ?? {}), scheme);
}

function checkKeys(field: string, keys: string[], form: Form): void {
  const inputs = form.inputDescriptors ?? [];
  const stray = keys.filter((key) => !inputs.some(({ id }) => sameName(id, key)));
  if (stray.length > 0) {
    throw new Error(`${field}: this type takes no ${listed(stray)}. It takes: ${listed(inputs.map(({ id }) => id))}.`);
  }
  const missing = inputs.filter(
    ({ id, validation }) => validation?.isRequired && !keys.some((key) => sameName(key, id)),
  );
  if (missing.length > 0) throw new Error(`${field}: this type needs ${listed(missing.map(({ id }) => id))}.`);
}
