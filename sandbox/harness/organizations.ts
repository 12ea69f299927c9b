import { z } from "zod";
import { classicRoutes } from "./core/classic";
import { identifier, name, scopeDescription, tags } from "./core/fields";
import { organizations } from "./core/hierarchy";
import type { Row } from "./core/kind";
import { classicPage, isAmong, matchesSearch } from "./core/listing";
import { timestamps } from "./core/replies";
import { classicAccount } from "./core/request";

function view(row: Row): object {
  return { organization: row.entity, ...timestamps(row), harnessManaged: row.harnessManaged };
}

export const organizationRoutes = classicRoutes({
  kind: organizations,
  wrapper: "organization",
  body: z.strictObject({ identifier, name, description: scopeDescription, tags }),
  scope: () => ({}),
  toEntity: (body) => body,
  view,
}).get("/", (c) => {
  const rows = classicAccount(c)
    .list(organizations, {})
    .filter((row) => isAmong(row.identifier, c.req.queries("identifiers")))
    .filter((row) => matchesSearch(row, c.req.query("searchTerm")));
  return classicPage(c, rows, view);
});
