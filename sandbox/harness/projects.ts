import { z } from "zod";
import { classicRoutes } from "./core/classic";
import { expectSame } from "./core/errors";
import { identifier, name, scopeDescription, tags, text, withDefault } from "./core/fields";
import { DEFAULT_ORG, projects } from "./core/hierarchy";
import type { Row } from "./core/kind";
import { classicPage, isAmong, matchesSearch } from "./core/listing";
import { timestamps } from "./core/replies";
import { classicAccount, parse } from "./core/request";
import { scopeOf } from "./core/scope";

// Harness gives every project all of these, whatever the request asks for.
const MODULES = "CD CI CV CF CE STO CHAOS SRM IACM CODE CORE PMS TEMPLATESERVICE".split(" ");

const body = z.strictObject({
  orgIdentifier: text,
  identifier,
  name,
  color: withDefault(z.string(), "#0063F7"),
  modules: z.array(z.enum(MODULES)).nullish(),
  description: scopeDescription,
  tags,
});

const moduleFilter = z.object({ moduleType: z.enum(MODULES).optional(), hasModule: z.stringbool().default(true) });

function view(row: Row): object {
  return { project: { orgIdentifier: row.org, ...row.entity, modules: MODULES }, ...timestamps(row) };
}

export const projectRoutes = classicRoutes({
  kind: projects,
  wrapper: "project",
  body,
  scope(c, project) {
    const org = c.req.query("orgIdentifier") || DEFAULT_ORG;
    expectSame("project.orgIdentifier", org, project?.orgIdentifier);
    return { org };
  },
  toEntity: ({ orgIdentifier, modules, ...project }) => project,
  view,
}).get("/", (c) => {
  const { moduleType, hasModule } = parse(moduleFilter, c.req.query());
  const rows = classicAccount(c)
    .list(projects, scopeOf(c.req.query("orgIdentifier")), { below: true })
    .filter(() => !moduleType || hasModule)
    .filter((row) => isAmong(row.identifier, c.req.queries("identifiers")))
    .filter((row) => matchesSearch(row, c.req.query("searchTerm")));
  return classicPage(c, rows, view);
});
