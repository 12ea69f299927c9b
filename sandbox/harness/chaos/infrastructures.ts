import { Hono } from "hono";
import type { JsonObject } from "../../core/json";
import { queryFlag, readBody, type Env } from "../core/request";
import { choice, described, filled, flags, integers, omitEmpty, struct, structs, textMaps, texts } from "./model";
import { tolerations, volumeMounts } from "./model";
import { Objects, USER, identifiersOf, pageReply, placeOf, type ChaosRow, type Place } from "./store";

/** With no environment, those of every environment. */
export const infrastructuresIn = ({ account, scope }: Place, environment?: string): Objects =>
  new Objects(account, scope, "Infrastructure", environment, "no matching infra or not a k8s infra");

const identifier = struct(texts("accountIdentifier orgIdentifier projectIdentifier"));
const amounts = struct(texts("cpu memory"));

const settings = {
  ...described,
  ...texts("containers correlationId infraNamespace serviceAccount"),
  ...flags("aiEnabled autopilotEnabled insecureSkipVerify"),
  ...integers("runAsGroup runAsUser"),
  ...textMaps("annotation label nodeSelector"),
  env: structs({ ...texts("name key value"), valueFrom: choice("configMapKeyRef secretKeyRef value valueFrom") }),
  imageRegistry: struct({
    ...texts("infraID registryAccount registryServer secretName createdAt updatedAt"),
    ...flags("isDefault isOverrideAllowed isPrivate useCustomImages"),
    customImages: struct(texts("ddcr ddcrFault ddcrLib logWatcher")),
    identifier,
  }),
  mtls: struct(texts("certPath keyPath secretName url")),
  proxy: struct(texts("httpProxy httpsProxy noProxy url")),
  resources: struct({ limits: amounts, requests: amounts }),
  tolerations,
  volumeMounts,
  volumes: structs(texts("name sizeLimit")),
};
const address = filled("identity environmentID name");

const fixed = {
  ...texts("infraID discoveryAgentID k8sConnectorID"),
  infraScope: choice("NAMESPACE CLUSTER"),
  infraType: choice("KUBERNETES KUBERNETESV2"),
};

/** Harness's own provider sends these again after a create, which does not keep them. */
const SET_BY_UPDATE = "volumes volumeMounts env imageRegistry label annotation containers insecureSkipVerify".split(
  " ",
);

function show(place: Place, row: ChaosRow): JsonObject {
  const { aiEnabled, autopilotEnabled, ...document } = row.entity.document;
  return omitEmpty({
    ...document,
    correlationId: undefined,
    identifier: identifiersOf(place),
    isAIEnabled: aiEnabled,
    isAutopilotEnabled: autopilotEnabled,
    isChaosEnabled: true,
    status: "PENDING",
    updateStatus: "NOT_REQUIRED",
    createdAt: String(row.created),
    updatedAt: String(row.updated),
    createdBy: { username: USER },
    updatedBy: { username: USER },
  });
}

export const infrastructureRoutes = new Hono<Env>()
  .post("/infrastructure", async (c) => {
    const given = await readBody(c, struct({ ...settings, ...fixed, identifier }, address));
    const kept = Object.entries(given).filter(([key]) => !SET_BY_UPDATE.includes(key));
    // Unconfirmed: the default scope.
    const document = { ...Object.fromEntries(kept), infraScope: given.infraScope || "CLUSTER" };
    infrastructuresIn(placeOf(c), String(given.environmentID)).create(String(given.identity), document);
    return c.json({ identity: given.identity, name: given.name });
  })
  // Unconfirmed: that whatever is left out is cleared, but for the registry, which Harness's provider sends only when it changes.
  .put("/infrastructure", async (c) => {
    const given = await readBody(c, struct(settings, address));
    const objects = infrastructuresIn(placeOf(c), String(given.environmentID));
    const row = objects.get(String(given.identity));
    const { document } = row.entity;
    const kept = Object.fromEntries(Object.keys(fixed).map((key) => [key, document[key]]));
    objects.update(row, { ...given, ...kept, imageRegistry: given.imageRegistry ?? document.imageRegistry });
    return c.json({ message: "infrastructure updated" });
  })
  .get("/infrastructure/:identity", (c) => {
    const row = infrastructuresIn(placeOf(c), c.req.query("environmentIdentifier")).get(c.req.param("identity"));
    return c.json(show(placeOf(c), row));
  })
  .delete("/infrastructure/:environment/:identity", (c) => {
    const { environment, identity } = c.req.param();
    const objects = infrastructuresIn(placeOf(c), environment);
    objects.delete(objects.get(identity));
    return c.json({ identity, message: "infrastructure deleted" });
  })
  // Those of the older type are listed only on request.
  .post("/infrastructures", async (c) => {
    const rows = infrastructuresIn(placeOf(c), c.req.query("environmentIdentifier"))
      .list()
      .filter(({ entity }) => entity.document.infraType !== "KUBERNETES" || queryFlag(c, "includeLegacyInfra"));
    const page = pageReply(
      c,
      "infras",
      rows.map((row) => show(placeOf(c), row)),
    );
    // This list describes its page in its own way.
    const { infras, pagination } = (await page.json()) as { infras?: unknown; pagination: JsonObject };
    const { index, limit, totalItems } = pagination;
    return c.json({ infras, pagination: { page: index, limit }, totalNoOfInfrastructures: totalItems });
  });
