import type { Entity } from "../../../clients/harness";
import { childrenOf } from "../../../clients/harness/gitops";
import type { Query } from "../../../clients/http";
import {
  STABLE,
  boolean,
  hasUnknown,
  list,
  objectLookup,
  getOwn,
  pick,
  string,
  omit,
  type Objection,
  type Values,
  type ValuesOf,
} from "../../core";
import { block } from "../shared/block";
import { projectScope } from "../shared/fields";
import { inProjects } from "../shared/listing";
import { expectOwnAccount } from "../shared/scope";
import { APP_PROJECT, CLUSTER, REPOSITORY } from "../shared/targets";
import { harness } from "../vendor";
import { applicationFields } from "./applicationFields";
import { agentChild, childrenCollide, isReachable, readChild, without, type ChildOptions } from "./child";
import { agentAddress, NEXT_WRITE, THE_DELETE, upsertField, withoutAccount } from "./fields";
import { agentChildrenIn } from "./listing";
import { KUBERNETES_NAME } from "./metadata";

const nameInMetadata = (inputs: Values): unknown => ["applications", 0, "metadatas", 0, "name"].reduce(getOwn, inputs);

const projectInSpec = (inputs: Values): unknown => ["applications", 0, "specs", 0, "project"].reduce(getOwn, inputs);

const inputs = {
  ...agentAddress,
  ...upsertField,
  /** The identifier of its project's organization. */
  orgId: { ...projectScope.orgId, wire: "orgIdentifier" },
  /** The identifier of its project. */
  projectId: { ...projectScope.projectId, wire: "projectIdentifier" },
  /** Its name, and the resource's id. Unique for its agent. Unset, that is the one in its metadata, if there is one. */
  name: string({
    pattern: KUBERNETES_NAME,
    replaceOnChange: true,
    serverDefault: true,
    ...STABLE,
    inBody: false,
    autoName: {
      maxLength: 53,
      fit: (name: string) =>
        name
          .toLowerCase()
          .replace(/[^a-z0-9]+/g, "-")
          .replace(/^-/, "") || "app",
      unless: (given: Values) => !!nameInMetadata(given),
    },
  }),
  /** A name for the program's own use. It can change only to `name`, or with it. */
  identifier: string({ local: "Harness knows an application by its name", deprecated: "Use name." }),
  /** Its kind in Kubernetes. */
  kind: string({
    local: "there is only one kind",
    unusedWhen: ({ kind }) => kind !== "Application" && "as Harness makes no kind but Application",
  }),
  /** The application, as Argo CD has it. */
  applications: block(applicationFields, {
    required: true,
    wire: "application",
    // Every write can raise its generation.
    changesWith: ["project", "clusterId", "repoId", "repoIds", "skipRepoValidation"],
  }),
  /** Its Argo CD project, where its spec names none. */
  project: string({
    serverDefault: true,
    inBody: false,
    readFrom: "application.spec.project",
    changesWith: ["applications"],
    unusedWhen: (given) =>
      !!projectInSpec(given) &&
      projectInSpec(given) !== given.project &&
      "beside the project in applications[0].specs[0]",
    references: APP_PROJECT,
  }),
  /** The `GitOpsCluster` that it deploys to. */
  clusterId: string({ required: true, minLength: 1, wire: "clusterIdentifier", references: CLUSTER }),
  /** The `GitOpsRepository` of its `source`. */
  repoId: string({ wire: "repoIdentifier", references: REPOSITORY }),
  /** The `GitOpsRepository` of each of its `sources`. */
  repoIds: list(string({ references: REPOSITORY }), { wire: "repoIdentifiers" }),
  /** Whether it may come from a repository that Harness does not have. */
  skipRepoValidation: boolean(),
  /** Whether Argo CD checks that it can render the manifests before it saves. */
  validate: boolean({ local: NEXT_WRITE }),
  /** Whether deleting it also deletes all that it deployed. Unset, that keeps running. */
  requestCascade: boolean({ local: THE_DELETE }),
  /** Whether such a delete waits for what it deployed. */
  requestPropagationPolicy: string({
    oneOf: ["foreground", "background"],
    ignoreCase: true,
    local: THE_DELETE,
    unusedWhen: ({ requestCascade }) => !requestCascade && "without requestCascade",
  }),
  /** Whether a delete first takes off its finalizers. */
  optionsRemoveExistingFinalizers: boolean({ local: THE_DELETE }),
  /** Whether Harness forgets it even if the agent does not delete it. */
  forceDelete: boolean({ local: THE_DELETE }),
};

type Application = ValuesOf<typeof inputs>;

const nameOf = (application: Partial<Application>): string =>
  String(nameInMetadata(application) ?? application.name ?? "");

function mustAgree(application: Application): Objection {
  const { name, repoId, repoIds, skipRepoValidation } = application;
  if (name && name !== nameOf(application))
    return { path: "name", reason: "must be the name in applications[0].metadatas[0]" };
  return (
    !repoId &&
    !repoIds?.length &&
    !skipRepoValidation && { path: "repoId", reason: "or repoIds is required, unless skipRepoValidation is set" }
  );
}

/** The body and the query of a write. */
function requestOf(name: string, inputs: Application, wire: Values): [Entity, Query] {
  const [metadata, spec] = ["metadata", "spec"].map((key) => Object(getOwn(wire.application, key)) as Entity);
  const application = {
    metadata: { ...metadata, name },
    spec: { ...spec, project: inputs.project || spec?.project },
  };
  const links = pick(wire, "clusterIdentifier", "repoIdentifier", "repoIdentifiers", "skipRepoValidation");
  return [{ application, validate: inputs.validate }, links as Query];
}

const options: ChildOptions<Application> = {
  kind: "applications",
  holder: "app",
  idOf: nameOf,
  argoKey: nameOf,
  upserts: ({ upsert }) => upsert,
  deleteQuery: (state) => ({
    // When this is left out Argo CD takes it for true, and deletes the workloads.
    // https://github.com/argoproj/argo-cd/blob/37ee0097cf/server/application/application.go#L1181
    "request.cascade": state.requestCascade === true,
    "request.propagationPolicy": (state.requestCascade && state.requestPropagationPolicy) || undefined,
    "options.removeExistingFinalizers": state.optionsRemoveExistingFinalizers,
    "options.forceDelete": state.forceDelete,
  }),
};

/** An update sends this back, so it has no status, which every sync changes, and no version, which would be stale. */
function withApplication(found: Entity): Entity {
  const metadata = without(getOwn(found.app, "metadata"), "resourceVersion", "managedFields", "creationTimestamp");
  return { ...found, application: { metadata, spec: getOwn(found.app, "spec") } };
}

/** An application set makes its applications, and makes one again that is deleted. */
function isGenerated({ applications }: Partial<Application>): boolean {
  return !!applications?.[0]?.metadatas[0]?.ownerReferences?.some(({ kind }) => kind === "ApplicationSet");
}

/** An Argo CD application. Deleting it leaves what it deployed, unless `requestCascade` is set. */
export const gitOpsApplications = agentChild(options, {
  type: "platform.GitOpsApplications",
  inputs,
  validate: mustAgree,
  identity: ["orgId", "projectId", "agentId", "name"],
  idFrom: ["name", "applications[0].metadatas[0].name"],
  importId: "{orgId}/{projectId}/{agentId}/{id}",
  listing: {
    ...inProjects((where) => agentChildrenIn(where, "applications")),
    isBuiltIn: (_, state) => isGenerated(state),
  },
  deriveInputs: (derived) => omit(withoutAccount(derived), "project"),
  holds: async ({ state }) => state.requestCascade && "all that it deployed, as requestCascade is set",

  afterRead: withApplication,
  override: () => ({
    async create({ client, inputs, body }) {
      expectOwnAccount(client, inputs);
      const [request, query] = requestOf(nameOf(inputs), inputs, body);
      await childrenOf(client, "applications", inputs).create({ ...request, upsert: inputs.upsert }, query);
      return nameOf(inputs);
    },
    update({ client, id, inputs, merged }) {
      expectOwnAccount(client, inputs);
      return childrenOf(client, "applications", inputs).update(id, ...requestOf(id, inputs, merged));
    },
  }),
  async judge({ state, inputs, changed }) {
    const { identifier } = inputs;
    const isRelabelled = changed.includes("identifier") && !!state.identifier && !!identifier && !hasUnknown(inputs);
    if (!isRelabelled || identifier === nameOf(inputs) || nameOf(inputs) !== nameOf(state)) return {};
    throw new Error(
      "a new identifier renames nothing, as Harness knows an application by its name. Change name, or remove identifier.",
    );
  },
  async vetReplacement({ client, state, inputs }) {
    if (!childrenCollide(options, state, inputs)) return;
    const repositories = inputs.skipRepoValidation ? [] : [inputs.repoId || [], inputs.repoIds ?? []].flat();
    const named = [["clusters", inputs.clusterId] as const, ...repositories.map((id) => ["repositories", id] as const)];
    for (const [kind, reference] of named) {
      if (await isReachable(client, kind, reference, inputs)) continue;
      throw new Error(
        `the old application would be deleted and the new one refused: ${reference} is not among the ${kind} ` +
          "that its project can use. Make it first, or refer to it by its `id` output.",
      );
    }
  },
});

/** Reads an Argo CD application. */
export const getGitopsApplications = objectLookup(harness, {
  name: "platform.getGitopsApplications",
  address: {
    ...pick(inputs, "orgId", "projectId", "agentId", "identifier"),
    /** Its name. */
    name: string({ required: true }),
  },
  outputs: {
    ...pick(
      inputs,
      "accountId",
      "applications",
      "project",
      "kind",
      "clusterId",
      "repoId",
      "repoIds",
      "skipRepoValidation",
    ),
    ...pick(
      inputs,
      "upsert",
      "validate",
      "requestCascade",
      "requestPropagationPolicy",
      "optionsRemoveExistingFinalizers",
    ),
    /** Its name. */
    id: string({ readFrom: "name" }),
  },
  expectable: ["accountId"],
  find: (client, state) =>
    readChild(options, client, state.name, state).then((found) => found && withApplication(found)),
});
