import { randomBytes } from "node:crypto";
import { Hono } from "hono";
import { stringify } from "yaml";
import { z } from "zod";
import { Account } from "../core/account";
import { expectSame } from "../core/errors";
import { required, tags } from "../core/fields";
import type { Entity, Kind, Row } from "../core/kind";
import { classicAccount, queryFlag, queryScope, readBody, type Call, type Env } from "../core/request";
import { resolveReference, scopeIn, type Scope } from "../core/scope";
import { bool, bytes, message, str } from "./proto";

export const scopeInBody = { accountIdentifier: required, orgIdentifier: str, projectIdentifier: str };

const body = z.strictObject({
  ...scopeInBody,
  identifier: required,
  name: required,
  description: str,
  type: z.enum(["CONNECTED_ARGO_PROVIDER", "MANAGED_ARGO_PROVIDER", "HOSTED_ARGO_PROVIDER"]),
  operator: z.enum(["ARGO", "FLAMINGO"]).optional(),
  tags,
  metadata: message({ namespace: str, highAvailability: bool, isNamespaced: bool, existingInstallation: bool }),
});

const manifestQuery = z.strictObject({
  ...scopeInBody,
  namespace: required,
  skipCrds: bool,
  caData: bytes,
  privateKey: str,
  proxy: message({ http: str, https: str, username: str, password: str }),
  argocdSettings: message({ enableHelmPathTraversal: bool, applicationNamespaces: str }),
});

export type Agent = Entity & z.output<typeof body> & { privateKey: string };

const agents: Kind<Agent> = { name: "GitOpsAgent", missing: "ENTITY_NOT_FOUND" };

/** The agent in a request's path or, for an application set, in its query. It is a reference from the request's scope. */
export function agentOf(c: Call, account: Account, scope: Scope): Row<Agent> {
  return account.get(agents, resolveReference(c.req.param("agent") ?? c.req.query("agentIdentifier") ?? "", scope));
}

/** For the requests that have their account and scope in the body alone. */
export function placeOf(c: Call, given: z.output<z.ZodObject<typeof scopeInBody>>): [Account, Scope] {
  return [new Account(c.env.store, given.accountIdentifier), scopeIn(given)];
}

/** Harness shows the key until the agent first connects, which in the sandbox none does. */
function view({ entity: { privateKey, ...agent }, org, project }: Row<Agent>, withCredentials: boolean): object {
  const [scope, prefix] = project ? ["PROJECT", ""] : org ? ["ORG", "org."] : ["ACCOUNT", "account."];
  const credentials = withCredentials ? { privateKey } : undefined;
  return { ...agent, scope, prefixedIdentifier: prefix + agent.identifier, credentials };
}

/** Not Harness's manifest: one object that holds what was asked for. */
async function manifest(c: Call, kind: string): Promise<Response> {
  const query = await readBody(c, manifestQuery);
  const { identifier } = agentOf(c, ...placeOf(c, query));
  const metadata = { name: identifier, namespace: query.namespace };
  return c.body(stringify({ kind, metadata, spec: query }), 200, { "Content-Type": "application/yaml" });
}

export const agentRoutes = new Hono<Env>()
  .post("/", async (c) => {
    const given = await readBody(c, body);
    const [account, scope] = placeOf(c, given);
    const agent = { ...given, operator: given.operator ?? "ARGO", privateKey: randomBytes(24).toString("base64") };
    return c.json(view(account.create(agents, scope, agent), true));
  })
  .get("/:agent", (c) => c.json(view(agentOf(c, classicAccount(c), queryScope(c)), queryFlag(c, "withCredentials"))))
  .put("/:agent", async (c) => {
    const given = await readBody(c, body);
    const [account, scope] = placeOf(c, given);
    const old = agentOf(c, account, scope);
    const { operator, privateKey } = old.entity;
    expectSame("operator", operator, given.operator);
    // Unconfirmed: that an update passes over this flag, which cannot change, rather than refuse another value.
    const { existingInstallation } = old.entity.metadata ?? {};
    const metadata = given.metadata || existingInstallation ? { ...given.metadata, existingInstallation } : undefined;
    return c.json(view(account.update(agents, old, { ...given, metadata, operator, privateKey }), false));
  })
  // Unconfirmed: that an agent which still has clusters, repositories or applications cannot be deleted.
  .delete("/:agent", (c) => {
    const account = classicAccount(c);
    const row = agentOf(c, account, queryScope(c));
    account.delete(agents, row);
    return c.json(view(row, false));
  })
  .post("/:agent/deployment-spec/yaml", (c) => manifest(c, "Deployment"))
  .post("/:agent/operator/yaml", (c) => manifest(c, "GitopsAgent"));
