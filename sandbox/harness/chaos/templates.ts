// A template's row holds all its revisions, the oldest first.
import { Hono } from "hono";
import { parse as parseYaml, stringify } from "yaml";
import type { z } from "zod";
import type { JsonObject } from "../../core/json";
import { parse, queryFlag, readBody, requiredQuery, type Call, type Env } from "../core/request";
import { hubsIn, templatesIn } from "./hubs";
import { filled, omitEmpty, struct } from "./model";
import { ChaosError, NO_DOCUMENTS, pageReply, placeOf, recordOf, type ChaosRow, type Objects } from "./store";
import { actionTemplate, experimentTemplate, faultTemplate, probeTemplate } from "./templateModels";

const revisionsOf = (row: ChaosRow): JsonObject[] => row.entity.document.revisions as JsonObject[];

/** Unconfirmed: that with none asked for it is the default one, or else the latest. */
export function revisionOf(row: ChaosRow, wanted?: string): JsonObject {
  const all = revisionsOf(row);
  const found = wanted
    ? all.find(({ revision }) => String(revision) === wanted)
    : (all.findLast(({ isDefault }) => isDefault) ?? all.at(-1));
  if (!found) throw new ChaosError(NO_DOCUMENTS);
  return found;
}

/** What the four kinds' routes share. */
class Shelf {
  readonly objects: Objects;

  constructor(
    private readonly c: Call,
    private readonly kind: string,
    private readonly hub = requiredQuery(c, "hubIdentity"),
  ) {
    this.objects = templatesIn(placeOf(c), kind, hub);
  }

  get addressed(): ChaosRow {
    return this.objects.get(this.c.req.param("identity") ?? "");
  }

  /** Adds a template, or a revision to one. */
  add(given: JsonObject): JsonObject {
    const [identity, revision] = [String(given.identity), omitEmpty(given)];
    const row = this.objects.find(identity);
    if (row && revisionsOf(row).some((one) => one.revision === given.revision)) {
      throw new ChaosError(`${this.kind.toLowerCase()} template already exists`);
    }
    if (row) this.objects.update(row, { revisions: [...revisionsOf(row), revision] });
    else this.objects.create(identity, { revisions: [revision] }, [hubsIn(placeOf(this.c)).get(this.hub)]);
    return revision;
  }

  /** Unconfirmed: that the revision must exist. */
  replace(given: JsonObject): JsonObject {
    const row = this.addressed;
    const [old, revision] = [revisionOf(row, String(given.revision)), omitEmpty(given)];
    this.objects.update(row, { revisions: revisionsOf(row).map((one) => (one === old ? revision : one)) });
    return revision;
  }

  record(row: ChaosRow, revision = revisionOf(row, this.c.req.query("revision"))): JsonObject {
    const id = `${this.hub}-${row.identifier}-${String(revision.revision)}`;
    // The record of a fault or an experiment has these only inside its text.
    const inside = {
      spec: undefined,
      keywords: undefined,
      platforms: undefined,
      apiVersion: undefined,
      kind: undefined,
    };
    const shown = { ...revision, ...inside, ...(this.kind === "Fault" && { variables: undefined }) };
    return { ...shown, ...recordOf(placeOf(this.c), row), id, hubRef: this.hub, template: stringify(revision) };
  }
}

const commonRoutes = (kind: string, deleted: unknown): Hono<Env> =>
  new Hono<Env>()
    .get("/", (c) => {
      const shelf = new Shelf(c, kind);
      return pageReply(
        c,
        "data",
        shelf.objects.list().map((row) => shelf.record(row)),
      );
    })
    .get("/:identity/revisions", (c) => {
      const shelf = new Shelf(c, kind);
      return pageReply(
        c,
        "data",
        revisionsOf(shelf.addressed).map((one) => shelf.record(shelf.addressed, one)),
      );
    })
    .delete("/:identity", (c) => {
      const shelf = new Shelf(c, kind);
      shelf.objects.delete(shelf.addressed);
      return Response.json(deleted);
    });

/** Unconfirmed: that each update of an action or a probe adds a revision. */
const stepRoutes = (kind: string, request: z.ZodType<JsonObject>): Hono<Env> =>
  commonRoutes(kind, true)
    .post("/", async (c) => {
      const given = await readBody(c, request);
      return c.json(new Shelf(c, kind, String(given.hubRef)).add({ ...given, revision: 1, isDefault: true }));
    })
    .put("/:identity", async (c) => {
      const given = await readBody(c, request);
      const shelf = new Shelf(c, kind, String(given.hubRef));
      const { identifier: identity } = shelf.addressed;
      const revision = revisionsOf(shelf.addressed).length + 1;
      return c.json(shelf.add({ ...given, identity, revision, isDefault: queryFlag(c, "isDefault") }));
    })
    .get("/:identity", (c) => {
      const shelf = new Shelf(c, kind);
      return c.json({ data: shelf.record(shelf.addressed) });
    });

const faultRoutes = commonRoutes("Fault", {})
  .post("/", async (c) => c.json(new Shelf(c, "Fault").add(await readBody(c, faultTemplate))))
  .put("/:identity", async (c) => c.json(new Shelf(c, "Fault").replace(await readBody(c, faultTemplate))))
  .get("/:identity", (c) => {
    const shelf = new Shelf(c, "Fault");
    return c.json({ data: shelf.record(shelf.addressed), fault: revisionOf(shelf.addressed, c.req.query("revision")) });
  });

async function manifestIn(c: Call): Promise<JsonObject> {
  const { manifest } = await readBody(c, struct({}, filled("manifest")));
  return parse(experimentTemplate, parseYaml(String(manifest)), ["manifest"]);
}

const experimentRoutes = commonRoutes("Experiment", {})
  .post("/", async (c) => c.json(new Shelf(c, "Experiment").add(await manifestIn(c))))
  .put("/:identity", async (c) => c.json(new Shelf(c, "Experiment").replace(await manifestIn(c))))
  .get("/:identity", (c) => {
    const revision = revisionOf(new Shelf(c, "Experiment").addressed, c.req.query("revision"));
    return c.json({ ...revision, hubIdentity: c.req.query("hubIdentity") });
  });

export const templateRoutes = new Hono<Env>()
  .route("/templates/actions", stepRoutes("Action", actionTemplate))
  .route("/templates/probes", stepRoutes("Probe", probeTemplate))
  .route("/faulttemplates", faultRoutes)
  .route("/experimenttemplates", experimentRoutes);
