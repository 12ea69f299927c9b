import { randomUUID } from "node:crypto";
import { Hono } from "hono";
import type { JsonObject } from "../../core/json";
import { mentions } from "../core/listing";
import { readBody, requiredQuery, type Env } from "../core/request";
import { scopeOf, type Scope } from "../core/scope";
import { templatesIn } from "./hubs";
import { infrastructuresIn } from "./infrastructures";
import { choice, described, filled, omitEmpty, struct, texts } from "./model";
import { ChaosError, Objects, pageReply, placeOf, recordOf, type ChaosRow, type Place } from "./store";
import { revisionOf } from "./templates";

const experimentsIn = ({ account, scope }: Place): Objects => new Objects(account, scope, "Experiment");

const inputSetsOf = ({ account, scope }: Place, experiment: ChaosRow): Objects =>
  new Objects(account, scope, "InputSet", experiment.identifier);

const launch = struct(
  { ...described, ...texts("organizationIdentifier projectIdentifier"), importType: choice("LOCAL REFERENCE") },
  filled("accountIdentifier name identity infraRef"),
);

const prefixOf = ({ org, project }: Scope): string => (project ? "" : org ? "org." : "account.");

function summary({ identifier, entity: { name, document } }: ChaosRow): JsonObject {
  const [environmentId, identity] = String(document.infraID).split("/");
  const { description, tags, templateDetails } = document;
  return { experimentID: identifier, name, description, tags, templateDetails, infra: { environmentId, identity } };
}

export const experimentRoutes = new Hono<Env>()
  // The query has the template's scope, and the body the experiment's.
  .post("/experimenttemplates/:identity/launch", async (c) => {
    const given = await readBody(c, launch);
    const source = placeOf(c);
    const place = {
      ...source,
      scope: scopeOf(given.organizationIdentifier as string, given.projectIdentifier as string),
    };
    const hub = requiredQuery(c, "hubIdentity");
    const row = templatesIn(source, "Experiment", hub).get(c.req.param("identity"));
    const template = revisionOf(row, c.req.query("revision"));
    const { infraType, faults = [] } = template.spec as { infraType: string; faults?: JsonObject[] };
    const { name, identity, description, infraRef } = given;
    const isTaken = ({ entity }: ChaosRow): boolean => entity.name === name || entity.document.identity === identity;
    if (experimentsIn(place).list().some(isTaken)) throw new ChaosError("experiment already exists");

    const id = randomUUID();
    const manifest = JSON.stringify({ ...template, kind: "ChaosExperiment", identity, name });
    const reference = {
      identity: row.identifier,
      hubReference: prefixOf(source.scope) + hub,
      revision: template.revision,
    };
    const document = omitEmpty({
      name,
      identity,
      description,
      tags: [...((given.tags ?? []) as string[]), ...faults.map((fault) => `fault=${String(fault.identity)}`)],
      infraID: infraRef,
      infraType,
      experimentType: "experiment_v2",
      faultIDs: faults.map((fault) => fault.identity),
      revision: [{ revisionID: randomUUID(), experimentManifest: manifest, updatedAt: source.account.tick() }],
      templateDetails: given.importType === "LOCAL" ? undefined : reference,
    });
    // Unconfirmed: that an infrastructure takes its experiments with it.
    const [environment, infrastructure = ""] = String(infraRef).split("/");
    const owner = infrastructuresIn(place, environment).find(infrastructure);
    experimentsIn(place).create(id, document, owner ? [owner] : []);
    return c.json({ data: { id, identity, name, infraId: infraRef, manifest } });
  })
  .get("/v2/experiment", (c) => {
    const rows = experimentsIn(placeOf(c)).list();
    return pageReply(
      c,
      "data",
      rows.filter(({ entity }) => mentions(entity.name, c.req.query("experimentName"))).map(summary),
    );
  })
  .get("/v2/experiments/:id", (c) => {
    const row = experimentsIn(placeOf(c)).get(c.req.param("id"));
    return c.json({ ...row.entity.document, ...recordOf(placeOf(c), row), experimentID: row.identifier });
  })
  .post("/v2/experiments/:id/inputsets", async (c) => {
    const given = await readBody(c, struct(texts("description spec"), filled("identity name")));
    const experiment = experimentsIn(placeOf(c)).get(c.req.param("id"));
    inputSetsOf(placeOf(c), experiment).create(String(given.identity), given, [experiment]);
    return c.json({ data: given });
  })
  .get("/v2/experiments/:id/inputsets", (c) => {
    const rows = inputSetsOf(placeOf(c), experimentsIn(placeOf(c)).get(c.req.param("id"))).list();
    return pageReply(
      c,
      "data",
      rows.map(({ entity }) => entity.document),
    );
  })
  .delete("/v2/experiment/:id", (c) => {
    const experiments = experimentsIn(placeOf(c));
    const row = experiments.get(c.req.param("id"));
    experiments.delete(row);
    return c.json({ experimentId: row.identifier, experimentName: row.entity.name, isDeleted: true });
  });
