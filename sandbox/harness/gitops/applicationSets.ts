// https://github.com/harness/mcp-server/blob/59bfd120f9619cf1b232825a2286bfacc6d7ee0c/src/registry/toolsets/gitops.ts#L906
import { Hono } from "hono";
import { z } from "zod";
import { invalid } from "../core/errors";
import type { Row } from "../core/kind";
import { readBody, type Call, type Env } from "../core/request";
import { sameScope } from "../core/scope";
import { applicationSetSpec } from "./applicationSetSpec";
import { childKind, Children, type Child } from "./children";
import { metadata, stamped } from "./metadata";
import { bool } from "./proto";

const request = z.strictObject({
  applicationset: z.strictObject({ metadata, spec: applicationSetSpec }),
  upsert: bool,
});

type ApplicationSet = z.output<typeof request>["applicationset"];

export const applicationSets = childKind<ApplicationSet>("GitOpsApplicationSet");

export const applicationSetView = (appset: ApplicationSet): object => ({ identifier: appset.metadata.uid, appset });

function reply(c: Call, { entity: { value }, org, project, version }: Row<Child<ApplicationSet>>): Response {
  const appset = { ...value, metadata: { ...value.metadata, generation: String(version + 1) } };
  const { accountIdentifier, agentIdentifier } = c.req.query();
  return c.json({
    accountIdentifier,
    orgIdentifier: org,
    projectIdentifier: project,
    agentIdentifier,
    ...applicationSetView(appset),
  });
}

/** Nothing is generated. Unconfirmed: which project Harness gives a template that names none. */
export const applicationSetRoutes = new Hono<Env>()
  .post("/", async (c) => {
    const [children, { applicationset, upsert }] = [new Children(c, applicationSets), await readBody(c, request)];
    const { name } = applicationset.metadata;
    const scope = { org: c.req.query("orgIdentifier"), project: c.req.query("projectIdentifier") };
    const old = upsert ? children.all().find((row) => row.entity.argoKey === name && sameScope(row, scope)) : undefined;
    const { template = {} } = applicationset.spec;
    const value = {
      metadata: stamped(applicationset.metadata, children.agent, old?.entity.value.metadata),
      spec: {
        ...applicationset.spec,
        template: { ...template, spec: { ...template.spec, project: template.spec?.project ?? "default" } },
      },
    };
    return reply(c, children.create(value.metadata.uid ?? "", name, value, upsert));
  })
  .put("/", async (c) => {
    const [children, { applicationset }] = [new Children(c, applicationSets), await readBody(c, request)];
    if (!applicationset.metadata.uid) throw invalid("metadata.uid is required");
    if (!applicationset.spec.template?.spec?.project) throw invalid("resource name may not be empty");
    const old = children.get(applicationset.metadata.uid);
    const value = {
      ...applicationset,
      metadata: stamped(applicationset.metadata, children.agent, old.entity.value.metadata),
    };
    return reply(c, children.update(old, old.entity.argoKey, value));
  })
  .get("/:id", (c) => reply(c, new Children(c, applicationSets).get()))
  .delete("/:id", (c) => {
    const children = new Children(c, applicationSets);
    return children.delete(children.get());
  });
