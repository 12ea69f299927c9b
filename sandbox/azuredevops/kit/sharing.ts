import { z } from "zod";
import { invalid, type ApiError } from "./errors";
import { rowsWhere, type Organization, type Table } from "./organization";
import { projects, referencedProject } from "./projects";
import { guid, model, nonBlank, optional, sameName } from "./schema";

/** How one project sees a shared object. */
export interface Share {
  projectId: string;
  name: string;
  description: string;
}

export const projectReferences = z
  .array(model({ name: nonBlank, description: optional(z.string()), projectReference: model({ id: guid }, "name") }))
  .min(1, "at least one project reference is required");

type References = z.output<typeof projectReferences>;

/** Variable groups and service endpoints belong to the organization, and have a name in each project that shares them. */
export class SharedObjects<Row extends { id: string | number; shares: Share[] }> {
  constructor(
    readonly rows: Table<Row>,
    private readonly errors: { notFound(id: string): ApiError; duplicate(name: string): ApiError },
  ) {}

  get(org: Organization, id: string): Row {
    const row = this.rows(org).get(id.toLowerCase());
    if (!row) throw this.errors.notFound(id);
    return row;
  }

  allIn(org: Organization, projectId: string): { row: Row; share: Share }[] {
    const rows = [...this.rows(org).values()];
    return rows.flatMap((row) => row.shares.filter((s) => s.projectId === projectId).map((share) => ({ row, share })));
  }

  findIn(org: Organization, projectId: string, id: string): { row: Row; share: Share } | undefined {
    const row = this.rows(org).get(id.toLowerCase());
    const share = row?.shares.find((each) => each.projectId === projectId);
    return row && share && { row, share };
  }

  /** Turns references into shares, once each project is found and has the name free. Changes nothing. */
  resolve(org: Organization, references: References, description = "", self?: Row): [Share, ...Share[]] {
    const shares = references.map(({ name, projectReference, ...own }) => {
      const projectId = referencedProject(org, projectReference.id).id;
      const clashes = (share: Share): boolean => share.projectId === projectId && sameName(share.name, name);
      for (const row of this.rows(org).values()) {
        if (row !== self && row.shares.some(clashes)) throw this.errors.duplicate(name);
      }
      return { projectId, name, description: own.description ?? description };
    });
    if (new Set(shares.map(({ projectId }) => projectId)).size < shares.length) {
      throw invalid("projectReference.id", "names one project twice");
    }
    return shares as [Share, ...Share[]];
  }

  /** Renames the object in the projects given and returns the first. That an update cannot share it is unconfirmed. */
  update(org: Organization, row: Row, references: References, description?: string): Share {
    const shares = this.resolve(org, references, description, row);
    for (const { projectId } of shares) this.requireIn(org, row, projectId);
    row.shares = row.shares.map((old) => shares.find(({ projectId }) => projectId === old.projectId) ?? old);
    return shares[0];
  }

  share(org: Organization, row: Row, references: References): void {
    if (references.some(({ projectReference }) => this.findIn(org, projectReference.id, String(row.id)))) {
      throw invalid("projectReference.id", "names a project that has this object already");
    }
    row.shares.push(...this.resolve(org, references));
  }

  requireIn(org: Organization, row: Row, projectId: string): void {
    if (!this.findIn(org, referencedProject(org, projectId).id, String(row.id))) {
      throw this.errors.notFound(String(row.id));
    }
  }

  /** The object goes when its last project lets go of it. */
  unshare(org: Organization, row: Row, projectIds: string[]): void {
    row.shares = row.shares.filter(({ projectId }) => !projectIds.includes(projectId));
    if (row.shares.length === 0) this.rows(org).delete(String(row.id));
  }

  leaveProject(org: Organization, projectId: string): void {
    const shared = rowsWhere(this.rows(org), (row) => row.shares.some((share) => share.projectId === projectId));
    for (const row of shared) this.unshare(org, row, [projectId]);
  }
}

export function presentShares(org: Organization, shares: Share[]): object[] {
  return shares.map(({ projectId: id, name, description }) => ({
    projectReference: { id, name: projects(org).get(id)?.name },
    name,
    description,
  }));
}
