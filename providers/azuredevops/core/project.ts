import { awaitOperation, type AzureDevOps, type OperationReference } from "../../../clients/azuredevops";
import { poll } from "../../../operation";
import { ignoreErrors } from "../../../clients/http";
import { ACCOUNT, hasUnknown, map, pick, string } from "../../core";
import { urlName } from "../fields";
import { confirmGone } from "../gone";
import { sameName } from "../names";
import { forgetScopes } from "../graph/groups";
import { azuredevops } from "../vendor";
import { FEATURES, changeFeatures, featureKeys, readFeatures, writeFeatures } from "./features";
import { canMigrate, migrate, processNamed, processOf } from "./projectProcess";
import { PROJECTS, findProject, isDeletedProject, projectPath, type Project } from "./projects";

/** A project: the home of repositories, pipelines and boards. A Git project starts with a repository of its name. */
export const project = azuredevops.resource({
  type: "Project",
  inputs: {
    /** The project's name, unique in the organization. */
    name: string(urlName),
    /** What the project is for. */
    description: string({ cleared: "" }),
    /** Whether people outside the organization can see it. */
    visibility: string({ oneOf: ["private", "public"], default: "private" }),
    /** The kind of version control that it starts with. */
    versionControl: string({
      wire: "capabilities.versioncontrol.sourceControlType",
      oneOf: ["Git", "Tfvc"],
      ignoreCase: true,
      default: "Git",
      replaceOnChange: true,
    }),
    /**
     * The work item process: `Agile`, `Basic`, `CMMI`, `Scrum` or a custom one. `""` takes the organization's default.
     * Unset, it counts only at creation. A change migrates the project if both processes come from the same system one.
     */
    workItemTemplate: string({
      readFrom: "process.name",
      default: "Agile",
      replaceOnChange: true,
      inBody: false,
      indirect: "the process is sent by its id",
      references: { type: "WorkitemtrackingprocessProcess", output: "name" },
      normalize: (name) => name.trim().toLowerCase(),
      // Whichever process was the default at creation answers to a blank name.
      normalizeEcho: (name, { workItemTemplate }) => String(workItemTemplate).trim() && name.trim().toLowerCase(),
    }),
    /**
     * Sets `boards`, `repositories`, `pipelines`, `testplans` or `artifacts` to `enabled` or `disabled`. A feature that
     * is not named is left alone, and one that is removed from here is put back as it was.
     */
    features: map(string({ oneOf: ["enabled", "disabled"] }), { keys: FEATURES, inBody: false }),
  },
  outputs: {
    /** The id of the work item process. */
    processTemplateId: string({ readFrom: "process.id", changesWith: ["workItemTemplate"] }),
  },
  holds: "its repositories, work items and pipelines",
  claims: ({ features }, id) => (id ? featureKeys(id, features) : []),
  identity: ["name"],
  importId: "{id}",
  listing: {
    within: [ACCOUNT],
    isScope: true,
    run: async ({ client }) => (await client.core.list<Project>(PROJECTS)).map(({ id }) => ({ id })),
  },

  async locate({ client, parts }) {
    const found = await findProject(client, parts.id);
    return found && { id: found.id };
  },

  find: async ({ client, inputs }) => (await findProject(client, inputs.name))?.id,

  async read({ client, id, state, isRefresh }) {
    const found = await findProject(client, id);
    if (!found) {
      if (isRefresh) await confirmDeleted(client, id);
      return undefined;
    }
    // A project that is being made or deleted has no features to ask about.
    const named = found.state === "wellFormed" ? Object.keys(state.features ?? {}) : [];
    const [process, features] = await Promise.all([
      processOf(client, found),
      named.length > 0 ? readFeatures(client, id, named) : undefined,
    ]);
    return { ...found, process: process ?? { id: state.processTemplateId }, features };
  },

  async create({ client, inputs, body }) {
    const processTemplate = { templateTypeId: (await processNamed(client, inputs.workItemTemplate)).id };
    const capabilities = { ...(body.capabilities as object), processTemplate };
    const queued = await client.core.post<OperationReference>(PROJECTS, { ...body, capabilities });
    await awaitOperation(client, "the project's creation", queued);
    // The operation does not say which project it made, so that is read by its name.
    // https://github.com/microsoft/terraform-provider-azuredevops/blob/5152042c/azuredevops/internal/service/core/resource_project.go#L134
    return (await poll("the project to appear", () => findProject(client, inputs.name))).id;
  },

  async complete({ client, id, inputs, live }) {
    // When the reply to the create was lost, its operation may still be running.
    if (live.state !== "wellFormed") {
      await poll("the project to be ready", async () => {
        const found = await findProject(client, id);
        if (!found) throw new Error("the server gave up creating the project. Run `pulumi refresh`, and then `up`.");
        return found.state === "wellFormed";
      });
    }
    await writeFeatures(client, id, inputs.features);
  },

  async update({ client, id, inputs, prior, live, body, changed, entries }) {
    const edited = (["description", "visibility"] as const).filter((field) => changed(field));
    const renames = changed("name") && !sameName(live.name, inputs.name);
    if (renames || edited.length > 0) {
      const edits = { ...pick(body, ...edited), name: renames ? inputs.name : undefined };
      const queued = await client.core.patch<OperationReference>(projectPath(id), edits);
      await awaitOperation(client, "the project's update", queued);
    }
    if (changed("workItemTemplate")) await migrate(client, live, inputs.workItemTemplate);
    if (changed("features")) await changeFeatures(client, entries, id, inputs.features, prior.features);
  },

  async judge({ client, id, inputs: { workItemTemplate }, changed }) {
    if (!changed.includes("workItemTemplate")) return {};
    // The name is unknown while the same program makes or changes that process. Assume a migration: `up` asks again.
    const isInPlace = hasUnknown(workItemTemplate) || (await canMigrate(client, id, workItemTemplate));
    return { inPlace: isInPlace ? ["workItemTemplate"] : [] };
  },

  vetReplacement: ({ client, inputs }) => processNamed(client, inputs.workItemTemplate),

  async delete({ client, id }) {
    const queued = await ignoreErrors(
      "notFound",
      client.core.send<OperationReference>({ method: "DELETE", path: projectPath(id) }),
    );
    await (queued ? awaitOperation(client, "the project's deletion", queued.body) : confirmDeleted(client, id));
    forgetScopes(client);
  },
});

/** A project that the credential may not see is "not found" too. The list of deleted ones tells, for four weeks. */
function confirmDeleted(client: AzureDevOps, id: string): Promise<void> {
  return confirmGone({ noun: "project", id, isInBin: () => isDeletedProject(client, id) });
}
