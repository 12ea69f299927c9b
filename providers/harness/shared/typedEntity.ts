import type { Route } from "../../../clients/harness";
import { mapValues, wireKeys, type Field, type Fields, type NoFields, type ResourceDefinition } from "../../core";
import { entity, type EntityDeclaration } from "./entity";

/** One member of a family whose entities are `{ type, spec }` beside the fields that they all have. */
export interface Member<Common extends Fields, Spec extends Fields> extends Omit<
  EntityDeclaration<NoInfer<Common & Spec>, NoFields>,
  "route" | "inputs" | "outputs"
> {
  entityType: string;
  /** Its own inputs. Their wire names start inside `spec`. */
  spec: Spec;
}

export function typedEntity<Common extends Fields & { identifier: Field }, Spec extends Fields>(
  route: Route,
  common: Common,
  { spec, ...member }: Member<Common, Spec>,
): ResourceDefinition<Common & Spec, NoFields> {
  const inputs = { ...common, ...(mapValues(spec, insideSpec) as Spec) };
  return entity<Common & Spec>({ ...member, route, inputs });
}

function insideSpec(field: Field, name: string): Field {
  const inside = (place: string | readonly string[]): string[] => ["spec", ...wireKeys(place)];
  const tags = Object.entries(field.variant ?? {}).map(([place, tag]) => [`spec.${place}`, tag] as const);
  return {
    ...field,
    wire: inside(field.wire ?? name),
    readFrom: field.readFrom && inside(field.readFrom),
    variant: field.variant && Object.fromEntries(tags),
  };
}
