import type {
  AnyVendor,
  LookupDeclaration,
  LookupDefinition,
  Regions,
  ResourceDeclaration,
  ResourceDefinition,
  VendorDeclaration,
} from "./declaration";
import { list, string } from "./fields/builders";
import type { Fields, GroupRules, NoFields, ObjectField } from "./fields/field";
import { parsePath } from "./propertyPath";
import { mapValues } from "./values";

const commonSettings = {
  /**
   * Earlier names of this account, as the error about a changed account gives them. Set it for one `up` after the
   * account was renamed or got a new URL.
   */
  movedFrom: list(string()),
};

export interface Declarer<Client> {
  resource<I extends Fields, O extends Fields = NoFields, Live extends object = object>(
    declaration: ResourceDeclaration<Client, I, O, Live>,
  ): ResourceDefinition<I, O>;
  lookup<I extends Fields, O extends Fields>(declaration: LookupDeclaration<Client, I, O>): LookupDefinition<I, O>;
}

/** An API, and the way to declare its resources. */
export interface Vendor<Client, Settings = Fields> extends Declarer<Client> {
  readonly kind: "vendor";
  readonly settings: Settings & typeof commonSettings;
  readonly declaration: AnyVendor;
  /** @internal Declares what lives in one region of the account. Its functions get the client of that region. */
  within<Local extends { name: string }>(regions: Regions<Client, Local>): Declarer<Local>;
  /** @internal Declares what cannot do without these optional settings, in place of the vendor's `needs`. */
  needing(...settings: (keyof Settings & string)[]): Declarer<Client>;
}

export function defineVendor<Client, Settings extends Fields>(
  declared: VendorDeclaration<Client, Settings>,
): Vendor<Client, Settings> {
  if (!/^[a-z][a-z0-9-]*$/.test(declared.name)) {
    throw new Error(`a vendor's name is lower-case letters, digits and hyphens, not ${JSON.stringify(declared.name)}`);
  }
  const settings = { ...declared.settings, ...commonSettings };
  const vendor = { ...declared, settings } as unknown as AnyVendor;
  const declarer = (shared: Pick<ResourceDefinition, "regions" | "needs">): Declarer<never> => ({
    resource: (declaration) => ({ ...defineResource(vendor, declaration as never), ...shared }) as never,
    lookup: (declaration) => ({ ...defineLookup(vendor, declaration as never), ...shared }) as never,
  });
  return {
    kind: "vendor",
    settings,
    declaration: vendor,
    ...declarer({}),
    within: (regions) => declarer({ regions }),
    needing: (...needs) => declarer({ needs }),
  };
}

function defineResource(vendor: AnyVendor, declaration: ResourceDefinition["declaration"]): ResourceDefinition {
  const { module, name } = splitName(declaration.type);
  const inputs = declaration.update
    ? declaration.inputs
    : mapValues(declaration.inputs, (field) => (field.local ? field : { ...field, replaceOnChange: true }));
  const outputs = mapValues(declaration.outputs ?? {}, (field) => ({ ...field, readOnly: true }));
  const taken = Object.keys({ ...inputs, ...outputs }).find((field) => /^(id|urn|__.*)$/.test(field));
  if (taken) throw new Error(`${declaration.type} cannot have a field named ${taken}: Pulumi uses that name`);
  const stray = Object.values({ ...inputs, ...outputs })
    .flatMap(({ changesWith = [] }) => (changesWith === "any" ? [] : changesWith))
    .find((cause) => !(String(parsePath(cause)[0]) in inputs));
  if (stray) throw new Error(`${declaration.type} has no input ${stray}, which changesWith names`);
  return {
    kind: "resource",
    type: `${[vendor.name, module].filter(Boolean).join("/")}:${name}`,
    bridgedToken: bridgedToken(vendor, declaration.type),
    vendor,
    declaration,
    isSetting: declaration.isSetting ?? !declaration.find,
    inputs,
    outputs,
    inputSchema: asObject(inputs, declaration),
    schema: asObject({ ...inputs, ...outputs }),
  };
}

function defineLookup(vendor: AnyVendor, declaration: LookupDefinition["declaration"]): LookupDefinition {
  const outputs = mapValues(declaration.outputs, (field) => ({ ...field, readOnly: true }));
  return {
    kind: "lookup",
    bridgedToken: bridgedToken(vendor, declaration.name),
    vendor,
    declaration,
    inputs: declaration.inputs,
    outputs,
    inputSchema: asObject(declaration.inputs, declaration),
    schema: asObject({ ...declaration.inputs, ...outputs }),
  };
}

export function asObject(fields: Fields, rules: GroupRules & Pick<ObjectField, "validate"> = {}): ObjectField {
  const { exactlyOne, atMostOne, validate } = rules;
  return { kind: "object", presence: "required", fields, exactlyOne, atMostOne, validate };
}

export function splitName(qualified: string): { module: string | undefined; name: string } {
  const match = /^(?:([a-z]\w*)\.)?([A-Za-z]\w*)$/.exec(qualified);
  if (!match?.[2]) throw new Error(`${JSON.stringify(qualified)} is not of the form Name or module.Name`);
  return { module: match[1], name: match[2] };
}

/** What a Node program writes. The bridged packages export a module in lower case, though its tokens and `types` keep its capitals. */
export const exportedName = (qualified: string): string =>
  qualified.replace(/^\w+\./, (module) => module.toLowerCase());

function bridgedToken(vendor: AnyVendor, qualified: string): string | undefined {
  const { module = "index", name } = splitName(qualified);
  return vendor.bridged ? `${vendor.name}:${module}/${name.replace(/^./, (c) => c.toLowerCase())}:${name}` : undefined;
}
