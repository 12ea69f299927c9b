import type { Entity, HarnessClient } from "../../../clients/harness";
import type { Field, Fields, NoFields, ResourceDeclaration, ResourceDefinition } from "../../core";
import { entity, type EntityDeclaration } from "../shared/entity";
import { harness } from "../vendor";

type Declaration<I extends Fields, O extends Fields> = ResourceDeclaration<HarnessClient, I, O, Entity>;

/** An entity of access control. `own` gives what it does in its own way, from what a plain entity would do. */
export function accessEntity<I extends Fields & { identifier: Field }, O extends Fields = NoFields>(
  declaration: EntityDeclaration<I, O>,
  own: (plain: Required<Declaration<NoInfer<I>, NoInfer<O>>>) => Partial<Declaration<NoInfer<I>, NoInfer<O>>>,
): ResourceDefinition<I, O> {
  const plain = entity(declaration).declaration as unknown as Required<Declaration<I, O>>;
  return harness.resource<I, O, Entity>({ ...plain, ...own(plain) });
}
