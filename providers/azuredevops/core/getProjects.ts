import { list, object, string } from "../../core";
import { digestId } from "../digestId";
import { notBlank } from "../fields";
import { sameName } from "../names";
import { azuredevops } from "../vendor";
import { PROJECTS, type Project } from "./projects";

/** Lists the organization's projects. */
export const getProjects = azuredevops.lookup({
  name: "getProjects",
  inputs: {
    /** Only the project of this name. */
    name: string(notBlank),
    /** Only the projects in this state. */
    state: string({
      oneOf: ["all", "createPending", "deleted", "deleting", "new", "unchanged", "wellFormed"],
      ignoreCase: true,
      default: "all",
    }),
  },
  outputs: {
    /** A hash of the state and the names found. */
    id: string(),
    /** The projects, which may be none. */
    projects: list(
      object({
        /** The project's name. */
        name: string(),
        /** The project's id. */
        projectId: string({ readFrom: "id" }),
        /** The project's URL in the API. */
        projectUrl: string({ readFrom: "url" }),
        /** The project's state, which is `wellFormed` when it can be used. */
        state: string(),
      }),
    ),
  },

  async run({ client, inputs: { name, state } }) {
    const all = await client.core.list<Project>(PROJECTS, { stateFilter: state });
    const projects = all.filter((project) => name === undefined || sameName(project.name, name));
    const names = projects.map((project) => project.name).join("-") || (name ?? "");
    return { id: digestId("projects", state + names), projects };
  },
});
