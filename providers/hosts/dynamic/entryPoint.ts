import * as pulumi from "@pulumi/pulumi";
import { catalogOf } from "../../core/catalog";
import type { AnyVendor } from "../../core/declaration";
import { withDefaults } from "../../core/fields/validate";
import type { Values } from "../../core/values";
import { exportedName, splitName } from "../../core/vendor";
import { functionsFor } from "./functions";
import { providerClassFor } from "./providerResource";
import { classFor } from "./resource";

/** What `pulumi-direct/<vendor>` exports, from the vendor's declarations. The build writes the matching types. */
export function entryPoint(declarations: object): Values {
  const { vendor, resources, lookups } = catalogOf(declarations);
  const exported: Values = {
    Provider: providerClassFor(vendor.declaration),
    config: configOf(vendor.declaration),
    types: {},
  };
  const add = (qualified: string, value: unknown): void => {
    const { module, name } = splitName(exportedName(qualified));
    (module ? ((exported[module] ??= {}) as Values) : exported)[name] = value;
  };
  for (const resource of resources) add(resource.declaration.type, classFor(resource));
  for (const lookup of lookups) {
    const { plain, output } = functionsFor(lookup);
    add(lookup.declaration.name, plain);
    add(`${lookup.declaration.name}Output`, output);
  }
  return exported;
}

/** The stack's `<vendor>:*` config. A credential in the environment is never shown here. */
function configOf(vendor: AnyVendor): Values {
  const config = new pulumi.Config(vendor.name);
  const getters = Object.entries(vendor.settings).map(([name, field]) => {
    const get = (): unknown => {
      if (field.kind !== "string") return config.getObject(name);
      return field.secret ? config.get(name) : withDefaults(field, config.get(name));
    };
    return [name, { get, enumerable: true }];
  });
  return Object.defineProperties({}, Object.fromEntries(getters));
}
