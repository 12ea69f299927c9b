import { z } from "zod";
import { invalid } from "../core/errors";
import { required } from "../core/fields";
import type { Link, Row } from "../core/kind";
import { parse, queryFlag, readBody, type Call } from "../core/request";
import { appProjects } from "./appProjects";
import { childKind, Children, type Child } from "./children";
import { childRoutes } from "./childRoutes";
import { clusters } from "./clusters";
import { metadata, stamped } from "./metadata";
import { bool, bytes, dictionary, int64, message, repeated, str, strings } from "./proto";
import { repositories } from "./repositories";

const variable = z.strictObject({ name: str, value: str });
const jsonnetVariables = repeated(variable.extend({ code: bool }));

export const source = z.strictObject({
  repoURL: required,
  path: str,
  targetRevision: str,
  chart: str,
  ref: str,
  name: str,
  helm: message({
    valueFiles: strings,
    parameters: repeated(variable.extend({ forceString: bool })),
    fileParameters: repeated(z.strictObject({ name: str, path: str })),
    releaseName: str,
    values: str,
    valuesObject: message({ raw: bytes }),
    version: str,
    passCredentials: bool,
    ignoreMissingValueFiles: bool,
    skipCrds: bool,
    skipTests: bool,
    skipSchemaValidation: bool,
  }),
  kustomize: message({
    namePrefix: str,
    nameSuffix: str,
    images: strings,
    commonLabels: dictionary,
    commonAnnotations: dictionary,
    forceCommonLabels: bool,
    forceCommonAnnotations: bool,
    version: str,
    namespace: str,
  }),
  ksonnet: message({ environment: str, parameters: repeated(variable.extend({ component: str })) }),
  directory: message({
    recurse: bool,
    include: str,
    exclude: str,
    jsonnet: message({ extVars: jsonnetVariables, tlas: jsonnetVariables, libs: strings }),
  }),
  plugin: message({ name: str, env: repeated(variable) }),
});

export const spec = z.strictObject({
  source: source.optional(),
  sources: repeated(source),
  destination: message({ server: str, namespace: str, name: str }),
  project: str,
  revisionHistoryLimit: int64,
  ignoreDifferences: repeated(z.record(z.string(), z.unknown())),
  syncPolicy: message({
    automated: message({ prune: bool, selfHeal: bool, allowEmpty: bool }),
    syncOptions: strings,
    retry: message({ limit: int64, backoff: message({ duration: str, factor: int64, maxDuration: str }) }),
  }),
});

const request = z.strictObject({ application: z.strictObject({ metadata, spec: spec.default({}) }), validate: bool });
const creation = request.extend({ upsert: bool, project: str });

const links = z.object({
  orgIdentifier: required,
  projectIdentifier: required,
  clusterIdentifier: required,
  repoIdentifier: str,
});

interface Application {
  app: z.output<typeof request>["application"];
  clusterIdentifier: string;
  repoIdentifier?: string;
  repoIdentifiers?: string[];
  skipRepoValidation?: boolean;
}

export const applications = childKind<Application>("GitOpsApplication");

/** The sandbox reaches no repository and no cluster, so it checks only what Harness itself holds. */
function toApplication(
  c: Call,
  children: Children<Application>,
  app: Application["app"],
  old?: Application,
): [Application, Link[]] {
  const { clusterIdentifier, repoIdentifier } = parse(links, c.req.query());
  const [repoIdentifiers, skipRepoValidation] = [
    c.req.queries("repoIdentifiers"),
    queryFlag(c, "skipRepoValidation") || undefined,
  ];
  const repos = [repoIdentifier ?? [], repoIdentifiers ?? []].flat();
  if (repos.length === 0 && !skipRepoValidation) throw invalid("repoIdentifier or repoIdentifiers is required");
  const project = app.spec.project ?? "default";
  const uses = [
    new Children(c, clusters).get(clusterIdentifier),
    ...repos.map((id) => new Children(c, repositories).get(id)),
    ...new Children(c, appProjects, "agent").all().filter(({ entity }) => entity.argoKey === project),
  ];
  const stored = { metadata: stamped(app.metadata, children.agent, old?.app.metadata), spec: { ...app.spec, project } };
  return [{ app: stored, clusterIdentifier, repoIdentifier, repoIdentifiers, skipRepoValidation }, uses];
}

function view(row: Row<Child<Application>>): object {
  const { app, ...rest } = row.entity.value;
  const status = { sync: { status: "Unknown" }, health: { status: "Unknown" } };
  const shown = { ...app, metadata: { ...app.metadata, generation: String(row.version + 1) }, status };
  return { name: row.entity.name, ...rest, app: shown };
}

export const applicationRoutes = childRoutes(applications, {
  view,
  async create(c, children) {
    const { application, upsert } = await readBody(c, creation);
    const [{ name }, [value, uses]] = [application.metadata, toApplication(c, children, application)];
    return children.create(name, name, value, upsert, uses);
  },
  async update(c, children, old) {
    const { application } = await readBody(c, request);
    return children.update(old, old.entity.argoKey, ...toApplication(c, children, application, old.entity.value));
  },
}).delete("/:id", (c) => {
  if (c.req.query("request.cascade") === "false" && c.req.query("request.propagationPolicy")) {
    throw invalid("cannot set propagation policy when cascading is disabled");
  }
  const children = new Children(c, applications);
  return children.delete(children.get());
});
