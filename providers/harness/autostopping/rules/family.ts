import type { Entity, HarnessClient } from "../../../../clients/harness";
import { inModule } from "../../../../clients/harness/contents";
import { StoppingRules } from "../../../../clients/harness/cost";
import { ACCOUNT, extend, getOwn, type Fields, type Hooks, type Member, type ResourceDefinition } from "../../../core";
import { harness } from "../../vendor";
import { fold, unfold } from "./document";
import type { ruleFields } from "./fields";

export const RULE_KINDS = ["instance", "containers", "database", "clusters", "k8s"] as const;
export type RuleKind = (typeof RULE_KINDS)[number];

export async function findRule(client: HarnessClient, id: string, kind: RuleKind): Promise<Entity | undefined> {
  const found = await new StoppingRules(client).find(id);
  if (!found || found.kind === kind) return found;
  throw new Error(`the rule ${id} is of the kind ${found.kind}, not ${kind}.`);
}

/** An AutoStopping rule. Its id is the number that Harness gives it. */
export function stoppingRule<I extends Fields & typeof ruleFields, O extends Fields>({
  kind,
  ...member
}: Member<HarnessClient, I, O, Entity> & { kind: RuleKind }): ResourceDefinition<I, O> {
  const family: Hooks<HarnessClient, typeof ruleFields, Fields, Entity> = {
    lookalikes: ["name"],
    holds: "its logs and the record of its savings",
    importId: "{id}",
    listing: {
      within: [ACCOUNT],
      async run({ client, once }) {
        const all = await once("AutoStopping rules", () =>
          inModule(client, "CE", () => new StoppingRules(client).list()),
        );
        return all.filter((rule) => rule.kind === kind).map(({ id }) => ({ id: String(id) }));
      },
    },

    async read({ client, id, state, wanted }) {
      const found = await findRule(client, id, kind);
      return found && unfold(found, wanted ?? state);
    },
    async find({ client, inputs }) {
      const all = await new StoppingRules(client).list();
      return all.filter((rule) => rule.kind === kind && rule.name === inputs.name).map(({ id }) => String(id));
    },
    create({ client, body }) {
      const fulfilment = kind === "k8s" ? "kubernetes" : "ondemand";
      return new StoppingRules(client).create(fold({ kind, fulfilment, ...body }));
    },
    update({ client, id, live, merged, changed }) {
      // Someone may have made it a dry run in Harness since the last refresh. Only a change that the preview showed ends that.
      const opts = getOwn(live.opts, "dry_run") && !changed("dryRun") ? live.opts : merged.opts;
      return new StoppingRules(client).update(id, fold({ ...merged, opts, id: Number(id) }));
    },
    delete: ({ client, id }) => new StoppingRules(client).delete(id),
  };
  return harness.resource(extend<HarnessClient, typeof ruleFields, I, O, Entity>(family, member));
}
