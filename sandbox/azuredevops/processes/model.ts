import { ApiError } from "../kit/errors";
import { rowsWhere, table, type Organization } from "../kit/organization";

export interface Process {
  id: string;
  name: string;
  description: string;
  isEnabled: boolean;
  /** Only an inherited process has these two. */
  parentId?: string;
  referenceName?: string;
}

const BASIC = "b8a3a935-7e91-48b8-a94c-606d37c3e9f2";

/** Their ids are the same in every organization. */
const SYSTEM_PROCESSES: readonly Process[] = Object.entries({
  Scrum: "6b724908-ef14-45cf-84f8-768b5384da45",
  Basic: BASIC,
  Agile: "adcc42ab-9882-485e-a3ed-7678f01f66bc",
  CMMI: "27450541-8e31-4150-9947-dc59f998fc01",
}).map(([name, id]) => ({ id, name, description: `The ${name} process.`, isEnabled: true }));

/** Inherited processes, and system ones that were edited. */
export const processes = table<Process>("processes");
export const processSettings = table<string>("processSettings");

export const defaultProcessId = (org: Organization): string => processSettings(org).get("default") ?? BASIC;

export function allProcesses(org: Organization): Process[] {
  const system = SYSTEM_PROCESSES.map((process) => processes(org).get(process.id) ?? process);
  return [...system, ...rowsWhere(processes(org), ({ parentId }) => parentId !== undefined)];
}

export function findProcess(org: Organization, id: string): Process | undefined {
  return allProcesses(org).find((process) => process.id === id.toLowerCase());
}

export function existingProcess(org: Organization, id: string): Process {
  const process = findProcess(org, id);
  if (!process) throw new ApiError(404, "ProcessNotFoundByTypeIdException", `Process ${id} was not found.`);
  return process;
}

/** A change to some of a row's properties, where one that is absent stays as it is. */
export function patched<Row extends object>(row: Row, change: Partial<Row>): Row {
  return Object.assign(row, Object.fromEntries(Object.entries(change).filter(([, value]) => value !== undefined)));
}

export type Customization = "system" | "inherited" | "custom";

export const PROCESSES_ROUTE = "_apis/work/processes";
export const TYPE_ROUTE = `${PROCESSES_ROUTE}/{processId}/workItemTypes/{witRefName}`;
