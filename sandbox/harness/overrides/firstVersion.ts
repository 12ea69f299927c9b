// The first override API: one service in one environment, upserted, and read through a list.
import { Hono } from "hono";
import { z } from "zod";
import { expectSame, invalid } from "../core/errors";
import { required, text } from "../core/fields";
import type { Row } from "../core/kind";
import { sizedPage } from "../core/listing";
import { scopeView, success } from "../core/replies";
import { classicAccount, queryScope, readBody, requiredQuery, type Call, type Env } from "../core/request";
import { resolveReference, scopeIn, type Scope } from "../core/scope";
import { environments } from "../definitions/kinds";
import { generateYaml, readSection } from "../yaml/document";
import {
  derivedIdentifier,
  findByTarget,
  overrides,
  overrideSpec,
  ownersOf,
  storageIn,
  type Override,
  type Target,
} from "./kind";

const body = z.strictObject({
  orgIdentifier: text,
  projectIdentifier: text,
  environmentIdentifier: required,
  serviceIdentifier: required,
  yaml: required,
});
const document = overrideSpec.extend({ environmentRef: text, serviceRef: text });

/** Above a project, Harness stores a bare reference with its scope in front. */
function qualified(reference: string, scope: Scope): string {
  const { org, project, identifier } = resolveReference(reference, scope);
  return project ? identifier : `${org ? "org" : "account"}.${identifier}`;
}

function targetOf(scope: Scope, environment: string, service: string): Target {
  const [environmentRef, serviceRef] = [qualified(environment, scope), qualified(service, scope)];
  return { type: "ENV_SERVICE_OVERRIDE", environmentRef, serviceRef, infraIdentifier: null, clusterIdentifier: null };
}

function view(c: Call, row: Row<Override>): object {
  const { entity } = row;
  const { environmentRef, serviceRef } = entity.target;
  const spec = readSection(entity.yaml, "overrides", overrideSpec);
  const yaml = entity.firstVersionYaml ?? generateYaml({ serviceOverrides: { environmentRef, serviceRef, ...spec } });
  return { accountId: classicAccount(c).id, ...scopeView(row), environmentRef, serviceRef, yaml };
}

export const firstVersionRoutes = new Hono<Env>()
  .post("/", async (c) => {
    const [account, request] = [classicAccount(c), await readBody(c, body)];
    const scope = scopeIn(request);
    const target = targetOf(scope, request.environmentIdentifier, request.serviceIdentifier);
    const { environmentRef, serviceRef, ...spec } = readSection(request.yaml, "serviceOverrides", document);
    expectSame("environmentRef in YAML", target.environmentRef, environmentRef && qualified(environmentRef, scope));
    expectSame("serviceRef in YAML", target.serviceRef, serviceRef && qualified(serviceRef, scope));
    const owners = ownersOf(account, scope, target);

    const old = findByTarget(account, scope, target);
    const identifier = old?.identifier ?? derivedIdentifier(target);
    const texts = { yaml: generateYaml({ overrides: spec }), firstVersionYaml: request.yaml };
    const content = { identifier, name: identifier, tags: {}, target, ...texts };
    const storage = storageIn(account);
    const row = old
      ? storage.update(old, content, null)
      : storage.create({ ...scope, identifier }, content, null, owners);
    return success(c, view(c, row));
  })
  .get("/", (c) => {
    const [account, scope] = [classicAccount(c), queryScope(c)];
    const [environment, service] = [requiredQuery(c, "environmentIdentifier"), c.req.query("serviceIdentifier")];
    account.get(environments, resolveReference(environment, scope));
    const isListed = ({ entity: { target } }: Row<Override>): boolean =>
      target.type === "ENV_SERVICE_OVERRIDE" &&
      target.environmentRef === qualified(environment, scope) &&
      (!service || target.serviceRef === qualified(service, scope));
    const rows = account.list(overrides, scope).filter(isListed);
    return sizedPage(c, rows, (row) => view(c, row));
  })
  .delete("/", (c) => {
    const [account, scope] = [classicAccount(c), queryScope(c)];
    const target = targetOf(scope, requiredQuery(c, "environmentIdentifier"), requiredQuery(c, "serviceIdentifier"));
    const row = findByTarget(account, scope, target);
    if (!row) throw invalid(`Service Override [${derivedIdentifier(target)}] does not exist`);
    account.delete(overrides, row);
    return success(c, true);
  });
