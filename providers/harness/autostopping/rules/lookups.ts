import { createHash } from "node:crypto";
import { StoppingRules } from "../../../../clients/harness/cost";
import { list, number, object, objectLookup, string } from "../../../core";
import type { Fields, LookupDefinition, ResourceDefinition } from "../../../core";
import { theOnly } from "../../shared/cost";
import { harness } from "../../vendor";
import { unfold } from "./document";
import { ruleEcs } from "./ecs";
import { findRule, RULE_KINDS, type RuleKind } from "./family";
import { ruleK8s } from "./k8s";
import { ruleRds } from "./rds";
import { ruleScaleGroup } from "./scaleGroup";
import { ruleVm } from "./vm";

/** The bridged package's patterns are Go's, which have their flags in front: `(?i)^shop`. */
function patternOf(text: string): RegExp {
  const [prefix = "", flags] = /^\(\?([ims]+)\)/.exec(text) ?? [];
  return new RegExp(text.slice(prefix.length), flags);
}

function isNoPattern(text: string): string | undefined {
  try {
    patternOf(text.trim());
    return undefined;
  } catch (error) {
    return `must be a regular expression: ${(error as Error).message}`;
  }
}

function matching<Rule extends { name?: unknown }>(rules: Rule[], name: string): Rule[] {
  const objection = isNoPattern(name);
  if (objection) throw new Error(`name is no rule's, and so ${objection}`);
  const pattern = patternOf(name.trim());
  return rules.filter((rule) => pattern.test(String(rule.name)));
}

const address = {
  /** The rule's id. */
  identifier: string(),
  /** The rule's name or, if no rule has that name, a regular expression that only its name matches. */
  name: string(),
};

const idOutput = {
  /** Its id. */
  id: string(),
};

type Lookup<I, O> = LookupDefinition<Omit<I, "name"> & typeof address, I & O & typeof idOutput>;

/** The function that finds a rule by its id or its name. It takes the resource's inputs too, which the rule must match. */
function ruleLookup<I extends Fields, O extends Fields>(
  { declaration, inputs, outputs }: ResourceDefinition<I, O>,
  kind: RuleKind,
): Lookup<I, O> {
  const lookup: LookupDefinition<object, object> = objectLookup(harness, {
    name: declaration.type.replace(/\w+$/, "get$&"),
    address,
    outputs: { ...inputs, ...outputs, ...idOutput } as Fields,
    expectable: Object.keys(inputs).filter((name) => name !== "name"),
    async find(client, { identifier, name: wanted }) {
      if (!identifier && !wanted) throw new Error("the call needs identifier or name.");
      const all = identifier ? [await findRule(client, identifier, kind)] : await new StoppingRules(client).list();
      const rules = all.flatMap((rule) => (rule?.kind === kind ? [rule] : []));
      const named = rules.filter((rule) => !wanted || rule.name === wanted);
      const match = theOnly(named.length > 0 || !wanted ? named : matching(rules, wanted), "Give the identifier.");
      const found = match && !identifier ? await findRule(client, String(match.id), kind) : match;
      return found && unfold(found, {});
    },
  });
  return lookup as Lookup<I, O>;
}

/** Reads the AutoStopping rule of an ECS service. */
export const getRuleEcs = ruleLookup(ruleEcs, "containers");
/** Reads the AutoStopping rule of a Kubernetes workload. */
export const getRuleK8s = ruleLookup(ruleK8s, "k8s");
/** Reads the AutoStopping rule of an RDS database. */
export const getRuleRds = ruleLookup(ruleRds, "database");
/** Reads the AutoStopping rule of a scaling group. */
export const getRuleScaleGroup = ruleLookup(ruleScaleGroup, "clusters");
/** Reads the AutoStopping rule of virtual machines. */
export const getRuleVm = ruleLookup(ruleVm, "instance");

const summary = object({
  /** Its id. */
  id: number(),
  /** Its name. */
  name: string(),
  /** Its kind. */
  kind: string(),
  /** The identifier of its cost connector. */
  cloudConnectorId: string({ wire: "cloud_account_id" }),
});

/** Lists the account's AutoStopping rules. */
export const getAutoStoppingRules = harness.lookup({
  name: "autostopping.getRules",
  inputs: {
    /** Only rules of this kind. `clusters` are scaling groups. */
    kind: string({ oneOf: RULE_KINDS, emptyIsUnset: true }),
    /** Only rules whose names match this regular expression. */
    name: string({ validate: isNoPattern }),
  },
  outputs: {
    /** A hash of the arguments. */
    id: string(),
    /** The rules. */
    rules: list(summary),
  },
  async run({ client, inputs }) {
    const [kind, name] = [inputs.kind ?? "", inputs.name?.trim() ?? ""];
    const named = matching(await new StoppingRules(client).list(), name);
    return {
      id: createHash("sha256").update(`kind=${kind};name=${name}`).digest("hex"),
      rules: named.filter((rule) => !kind || rule.kind === kind),
    };
  },
});
