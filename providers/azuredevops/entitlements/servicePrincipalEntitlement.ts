import { inPreview, type AzureDevOps } from "../../../clients/azuredevops";
import { path } from "../../../clients/http";
import { ACCOUNT, STABLE, omit, string, type ListContext, type Listed } from "../../core";
import { notBlank } from "../fields";
import { sideBySide } from "../graph/sideBySide";
import { storageKeyOf, type Subject } from "../graph/subjects";
import { sameName } from "../names";
import { azuredevops } from "../vendor";
import { licenseFields, naming, setAccessLevel, unlessRemoved, type MemberEntitlement } from "./entitlement";
import { asListed } from "./listing";
import { requireSuccess, type Outcome } from "./outcome";

const PRINCIPALS = path`/_apis/serviceprincipalentitlements`;
const IN_THE_GRAPH = path`/_apis/graph/serviceprincipals`;
const query = inPreview(1);

interface Entitlement extends MemberEntitlement {
  servicePrincipal?: { isDeletedInOrigin?: boolean };
}

/** A service principal or managed identity in the organization, with a license. */
export const servicePrincipalEntitlement = azuredevops.resource({
  type: "ServicePrincipalEntitlement",
  inputs: {
    /** The service principal's object id in Microsoft Entra, which is not its application's id. */
    originId: string({
      ...notBlank,
      wire: "servicePrincipal.originId",
      required: true,
      ignoreCase: true,
      replaceOnChange: true,
    }),
    /** The directory that it is from: `aad`. */
    origin: string({ ...naming, wire: "servicePrincipal.origin" }),
    ...licenseFields("accessLevel"),
  },
  outputs: {
    /** Its descriptor, by which groups and permissions name it. */
    descriptor: string({ readFrom: "servicePrincipal.descriptor", ...STABLE }),
    /** Its name in the directory. */
    displayName: string({ readFrom: "servicePrincipal.displayName", ...STABLE }),
  },
  identity: ["originId"],
  importId: "{id}",
  listing: { within: [ACCOUNT], run: listEntitled },
  deriveInputs: (derived) => (derived.origin === "aad" ? omit(derived, "origin") : derived),
  holds: "its memberships of groups and teams",

  // Entitlements cannot be searched by origin id, but share their id with the subject in the graph.
  async find({ client, inputs }) {
    const known = await client.graph.list<Subject>(IN_THE_GRAPH);
    const descriptor = known.find(({ originId }) => sameName(originId, inputs.originId))?.descriptor;
    if (!descriptor) return undefined;
    const key = await client.identities.get<{ value: string }>(path`/_apis/graph/storagekeys/${descriptor}`, {
      holding: "value",
    });
    return (await readEntitlement(client, key.value))?.id;
  },

  read: ({ client, id }) => readEntitlement(client, id),

  async create({ client, body }) {
    const reply = await client.entitlements.post<Outcome & { servicePrincipalEntitlement?: Entitlement }>(
      PRINCIPALS,
      {
        ...body,
        servicePrincipal: { origin: "aad", ...(body.servicePrincipal as object), subjectKind: "servicePrincipal" },
      },
      { query },
    );
    requireSuccess(reply);
    return reply.servicePrincipalEntitlement?.id as string;
  },

  update: ({ client, id, body }) => setAccessLevel(client, path`${PRINCIPALS}/${id}`, body.accessLevel, query),

  delete: ({ client, id }) => client.entitlements.delete(path`${PRINCIPALS}/${id}`, { query }),
});

/** Unconfirmed: the graph also has the service principals that were removed, or never given a license. */
async function listEntitled(context: ListContext<AzureDevOps>): Promise<Listed[]> {
  const { client } = context;
  const known = await client.graph.list<Subject>(IN_THE_GRAPH);
  const listed = await sideBySide(known, async ({ descriptor, displayName }) => {
    const id = await storageKeyOf(client, descriptor);
    const found = id && (await readEntitlement(client, id));
    return found ? [{ ...(await asListed(context, found, descriptor)), name: displayName }] : [];
  });
  return listed.flat();
}

async function readEntitlement(client: AzureDevOps, id: string): Promise<Entitlement | undefined> {
  const found = await client.entitlements.findOrNull<Entitlement>(path`${PRINCIPALS}/${id}`, query);
  return found?.servicePrincipal?.isDeletedInOrigin ? undefined : unlessRemoved(found);
}
