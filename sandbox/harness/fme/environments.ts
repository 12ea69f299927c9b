import { Hono } from "hono";
import { z } from "zod";
import { sha256 } from "../../core/digests";
import { parse, readBody, type Call, type Env } from "../core/request";
import { FmeError, expectVacant } from "./errors";
import { allTargeted, remove, type Environment, type Workspace } from "./model";
import { byIdOrName, environmentOf, ownerOf, stamp, workspaceOf } from "./workspaces";

const principals = z
  .array(z.strictObject({ id: z.string().min(1), name: z.string().nullish(), type: z.string() }))
  .nullish();
const flag = z.boolean().default(false);

const body = z.strictObject({
  name: z.string().min(1).max(20),
  production: flag,
  changePermissions: z
    .strictObject({
      allowKills: flag,
      areApprovalsRequired: flag,
      areApproversRestricted: flag,
      approvers: principals,
      areEditorsRestricted: flag,
      editors: principals,
      approvalSkippableBy: principals,
    })
    .prefault({}),
});

const patch = z.array(
  z.strictObject({
    op: z.literal("replace"),
    path: z.string().regex(/^\/(name|production|changePermissions(\/[a-z]+)?)$/i),
    value: z.unknown(),
  }),
);

const reference = z.strictObject({ type: z.string(), id: z.string() });

const keyBody = z.strictObject({
  name: z.string().min(1),
  apiKeyType: z.enum(["server_side", "client_side"]),
  roles: z.array(z.string()).nullish(),
  workspace: reference,
  environments: z.tuple([reference]),
});

function issueKey(c: Call, workspace: Workspace, { id }: Environment): string {
  const key = sha256(stamp(c).id).slice(0, 36);
  workspace.apiKeys.push({ key, environmentId: id });
  return key;
}

/** Unconfirmed: that two environments of a workspace cannot share a name. */
function expectFreeName(workspace: Workspace, name: string, own?: Environment): void {
  expectVacant(
    workspace.environments.find((one) => one !== own && one.name === name),
    `Environment ${name}`,
  );
}

// Only the replies to writes show permissions, and only that to the create shows keys.
// https://github.com/harness/harness-go-sdk/blob/v0.8.20/harness/split/environments.go
export const environmentRoutes = new Hono<Env>()
  .get("/environments/ws/:workspace", (c) =>
    c.json(workspaceOf(c).environments.map(({ id, name, production }) => ({ id, name, production }))),
  )
  .post("/environments/ws/:workspace", async (c) => {
    const [given, workspace] = [await readBody(c, body), workspaceOf(c)];
    expectFreeName(workspace, given.name);
    const environment = { id: stamp(c).id, ...given };
    workspace.environments.push(environment);
    // Unconfirmed: that it gets one key of each type.
    const apiTokens = ["server_side", "client_side"].map((apiKeyType) => ({
      id: issueKey(c, workspace, environment),
      name: apiKeyType,
      type: "api_key",
      apiKeyType,
    }));
    return c.json({ ...environment, type: "environment", apiTokens });
  })
  .patch("/environments/ws/:workspace/:environment", async (c) => {
    const [operations, workspace] = [await readBody(c, patch), workspaceOf(c)];
    const environment = environmentOf(c, workspace);
    const { id, ...draft }: Record<string, unknown> = structuredClone({ ...environment });
    for (const { path, value } of operations) {
      const [, outer = "", inner] = path.split("/");
      draft[outer] = inner ? { ...(draft[outer] as object), [inner]: value } : value;
    }
    const patched = parse(body, draft);
    expectFreeName(workspace, patched.name, environment);
    return c.json({ ...Object.assign(environment, patched), type: "environment" });
  })
  .delete("/environments/ws/:workspace/:environment", (c) => {
    const workspace = workspaceOf(c);
    const environment = environmentOf(c, workspace);
    if (workspace.apiKeys.some(({ environmentId }) => environmentId === environment.id)) {
      throw new FmeError(400, `Environment ${environment.name} has API keys`);
    }
    remove(workspace.environments, environment);
    // Unconfirmed: that its definitions go with it, and do not stop the delete.
    for (const one of allTargeted(workspace)) {
      one.definitions = one.definitions.filter(({ environmentId }) => environmentId !== environment.id);
    }
    return c.json(true);
  })
  // The reply has no id, as often in production.
  // https://github.com/harness/terraform-provider-harness/blob/v0.45.0/internal/service/split/resource_fme_api_key.go
  .post("/apiKeys", async (c) => {
    const given = await readBody(c, keyBody);
    const workspace = workspaceOf(c, given.workspace.id);
    const environment = byIdOrName(workspace.environments, given.environments[0].id, "environment");
    return c.json({ ...given, type: "api_key", key: issueKey(c, workspace, environment) });
  })
  .get("/apiKeys/:key", () => {
    throw new FmeError(405, "Method Not Allowed");
  })
  .delete("/apiKeys/:key", (c) => {
    const [workspace, key] = ownerOf(c, "the API key", ({ apiKeys }) =>
      apiKeys.find(({ key }) => key === c.req.param("key")),
    );
    remove(workspace.apiKeys, key);
    return c.json(true);
  });
