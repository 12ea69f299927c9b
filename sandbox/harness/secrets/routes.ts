import { z } from "zod";
import { classicRoutes } from "../core/classic";
import { flag, text } from "../core/fields";
import { classicPage, isAmong, matchesSearch } from "../core/listing";
import { classicAccount, parse, queryFlag, queryScope, readBody, refuseUnmodelled, type Call } from "../core/request";
import { secretFamily, view } from "./family";
import { fileRoutes } from "./files";
import { secrets } from "./kind";

const filter = z.strictObject({
  identifiers: z.array(z.string()).nullish(),
  searchTerm: text,
  secretTypes: z.array(z.enum(["SecretFile", "SecretText", "SSHKey", "WinRmCredentials"])).nullish(),
  includeSecretsFromEverySubScope: flag,
  includeAllSecretsAccessibleAtScope: flag,
});

function list(c: Call, wanted: z.output<typeof filter>): Response {
  const also = { above: wanted.includeAllSecretsAccessibleAtScope, below: wanted.includeSecretsFromEverySubScope };
  const rows = classicAccount(c)
    .list(secrets, queryScope(c), also)
    .filter((row) => isAmong(row.identifier, wanted.identifiers) && isAmong(row.entity.type, wanted.secretTypes))
    .filter((row) => matchesSearch(row, wanted.searchTerm));
  return classicPage(c, rows, view);
}

export const secretRoutes = classicRoutes(secretFamily)
  .route("/files", fileRoutes)
  .get("/", (c) => {
    refuseUnmodelled(c, "source_category");
    const wanted = parse(filter, {
      identifiers: c.req.queries("identifiers"),
      searchTerm: c.req.query("searchTerm"),
      secretTypes: c.req.queries("type"),
      includeSecretsFromEverySubScope: queryFlag(c, "includeSecretsFromEverySubScope"),
      includeAllSecretsAccessibleAtScope: queryFlag(c, "includeAllSecretsAccessibleAtScope"),
    });
    return list(c, wanted);
  })
  .post("/list", async (c) => list(c, await readBody(c, filter)));
