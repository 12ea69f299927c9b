import type { HarnessClient, Scope } from "../../../clients/harness";
import { inModule } from "../../../clients/harness/contents";
import { Catalog } from "../../../clients/harness/idp/catalog";
import { AUTHORED_KINDS, KINDS, StoredCatalogEntity } from "../../../clients/harness/idp/storedEntity";
import { hasUnknown, list, object, objectLookup, pick, sameIgnoringCase, STABLE, string } from "../../core";
import type { Objection } from "../../core";
import { gitDetails, v1HarnessCode, v1Import, v1Storage } from "../git/fields";
import { storedEntity } from "../git/lifecycle";
import { projectNeedsOrganization } from "../shared/entity";
import { anyScope } from "../shared/fields";
import { inEveryScope } from "../shared/listing";
import { idOutput } from "../shared/lookup";
import { harness } from "../vendor";
import { ADDRESS, YamlBody } from "../yaml/body";

const body = new YamlBody({ repeats: ADDRESS, completes: Object.keys(ADDRESS) });

const address = {
  /** What other entities call it, and the resource's id. Unique among its kind in its scope. */
  identifier: string({ required: true, replaceOnChange: true, pattern: [/^[^/\s]+$/, "hold no / and no white space"] }),
  ...anyScope,
};

const git = { ...v1Storage, ...v1HarnessCode };

const open = (client: HarnessClient, at: Scope, id: string, kind: string | undefined): StoredCatalogEntity =>
  new StoredCatalogEntity(new Catalog(client, at), id, kind || undefined);

function kindAgrees({ kind, yaml }: { kind?: string; yaml?: string }): Objection {
  if (yaml === undefined) return undefined;
  const inYaml = body.textAt(yaml, "kind");
  if (!inYaml) return { path: "yaml", reason: "must have a kind" };
  const differs = !!kind && !sameIgnoringCase(kind, inYaml);
  return differs && { path: "yaml", reason: "has a kind that differs from the resource's kind" };
}

/** An entry of the Internal Developer Portal's catalog, such as a component or a workflow, kept in Harness or in Git. */
export const idpCatalogEntity = storedEntity({
  type: "platform.IdpCatalogEntity",
  inputs: {
    ...address,
    /** `component`, `api`, `resource`, `system`, `workflow`, `group` or `user`. Unset, it is the one in the YAML. */
    kind: string({ oneOf: KINDS, ignoreCase: true, replaceOnChange: true, serverDefault: true, ...STABLE }),
    /** Its definition. The identifier and the scope are added to YAML that lacks them. */
    yaml: body.field({ serverDefault: true }),
    /** Where the YAML is kept. Unset, a new entity is kept in Harness and an existing one stays where it is. */
    gitDetails: gitDetails(git),
    ...v1Import,
  },
  body,
  spelling: { source: "gitDetails", branch: "branchName", harnessCode: "isHarnessCodeRepo" },
  leavesGit: true,
  identity: ["orgId", "projectId", "kind", "identifier"],
  importId: [
    "{orgId}/{projectId}/{kind}/{+id}",
    "{orgId}.{projectId}/{kind}/{+id}",
    "{orgId}/{kind}/{+id}",
    "{kind}/{+id}",
  ],
  fillIn: ({ yaml }) => (hasUnknown(yaml) ? {} : { kind: body.textAt(yaml, "kind")?.toLowerCase() }),
  validate: kindAgrees,
  open: (client, at, id, live) => open(client, at, id, at.kind || (live?.kind as string | undefined)),
  listing: inEveryScope(async ({ client, scope }) => {
    const entities = await inModule(client, "IDP", () => new Catalog(client, scope).list(AUTHORED_KINDS));
    return entities.map(({ identifier, kind }) => ({ identifier, at: { kind } }));
  }),
});

/** Reads an entry of the Internal Developer Portal's catalog. */
export const getIdpCatalogEntity = objectLookup(harness, {
  name: "platform.getIdpCatalogEntity",
  address: {
    ...address,
    /** Its kind, such as `component`. */
    kind: string({ required: true, minLength: 1, ignoreCase: true }),
  },
  outputs: {
    ...idOutput,
    ...pick(idpCatalogEntity.inputs, "yaml"),
    /** Where its YAML is kept, if that is in Git. */
    gitDetails: list(object(git)),
  },
  expectable: [],
  async find(client, wanted) {
    if (projectNeedsOrganization(wanted)) throw new Error("orgId is required when projectId is set.");
    const found = await open(client, wanted, wanted.identifier, wanted.kind).find({ fallsBack: true });
    const files = found?.file ? [found.file] : [];
    const shown = files.map((file) => ({ ...file, store_type: "REMOTE", is_harness_code_repo: !file.connector_ref }));
    return found && { ...found, gitDetails: shown };
  },
});
