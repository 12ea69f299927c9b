import { path, type Path } from "../../../clients/http";

/** Unconfirmed: the service gives every team a dashboard of this name. */
export const FIRST_DASHBOARD = "Overview";

export interface Dashboard {
  id: string;
  name: string;
  dashboardScope?: string;
  groupId?: string;
  ownerId?: string;
  widgets?: { name?: string }[];
}

export const dashboardsOf = ({ projectId, teamId }: { projectId: string; teamId?: string }): Path =>
  teamId ? path`/${projectId}/${teamId}/_apis/dashboard/dashboards` : path`/${projectId}/_apis/dashboard/dashboards`;

export const teamOf = ({ dashboardScope, groupId }: Dashboard): string | undefined =>
  dashboardScope === "project" ? undefined : groupId;
