import type { AzureDevOps } from "../../../clients/azuredevops";
import { path, type Path } from "../../../clients/http";
import type { Values } from "../../core";
import { locateInProject } from "../core/projects";
import { sameName } from "../names";

interface Named {
  id: number;
  name: string;
}

interface Scope {
  projectId: string;
}

/** The calls of a collection whose objects have a number, and a name that is unique in their project. */
class NamedInProject {
  constructor(private readonly collection: "environments" | "deploymentgroups") {}

  pathOf({ projectId }: Scope, id?: string | number): Path {
    const all = path`/${projectId}/_apis/distributedtask/${this.collection}`;
    return id === undefined ? all : path`${all}/${id}`;
  }

  async named(client: AzureDevOps, wanted: Scope & { name: string }): Promise<Named | undefined> {
    // The filter may match more than the exact name.
    const found = await client.distributedTask.list<Named>(this.pathOf(wanted), { name: wanted.name });
    return found.find(({ name }) => sameName(name, wanted.name));
  }

  /** To spread into a resource's declaration. */
  readonly calls = {
    importId: "{projectId}/{id}",
    locate: locateInProject,
    find: async ({ client, inputs }: Writing) => (await this.named(client, inputs))?.id.toString(),
    read: ({ client, id, state }: Reading) => client.distributedTask.findOrNull<Named>(this.pathOf(state, id)),
    create: async ({ client, inputs, body }: Writing) =>
      (await client.distributedTask.post<Named>(this.pathOf(inputs), body)).id.toString(),
    update: ({ client, id, inputs, body: { name, description } }: Writing & { id: string }) =>
      client.distributedTask.patch(this.pathOf(inputs, id), { name, description }, { idempotent: true }),
    delete: ({ client, id, state }: Reading) => client.distributedTask.delete(this.pathOf(state, id)),
  };
}

type Reading = { client: AzureDevOps; id: string; state: Scope };
type Writing = { client: AzureDevOps; inputs: Scope & { name: string }; body: Values };

export const environments = new NamedInProject("environments");
export const deploymentGroups = new NamedInProject("deploymentgroups");
