// The family of an agent's clusters, repositories, credentials, applications and projects.
import type { Entity, HarnessClient, Scope } from "../../../clients/harness";
import { childrenOf, type AgentAddress, type ChildKind } from "../../../clients/harness/gitops";
import type { Query } from "../../../clients/http";
import { extend, isRecord, omit } from "../../core";
import type { Fields, Hooks, Member, NoFields, ResourceDefinition, Values, ValuesOf } from "../../core";
import { projectNeedsOrganization } from "../shared/entity";
import { atEveryScope, sameScope } from "../shared/references";
import { expectOwnAccount, withScope } from "../shared/scope";
import { harness } from "../vendor";
import type { childAddress } from "./fields";

export interface ChildOptions<Inputs> {
  kind: ChildKind;
  idOf(inputs: Partial<Inputs>): string | undefined;
  /** What Argo CD tells it apart by within one agent, whatever its scope: a URL or a name. */
  argoKey(inputs: Partial<Inputs>): string | undefined;
  upserts(inputs: Partial<Inputs>): boolean | undefined;
  /** The key of a reply that holds the object. */
  holder: string;
  deleteQuery?(state: Inputs): Query;
}

/** A create sends `body`, and an update `merged`. */
export function agentChild<I extends Fields>(
  options: ChildOptions<ValuesOf<NoInfer<I>>>,
  member: Member<HarnessClient, I, NoFields, Entity>,
): ResourceDefinition<I, NoFields> {
  return harness.resource(extend(childHooks(options), member));
}

function childHooks(options: ChildOptions<Values>): Hooks<HarnessClient, typeof childAddress, Fields, Entity> {
  const { kind, idOf, upserts, deleteQuery } = options;
  return {
    validate: projectNeedsOrganization,
    identity: ["orgId", "projectId", "agentId", "identifier"],
    idFrom: ["identifier"],
    importId: atEveryScope("{agentId}/{id}"),
    holds: false,
    collides: (olds, news) => childrenCollide(options, olds, news),
    vetReplacement: async ({ client, inputs }) => expectOwnAccount(client, inputs),

    read: ({ client, id, state }) => readChild(options, client, id, state),
    async find({ client, inputs }) {
      const id = idOf(inputs) ?? "";
      // An upsert asks to take over what is there, and is safe to send twice.
      return !upserts(inputs) && (await childrenOf(client, kind, inputs).find(id)) ? id : undefined;
    },
    async create({ client, inputs, body }) {
      expectOwnAccount(client, inputs);
      await childrenOf(client, kind, inputs).create(body, { identifier: inputs.identifier });
      return idOf(inputs) ?? "";
    },
    update({ client, id, inputs, merged }) {
      expectOwnAccount(client, inputs);
      return childrenOf(client, kind, inputs).update(id, merged);
    },
    delete: ({ client, id, state }) => childrenOf(client, kind, state).delete(id, deleteQuery?.(state)),
  };
}

export async function readChild(
  { kind, holder }: Pick<ChildOptions<Values>, "kind" | "holder">,
  client: HarnessClient,
  id: string,
  { agentId = "", ...scope }: Partial<AgentAddress>,
): Promise<Entity | undefined> {
  const found = await childrenOf(client, kind, { ...scope, agentId }).find(id);
  if (found && !isRecord(found[holder])) throw new Error(`Harness's reply holds no ${holder}. Check the agent.`);
  // A reply may spell the agent with or without its prefix, so the program's spelling is kept.
  return found && withScope({ ...found, accountIdentifier: client.accountId, agentId }, scope);
}

export function childrenCollide(
  { idOf, argoKey, upserts }: Pick<ChildOptions<Values>, "idOf" | "argoKey" | "upserts">,
  olds: Values,
  news: Values,
): boolean {
  // If two references turn out to be one agent, an upsert overwrites the old object and the later delete takes the new.
  const isOneAgent = sameAgent(olds, news) || (!!upserts(news) && mayBeOneAgent(olds, news));
  return isOneAgent && (argoKey(olds) === argoKey(news) || (idOf(olds) === idOf(news) && sameScope(olds, news)));
}

function resolved(reference: string, { orgId, projectId }: Scope): Scope & { id: string } {
  const [, level, id = reference] = /^(account|org)\.(.*)$/.exec(reference) ?? [];
  return { id, orgId: level === "account" ? undefined : orgId, projectId: level ? undefined : projectId };
}

export const agentOf = (address: Partial<AgentAddress>): Scope & { id: string } =>
  resolved(address.agentId ?? "", address);

/** Harness also finds a wider scope's agent by its bare identifier, so within one scope a prefix tells nothing. */
export function sameAgent(a: Partial<AgentAddress>, b: Partial<AgentAddress>): boolean {
  const [one, other] = [agentOf(a), agentOf(b)];
  return one.id === other.id && (sameScope(one, other) || sameScope(a, b));
}

/** A bare identifier may lead from two scopes to one agent above them both. */
function mayBeOneAgent(a: Partial<AgentAddress>, b: Partial<AgentAddress>): boolean {
  const { id } = agentOf(a);
  return id === agentOf(b).id && (a.agentId === id || b.agentId === id);
}

/** Whether a cluster or a repository that an application names is there. A bare identifier may be a wider scope's. */
export async function isReachable(
  client: HarnessClient,
  kind: ChildKind,
  reference: string,
  from: AgentAddress,
): Promise<boolean> {
  const { id, ...named } = resolved(reference, from);
  for (const scope of id === reference ? [named, { orgId: from.orgId }, {}] : [named]) {
    if (await childrenOf(client, kind, { ...scope, agentId: from.agentId }).find(id)) return true;
  }
  return false;
}

/** A part of a reply without these keys. A stand-in for a credential must never be sent back as its value. */
export function without(part: unknown, ...keys: string[]): Entity | undefined {
  return isRecord(part) ? omit(part, ...keys) : undefined;
}
