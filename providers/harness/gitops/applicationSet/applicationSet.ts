import type { Entity, HarnessClient } from "../../../../clients/harness";
import { applicationSetsOf, childrenIn, type AgentAddress } from "../../../../clients/harness/gitops";
import { expectIdentified } from "../../../../clients/harness/identified";
import { STABLE, getOwn, object, pick, string, type Values, type ValuesOf } from "../../../core";
import { projectScope } from "../../shared/fields";
import { inProjects } from "../../shared/listing";
import { withScope } from "../../shared/scope";
import { harness } from "../../vendor";
import { applicationSetName } from "../agentContents";
import { childrenCollide, sameAgent, without } from "../child";
import { agentAddress, upsertField } from "../fields";
import { agentChildrenIn } from "../listing";
import { applicationSetFields } from "./fields";
import { specAsRead, specForWrite } from "./wireForms";

const inputs = {
  ...pick(agentAddress, "agentId"),
  ...upsertField,
  /** The identifier of its project's organization. */
  orgId: { ...projectScope.orgId, wire: "orgIdentifier" },
  /** The identifier of its project. */
  projectId: { ...projectScope.projectId, wire: "projectIdentifier" },
  /** The application set, as Argo CD has it. */
  applicationset: object(applicationSetFields, { required: true, ...STABLE }),
};

const outputs = {
  /** The id that Kubernetes gave it, which is the resource's too. */
  identifier: string(STABLE),
};

type ApplicationSet = Partial<ValuesOf<typeof inputs>>;

const nameOf = ({ applicationset }: ApplicationSet): string | undefined => applicationset?.metadata?.name;
const upserts = ({ upsert }: ApplicationSet): boolean | undefined => upsert;
const ofAgent = ({ agentId }: AgentAddress): { agentIdentifier: string } => ({ agentIdentifier: agentId });

/** An update sends this back, so it has no status, and no version, which would be stale. */
async function read(client: HarnessClient, id: string, address: AgentAddress): Promise<Entity | undefined> {
  const found = expectIdentified(await applicationSetsOf(client, address).find(id, ofAgent(address)));
  if (!found) return undefined;
  if (!getOwn(found.appset, "spec")) throw new Error("Harness's reply holds no application set. Check the agent.");
  const metadata = without(getOwn(found.appset, "metadata"), "resourceVersion", "managedFields", "creationTimestamp");
  const applicationset = { metadata, spec: specAsRead(getOwn(found.appset, "spec")) };
  return withScope({ identifier: found.identifier, agentId: address.agentId, applicationset }, address);
}

function requestOf({ applicationset }: Values, uid?: string): Entity {
  const { metadata, spec } = applicationset as Record<string, Values>;
  return { applicationset: { metadata: { ...metadata, uid }, spec: specForWrite(spec) } };
}

/** An Argo CD application set. Deleting it deletes its applications and, unless its `syncPolicy` preserves that, all they deployed. */
export const gitopsApplicationset = harness.resource({
  type: "platform.GitopsApplicationset",
  inputs,
  outputs,
  identity: ["orgId", "projectId", "agentId"],
  collides: (olds, news) => childrenCollide({ idOf: nameOf, argoKey: nameOf, upserts }, olds, news),
  async holds({ client, id, state }) {
    const live = await read(client, id, { ...state, agentId: state.agentId ?? "" });
    const isPreserved = ["applicationset", "spec", "syncPolicy", "preserveResourcesOnDeletion"].reduce<unknown>(
      getOwn,
      live,
    );
    return live && !isPreserved && "all that its applications deployed, as preserveResourcesOnDeletion is not set";
  },
  importId: "{orgId}/{projectId}/{agentId}/{id}",
  listing: inProjects((where) => agentChildrenIn(where, "applicationsets")),

  read: ({ client, id, state }) => read(client, id, state),
  async find({ client, inputs }) {
    // An upsert asks to take over what is there, and is safe to send twice.
    const listed = inputs.upsert
      ? []
      : await childrenIn(client, "applicationsets", pick(inputs, "orgId", "projectId", "agentId"), nameOf(inputs));
    const isIt = (one: Entity): boolean =>
      applicationSetName(one) === nameOf(inputs) &&
      sameAgent(inputs, { ...inputs, agentId: String(one.agentIdentifier) });
    return listed.find(isIt)?.identifier as string | undefined;
  },
  async create({ client, inputs, body }) {
    const request = { ...requestOf(body), upsert: inputs.upsert };
    return (await applicationSetsOf(client, inputs).create(request, ofAgent(inputs))).identifier as string;
  },
  update: ({ client, id, inputs, merged }) =>
    applicationSetsOf(client, inputs).update(undefined, requestOf(merged, id), ofAgent(inputs)),
  delete: ({ client, id, state }) => applicationSetsOf(client, state).delete(id, ofAgent(state)),
});
