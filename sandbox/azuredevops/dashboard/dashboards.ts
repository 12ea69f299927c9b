import { randomUUID } from "node:crypto";
import { z } from "zod";
import { CALLER } from "../graph/samples";
import type { Area } from "../kit/area";
import type { Call } from "../kit/call";
import { ApiError } from "../kit/errors";
import { cascade, rowsWhere, table, type Organization, type Project } from "../kit/organization";
import { usableProject } from "../kit/projects";
import { byName, empty, list } from "../kit/replies";
import { model, nonBlank, optional, sameName, withDefault } from "../kit/schema";
import { requireTeam, teamsOf } from "../teams/model";
import { seededId } from "../workItemTracking/classificationNodes";

interface Owner {
  projectId: string;
  teamId?: string;
}

interface Dashboard extends Owner {
  id: string;
  name: string;
  description: string;
  refreshInterval: number;
  widgets: object[];
  revision: number;
}

const dashboards = table<Dashboard>("dashboards");

const contents = model(
  {
    name: nonBlank,
    description: withDefault(z.string().max(128), ""),
    refreshInterval: withDefault(z.literal([0, 5]), 0),
    widgets: withDefault(z.array(z.looseObject({})), []),
    eTag: optional(z.string()),
  },
  "_links dashboardScope groupId id lastAccessedDate modifiedBy modifiedDate ownerId position url",
);

/** A team always has a dashboard. The first is made when the project's dashboards are next asked for. */
function addOverviews(org: Organization, project: Project): void {
  const served = new Set([...dashboards(org).values()].map(({ teamId }) => teamId));
  for (const { id: teamId } of teamsOf(org, project).filter(({ id }) => !served.has(id))) {
    const id = seededId(teamId, "dashboard");
    const blank = { name: "Overview", description: "", refreshInterval: 0, widgets: [], revision: 1 };
    dashboards(org).set(id, { id, projectId: project.id, teamId, ...blank });
  }
}

/** It is the team that a URL may leave out, so a lone segment is the project. */
function ownerOf(call: Call): Owner {
  const project = usableProject(call.org, call.param(call.has("project") ? "project" : "team"));
  addOverviews(call.org, project);
  if (!call.has("project")) return { projectId: project.id };
  return { projectId: project.id, teamId: requireTeam(call.org, project, call.param("team")).id };
}

/** Without a team, these are all of the project's, its teams' included. */
function visibleTo(org: Organization, { projectId, teamId }: Owner): Dashboard[] {
  return rowsWhere(dashboards(org), (row) => row.projectId === projectId && row.teamId === (teamId ?? row.teamId));
}

function dashboardOf(call: Call): Dashboard {
  const wanted = call.param("dashboardId");
  const found = visibleTo(call.org, ownerOf(call)).find(({ id }) => sameName(id, wanted));
  if (!found) throw new ApiError(404, "DashboardDoesNotExistException", `Dashboard ${wanted} does not exist.`);
  return found;
}

function present({ org }: Call, { projectId, teamId, revision, ...plain }: Dashboard): object {
  return {
    ...plain,
    eTag: String(revision),
    dashboardScope: teamId ? "project_Team" : "project",
    groupId: teamId,
    ownerId: teamId ?? CALLER.id,
    url: `${org.url}/${projectId}${teamId ? `/${teamId}` : ""}/_apis/Dashboard/Dashboards/${plain.id}`,
  };
}

// The type keys of the refusals below are unconfirmed.
function requireFreeName(org: Organization, owner: Owner, name: string): void {
  const rivals = visibleTo(org, owner).filter((other) => other !== owner && other.teamId === owner.teamId);
  if (!rivals.some((other) => sameName(other.name, name))) return;
  const message = "VS403345: Duplicate name on dashboard. Each dashboard held by a team must use a distinct name.";
  throw new ApiError(400, "DuplicateDashboardNameException", message);
}

function create(call: Call): object {
  const owner = ownerOf(call);
  const { name, description, refreshInterval, widgets } = call.body(contents);
  requireFreeName(call.org, owner, name);
  const dashboard = { ...owner, id: randomUUID(), name, description, refreshInterval, widgets, revision: 1 };
  dashboards(call.org).set(dashboard.id, dashboard);
  return present(call, dashboard);
}

function replace(call: Call): object {
  const dashboard = dashboardOf(call);
  const { name, description, refreshInterval, widgets, eTag } = call.body(contents);
  if (eTag !== String(dashboard.revision)) {
    throw new ApiError(412, "DashboardETagConflictException", "The dashboard has changed since it was read.");
  }
  requireFreeName(call.org, dashboard, name);
  const revision = dashboard.revision + 1;
  return present(call, Object.assign(dashboard, { name, description, refreshInterval, widgets, revision }));
}

function remove(call: Call): Response {
  const dashboard = dashboardOf(call);
  if (dashboard.teamId && visibleTo(call.org, dashboard).length === 1) {
    // Unconfirmed: the status and the type key.
    // https://github.com/microsoft/terraform-provider-azuredevops/blob/5152042c/azuredevops/internal/service/dashboard/resource_dashboard.go#L258
    throw new ApiError(400, "LastDashboardException", "VS402433: A team's last dashboard cannot be deleted.");
  }
  dashboards(call.org).delete(dashboard.id);
  return empty();
}

function readAll(call: Call): Response {
  const found = visibleTo(call.org, ownerOf(call)).sort(byName);
  return list(found.map((dashboard) => ({ ...present(call, dashboard), widgets: undefined })));
}

export const dashboardsArea: Area = {
  name: "Dashboard",
  onProjectDeleted: cascade(dashboards),
  locations: [
    {
      id: "454b3e51-2e6e-48d4-ad81-978154089351",
      resourceName: "Dashboards",
      routeTemplate: "{project}/{team}/_apis/dashboard/dashboards/{dashboardId}",
      resourceVersion: 3,
      stage: "preview",
      collection: { GET: readAll, POST: create },
      item: { GET: (call) => present(call, dashboardOf(call)), PUT: replace, DELETE: remove },
    },
  ],
};
