import type { HarnessClient } from "../../../clients/harness";
import { inModule } from "../../../clients/harness/contents";
import { DiscoveryAgents, type Discovered, type DiscoveryScope } from "../../../clients/harness/discovery";
import { STABLE, boolean, objectLookup, omit, string } from "../../core";
import { block } from "../shared/block";
import { container } from "../shared/contents";
import { entityFields } from "../shared/fields";
import { listedIn } from "../shared/listing";
import { expectAddress } from "../shared/references";
import { ENVIRONMENT } from "../shared/targets";
import { harness } from "../vendor";
import { configFields, withSchedule, withZeros } from "./agentConfig";
import { lookupInstallation, statusFields } from "./agentStatus";
import { correlation, lookupScope, needsOrganization, scopeFields } from "./fields";

type Place = DiscoveryScope & { environmentIdentifier: string; infraIdentifier: string };

interface Context<State = Place> {
  client: HarnessClient;
  id: string;
  state: State;
}

const settings = {
  /** The name that Harness displays. */
  name: string({ minLength: 1, autoName: entityFields.name.autoName }),
  /** How it runs. Give one. */
  configs: block(configFields, { required: true, wire: "config", changesWith: "any" }),
  /** Whether it stays in the cluster between runs. */
  permanentInstallation: boolean({ replaceOnChange: true }),
  /** A URL for it to call. */
  webhookUrl: string({ replaceOnChange: true, wire: "webhookURL" }),
  /** How it is installed. */
  installationType: string({ readOnly: true, deprecated: "Harness chooses it, and the API takes none.", ...STABLE }),
};

/** The bridged package's import stores the identity as the id. Any other id is an agent that has taken this one's place. */
const isIt = (agent: Discovered | undefined, id: string): agent is Discovered =>
  agent?.id === id || agent?.identity === id;

const exists = async ({ client, id, state }: Context): Promise<boolean> =>
  isIt(await new DiscoveryAgents(client, state).findListed(state.infraIdentifier), id);

async function networkMaps({ client, id, state: stored }: Context<Partial<Place>>): Promise<string[]> {
  const state = stored as Place;
  if (!(await exists({ client, id, state }))) return [];
  const maps = await new DiscoveryAgents(client, state).networkMaps(state.infraIdentifier);
  return maps.map(({ name }) => `network map "${name}"`);
}

/** Finds the services of a Kubernetes cluster, for chaos experiments to target. */
export const discoveryAgent = harness.resource({
  type: "service.DiscoveryAgent",
  inputs: {
    ...scopeFields,
    ...correlation,
    ...settings,
    /** The identifier of its environment. */
    environmentIdentifier: string({ required: true, minLength: 1, replaceOnChange: true, references: ENVIRONMENT }),
    /** The identifier of that environment's infrastructure, which can have one agent. */
    infraIdentifier: string({
      required: true,
      minLength: 1,
      replaceOnChange: true,
      readFrom: "identity",
      references: "platform.Infrastructure",
    }),
  },
  outputs: statusFields,
  validate: needsOrganization,
  identity: ["orgIdentifier", "projectIdentifier", "environmentIdentifier", "infraIdentifier"],
  ...container(networkMaps),
  importId: ["", "{orgIdentifier}/", "{orgIdentifier}/{projectIdentifier}/"].map(
    (scope) => `${scope}{environmentIdentifier}/{infraIdentifier}`,
  ),
  async locate({ client, parts }) {
    const { environmentIdentifier = "", infraIdentifier = "" } = parts;
    const agent = await new DiscoveryAgents(client, { ...parts, environmentIdentifier }).findListed(infraIdentifier);
    return agent && { ...parts, id: agent.id };
  },
  listing: listedIn(["platform.Environment"], async ({ client, scope, parent }) => {
    const at = { orgIdentifier: scope.orgId, projectIdentifier: scope.projectId, environmentIdentifier: parent.id };
    const agents = await inModule(client, "CHAOS", () => new DiscoveryAgents(client, at).list());
    return agents.map(({ id, identity }) => ({ identifier: id, at: { ...at, infraIdentifier: identity } }));
  }),

  async read({ client, id, state }): Promise<Discovered | undefined> {
    expectAddress(state, "environmentIdentifier", "infraIdentifier");
    const agent = await new DiscoveryAgents(client, state).find(state.infraIdentifier);
    return isIt(agent, id) ? { ...agent, config: withZeros(agent.config) } : undefined;
  },
  find: async ({ client, inputs }) =>
    (await new DiscoveryAgents(client, inputs).findListed(inputs.infraIdentifier))?.id,
  create: async ({ client, inputs, body }) =>
    (await new DiscoveryAgents(client, inputs).create({ ...body, config: withSchedule(body.config) })).id,
  update: ({ client, inputs, merged: { name, config } }) =>
    new DiscoveryAgents(client, inputs).replace(inputs.infraIdentifier, { name, config }),
  async delete(context) {
    const { client, state } = context;
    if (await exists(context)) await new DiscoveryAgents(client, state).delete(state.infraIdentifier);
  },
});

/** Reads a discovery agent, by its identity or its name. */
export const getDiscoveryAgent = objectLookup(harness, {
  name: "service.getDiscoveryAgent",
  address: {
    ...lookupScope,
    /** The identifier of its environment. */
    environmentIdentifier: string({ required: true, minLength: 1 }),
    /** The identifier of its infrastructure. */
    identity: string(),
    /** The name that Harness displays. */
    name: string(),
  },
  outputs: {
    ...scopeFields,
    ...settings,
    ...omit(statusFields, "installationDetails"),
    ...lookupInstallation,
    /** Its id. */
    id: string(),
    /** How it is installed. */
    installationType: string(),
    /** What Harness's logs call the request. */
    correlationId: string({ readFrom: "correlationID" }),
  },
  expectable: [],
  async find(client, { identity, name, ...place }) {
    if (!identity && !name) throw new Error("the call needs identity or name.");
    const agents = new DiscoveryAgents(client, place);
    const [match, other] = (await agents.list()).filter(
      (one) => (!identity || one.identity === identity) && (!name || one.name === name),
    );
    if (match && other) throw new Error(`${match.identity} and ${other.identity} have that name. Give the identity.`);
    return match && agents.find(match.identity);
  },
});
