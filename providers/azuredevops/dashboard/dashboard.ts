import type { AzureDevOps } from "../../../clients/azuredevops";
import { path } from "../../../clients/http";
import { STABLE, integer, string } from "../../core";
import { locateInProject } from "../core/projects";
import { guid, inProject, notBlank } from "../fields";
import { sameName } from "../names";
import { azuredevops } from "../vendor";
import { within } from "../within";
import { FIRST_DASHBOARD, dashboardsOf, teamOf, type Dashboard } from "./dashboards";

async function widgetsOn(
  client: AzureDevOps,
  owner: { projectId?: string; teamId?: string },
  id: string,
): Promise<string[]> {
  const dashboards = dashboardsOf({ ...owner, projectId: owner.projectId as string });
  const { widgets = [] } = await client.dashboard.get<Dashboard>(path`${dashboards}/${id}`, { holding: "id" });
  return widgets.map(({ name }) => `widget ${JSON.stringify(name ?? "")}`);
}

/** A dashboard of a project or of a team. Its widgets are left alone, and it is not deleted unasked while it has any. */
export const dashboard = azuredevops.resource({
  type: "Dashboard",
  inputs: {
    ...inProject,
    /** The id of the team that owns it. Unset, it belongs to the project. */
    teamId: string({ ...guid, replaceOnChange: true, inBody: false, references: "Team" }),
    /** The dashboard's name, unique among its owner's. */
    name: string({ ...notBlank, autoName: true }),
    /** What it shows. */
    description: string({ maxLength: 128, cleared: "" }),
    /** The minutes between automatic refreshes: 5, or 0 for none. */
    refreshInterval: integer({ default: 0, validate: (minutes) => ![0, 5].includes(minutes) && "must be 0 or 5" }),
  },
  outputs: {
    /** The id of the team or user that owns it. */
    ownerId: string(STABLE),
  },
  holds: async ({ client, id, state }) => (await widgetsOn(client, state, id)).length > 0 && "its widgets",
  contents: ({ client, id, state }) => widgetsOn(client, state, id),
  identity: ["projectId", "teamId", "name"],
  importId: ["{projectId}/{teamId}/{id}", "{projectId}/{id}"],
  locate: locateInProject,
  listing: within("Project", async ({ client, parent: { id: projectId } }) =>
    (await client.dashboard.list<Dashboard>(dashboardsOf({ projectId }))).map((one) => ({
      id: one.id,
      at: { projectId, teamId: teamOf(one) },
      builtIn: !!teamOf(one) && one.name === FIRST_DASHBOARD,
    })),
  ),

  async find({ client, inputs }) {
    // A project's list also holds the dashboards of its teams.
    const all = await client.dashboard.list<Dashboard>(dashboardsOf(inputs));
    return all.find((other) => sameName(other.name, inputs.name) && (inputs.teamId || !teamOf(other)))?.id;
  },

  async read({ client, id, state }) {
    const found = await client.dashboard.find<Dashboard>(path`${dashboardsOf(state)}/${id}`);
    return found && { ...found, teamId: teamOf(found) };
  },

  create: async ({ client, inputs, body }) => (await client.dashboard.post<Dashboard>(dashboardsOf(inputs), body)).id,

  // A PUT replaces the dashboard, and its widgets if it lists any, so those and the owner go back as they came.
  // https://github.com/MicrosoftDocs/vsts-rest-api-specs/blob/adb28786/specification/dashboard/7.1/dashboard.json#L535
  update: ({ client, id, inputs, merged, live }) =>
    client.dashboard.put(path`${dashboardsOf(inputs)}/${id}`, { ...merged, ownerId: live.ownerId }),

  delete: ({ client, id, state }) => client.dashboard.delete(path`${dashboardsOf(state)}/${id}`),
});
