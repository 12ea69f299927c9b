// A template in a hub. The four kinds share their address, and differ in how the bridged package spells their ids.
import type { Entity, HarnessClient, Scope } from "../../../../clients/harness";
import { ChaosApi, Templates, type TemplateKind } from "../../../../clients/harness/chaos";
import { extend, objectLookup, string } from "../../../core";
import type { Fields, Hooks, LookupDefinition, Member, ResourceDefinition, Values } from "../../../core";
import { projectNeedsOrganization } from "../../shared/entity";
import { atEveryScope, expectAddress } from "../../shared/references";
import { withScope } from "../../shared/scope";
import { harness } from "../../vendor";
import { HUB, idResult, inAnyScope, labels } from "../fields";
import { idByName, listedInChaos } from "../select";

const inHub = {
  ...inAnyScope,
  /** The identity of its hub, which is in the same scope. */
  hubIdentity: string({ required: true, minLength: 1, replaceOnChange: true, inBody: false, references: HUB }),
};

export const templateFields = {
  ...inHub,
  ...labels,
  /** What experiments and other templates call it. Unique among its kind in its hub. */
  identity: string({ required: true, minLength: 1, replaceOnChange: true }),
};

interface Address extends Scope {
  hubIdentity: string;
  identity: string;
}

export const templatesAt = (kind: TemplateKind, client: HarnessClient, at: Omit<Address, "identity">): Templates =>
  new Templates(new ChaosApi(client, at), kind, at.hubIdentity);

function idOf(kind: TemplateKind, { accountId }: HarnessClient, at: Address): string {
  const parts = [at.orgId ?? "", at.projectId ?? "", at.hubIdentity, at.identity];
  if (kind === "action") return [accountId, ...parts.filter(Boolean)].join("/");
  return (kind === "probe" ? [accountId, ...parts] : parts).join("/");
}

export async function readTemplate(
  kind: TemplateKind,
  client: HarnessClient,
  at: Address,
  revision?: string,
): Promise<Entity | undefined> {
  expectAddress({ ...at }, "hubIdentity", "identity");
  const found = await templatesAt(kind, client, at).find(at.identity, revision);
  return found && withScope({ ...found, hubIdentity: at.hubIdentity }, at);
}

type TemplateMember<I extends Fields, O extends Fields> = Member<HarnessClient, I, O, Entity> & {
  kind: TemplateKind;
  /** The values of `type` that it has fields for, where the API has more. */
  types?: readonly string[];
};

export function template<I extends Fields, O extends Fields>({
  kind,
  types,
  ...member
}: TemplateMember<I, O>): ResourceDefinition<I, O> {
  const family: Hooks<HarnessClient, typeof templateFields, Fields, Entity> = {
    validate: projectNeedsOrganization,
    identity: ["orgId", "projectId", "hubIdentity", "identity"],
    idFrom: ["orgId", "projectId", "hubIdentity", "identity"],
    async holds({ client, state: { hubIdentity = "", identity = "", orgId, projectId } }) {
      const revisions = await templatesAt(kind, client, { orgId, projectId, hubIdentity }).countRevisions(identity);
      return revisions > 1 && "its other revisions";
    },
    importId: atEveryScope("{hubIdentity}/{identity}"),
    async locate({ client, parts }) {
      const given: Address = { hubIdentity: "", identity: "", ...parts };
      // Above a project, an action's own id reads as an import id whose organization is the account.
      const isOwnId =
        kind === "action" && given.orgId === client.accountId && !(await readTemplate(kind, client, given));
      const scope: Record<string, string> = isOwnId ? { orgId: given.projectId ?? "", projectId: "" } : {};
      return { ...parts, ...scope, id: idOf(kind, client, { ...given, ...scope }) };
    },
    listing: listedInChaos([HUB], async (api, { parent }) =>
      (await new Templates(api, kind, parent.id).list()).map(({ identity, revision, type }) => ({
        identifier: String(identity),
        at: { hubIdentity: parent.id, identity, revision },
        unsupported: types?.includes(String(type)) === false ? `No field stands for a ${String(type)}.` : undefined,
      })),
    ),

    read: ({ client, state }) => readTemplate(kind, client, state),
    find: async ({ client, inputs }) => (await readTemplate(kind, client, inputs)) && idOf(kind, client, inputs),
    async create({ client, inputs, body }) {
      await templatesAt(kind, client, inputs).create(body);
      return idOf(kind, client, inputs);
    },
    update: ({ client, inputs, merged }) => templatesAt(kind, client, inputs).update(inputs.identity, merged),
    delete: ({ client, state }) => templatesAt(kind, client, state).delete(state.identity),
  };
  return harness.resource(extend<HarnessClient, typeof templateFields, I, O, Entity>(family, member));
}

const selectors = {
  ...inHub,
  /** Its identity. */
  identity: string(),
  /** Its name, which selects it when `identity` is unset. */
  name: string(),
};

interface TemplateLookup<O, Expectable> {
  kind: TemplateKind;
  name: string;
  outputs: O;
  /** Outputs that are arguments too. `revision` selects, and the call fails unless the template has the others. */
  expectable: readonly Expectable[];
  /** The revision to read when none is asked for, if the template has it. */
  usualRevision?: string;
}

export function templateLookup<O extends Fields, Expectable extends keyof O & string = never>({
  kind,
  name,
  outputs,
  expectable,
  usualRevision,
}: TemplateLookup<O, Expectable>): LookupDefinition<typeof selectors & Pick<O, Expectable>, O & typeof idResult> {
  const lookup: LookupDefinition<object, object> = objectLookup(harness, {
    name,
    address: selectors,
    outputs: { ...outputs, ...idResult } as Fields,
    expectable: ["name", ...expectable],
    async find(client: HarnessClient, wanted) {
      if (!wanted.identity && !wanted.name) throw new Error("the call needs identity or name.");
      const identity =
        wanted.identity || idByName(await templatesAt(kind, client, wanted).list(), wanted.name, "identity");
      if (identity === undefined) return undefined;
      const at = { ...wanted, identity };
      const revision = (wanted as Values).revision as string | undefined;
      const usual = !revision && usualRevision ? await readTemplate(kind, client, at, usualRevision) : undefined;
      const found = usual ?? (await readTemplate(kind, client, at, revision));
      return found && { ...found, id: idOf(kind, client, at), storedId: found.id };
    },
  });
  return lookup as LookupDefinition<typeof selectors & Pick<O, Expectable>, O & typeof idResult>;
}
