import type { Entity } from "../../../clients/harness";
import { listAppProjects } from "../../../clients/harness/gitops";
import { retryWhile } from "../../../clients/http";
import { STABLE, isEmpty, objectLookup, getOwn, pick, string, omit, type Objection, type ValuesOf } from "../../core";
import { block } from "../shared/block";
import { agreeOn, listedIn } from "../shared/listing";
import { scopePrefix } from "../shared/targets";
import { harness } from "../vendor";
import { appProjectFields } from "./appProjectFields";
import { agentChild, readChild, type ChildOptions } from "./child";
import { agentAddress, upsertField, withoutAccount } from "./fields";
import { KUBERNETES_NAME } from "./metadata";

/** About three seconds. */
const TRIES_WHILE_REFERENCED = 8;

const inputs = {
  ...agentAddress,
  ...upsertField,
  /** Its name, where its metadata has none. */
  queryName: string({
    pattern: KUBERNETES_NAME,
    replaceOnChange: true,
    serverDefault: true,
    ...STABLE,
    inBody: false,
    readFrom: "metadata.name",
  }),
  /** The project, as Argo CD has it. */
  projects: block(appProjectFields, { required: true, wire: "project", ...STABLE }),
};

type AppProject = ValuesOf<typeof inputs>;

const nameOf = ({ projects, queryName }: Partial<AppProject>): string | undefined =>
  projects?.[0]?.metadatas[0]?.name || queryName;

function needsOneName(project: AppProject): Objection {
  if (!nameOf(project)) return { path: "projects[0].metadatas[0].name", reason: "is required" };
  return (
    !!project.queryName &&
    project.queryName !== nameOf(project) && {
      path: "queryName",
      reason: "must be the name in projects[0].metadatas[0]",
    }
  );
}

const withMetadata = (project: unknown, more: Entity): Entity => ({
  metadata: { ...Object(getOwn(project, "metadata")), ...more } as Entity,
  spec: getOwn(project, "spec"),
});

const options: ChildOptions<AppProject> = {
  kind: "projects",
  holder: "metadata",
  idOf: nameOf,
  argoKey: nameOf,
  upserts: ({ upsert }) => upsert,
};

/** An Argo CD project: what a group of applications may deploy, from where and to where. */
export const gitopsAppProject = agentChild(options, {
  type: "platform.GitopsAppProject",
  inputs,
  validate: needsOneName,
  identity: ["orgId", "projectId", "agentId", "queryName"],
  idFrom: ["queryName", "projects[0].metadatas[0].name"],
  // They are the agent's own, though the scopes that it serves can reach them too. Argo CD makes `default` itself.
  // https://github.com/argoproj/argo-cd/blob/37ee0097cf/server/server.go#L293
  listing: {
    ...listedIn(["platform.GitOpsAgent"], async ({ client, scope, parent }) => {
      const at = { agentId: scopePrefix(scope) + parent.id };
      const names = await listAppProjects(client, { ...scope, ...at });
      return names.map((name) => ({ identifier: name, label: name, harnessManaged: name === "default", at }));
    }),
    // The listing has the agent's own scope, and a stack may reach it from one inside.
    overlaps: (own, listed) =>
      agreeOn("id", "agentId", ...["orgId", "projectId"].filter((part) => listed[part]))(own, listed),
  },
  deriveInputs: (derived) => omit(withoutAccount(derived), "queryName"),

  async holds({ client, id, state }) {
    const live = await readChild(options, client, id, state);
    const roles = (getOwn(live?.spec, "roles") ?? []) as Entity[];
    return roles.some(({ jwtTokens }) => !isEmpty(jwtTokens)) && "the tokens that were issued for its roles";
  },
  afterRead: (found) => ({ ...found, project: { metadata: found.metadata, spec: found.spec ?? {} } }),
  override: (family) => ({
    create(context) {
      const project = withMetadata(context.body.project, { name: nameOf(context.inputs) ?? "" });
      return family.create({ ...context, body: { ...context.body, project } });
    },
    update(context) {
      const resourceVersion = getOwn(context.live.metadata, "resourceVersion");
      const project = withMetadata(context.merged.project, { resourceVersion });
      return family.update({ ...context, merged: { project } });
    },
    // Just after an application is deleted, Argo CD still counts it and refuses to delete its project.
    // https://github.com/harness/terraform-provider-harness/blob/cb1a0595117c539a2ef7f94b019ec9591fff21cd/internal/service/platform/gitops/project/resource_gitops_app_project.go#L718
    delete: (context) =>
      retryWhile(
        TRIES_WHILE_REFERENCED,
        `the applications of ${context.id} to go`,
        ({ message }) => /project is referenced by/i.test(message),
        () => family.delete(context),
      ),
  }),
});

/** Checks that an agent has an Argo CD project. */
export const getGitopsAppProject = objectLookup(harness, {
  name: "platform.getGitopsAppProject",
  address: {
    ...pick(inputs, "orgId", "projectId", "agentId"),
    /** The project's name. */
    queryName: string(),
  },
  outputs: {
    ...pick(inputs, "accountId", "queryName"),
    /** The project's name. */
    id: string({ readFrom: "metadata.name" }),
  },
  expectable: ["accountId"],
  async find(client, state) {
    if (!state.queryName) throw new Error("queryName is required.");
    return readChild(options, client, state.queryName, state);
  },
});
