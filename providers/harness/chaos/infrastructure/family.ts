// Both types of chaos infrastructure stand for the same objects.
import type { Entity, HarnessClient, Scope } from "../../../../clients/harness";
import { ChaosApi, Experiments, Infrastructures } from "../../../../clients/harness/chaos";
import { extend, isEmpty, pick, string } from "../../../core";
import type { Fields, Hooks, Member, NoFields, ResourceDefinition, StringField } from "../../../core";
import { container, type Located } from "../../shared/contents";
import { expectAddress } from "../../shared/references";
import { withScope } from "../../shared/scope";
import { ENVIRONMENT } from "../../shared/targets";
import { harness } from "../../vendor";
import type { inAnyScope } from "../fields";

export const environment = {
  /** The identifier of its environment. */
  environmentId: string({
    required: true,
    minLength: 1,
    replaceOnChange: true,
    wire: "environmentID",
    references: ENVIRONMENT,
  }),
};

export const infrastructuresIn = (client: HarnessClient, scope: Scope): Infrastructures =>
  new Infrastructures(new ChaosApi(client, scope));

type InEnvironment = Located<{ environmentId?: string }>;

export async function readInfrastructure({ client, id, state }: InEnvironment): Promise<Entity | undefined> {
  const { environmentId = "" } = state;
  expectAddress({ environmentId }, "environmentId");
  const found = await infrastructuresIn(client, state).find(environmentId, id);
  return found && withScope({ ...found, environmentID: environmentId }, state);
}

async function experimentsOn({ client, id, state }: InEnvironment): Promise<string[]> {
  const experiments = await new Experiments(new ChaosApi(client, state)).list();
  const runsHere = ({ infra }: Entity): boolean => {
    const { identity, environmentId = state.environmentId } = Object(infra) as Entity;
    return identity === id && environmentId === state.environmentId;
  };
  return experiments.filter(runsHere).map(({ name }) => `chaos experiment "${String(name)}"`);
}

// A create takes these and does not keep them.
// https://github.com/harness/terraform-provider-harness/blob/v0.45.0/internal/service/chaos/infrastructure_v2/resource_infrastructure_v2.go
const SET_BY_UPDATE = "annotation containers env imageRegistry insecureSkipVerify label volumeMounts volumes".split(
  " ",
);

/** A registry that a read shows may be inherited, and sending it back would fix it. So only `registry` is sent. */
function withRegistry(document: Entity, registry: unknown, client: HarnessClient, scope: Scope): Entity {
  const defaults = {
    infraID: `${String(document.environmentID)}/${String(document.identity)}`,
    identifier: new ChaosApi(client, scope).identifiers,
    customImages: {},
  };
  return { ...document, imageRegistry: registry ? { ...defaults, ...registry } : undefined };
}

type Known = typeof inAnyScope & typeof environment & { correlationId: StringField<"optional"> };

/** The member has an input with the wire name `identity`, which is its id. */
export function infrastructure<I extends Fields, O extends Fields = NoFields>(
  member: Member<HarnessClient, I, O, Entity>,
): ResourceDefinition<I, O> {
  const family: Hooks<HarnessClient, Known, Fields, Entity> = {
    ...container(experimentsOn),
    importId: "{orgId}/{projectId}/{environmentId}/{id}",

    read: readInfrastructure,
    async find({ client, inputs, body }) {
      const found = await infrastructuresIn(client, inputs).find(inputs.environmentId, String(body.identity));
      return found && String(body.identity);
    },
    async create({ client, inputs, body }) {
      const request = withRegistry(body, body.imageRegistry, client, inputs);
      await infrastructuresIn(client, inputs).create(String(body.identity), request, inputs.correlationId);
      return String(body.identity);
    },
    async complete({ client, inputs, body, live }) {
      if (Object.values(pick(body, ...SET_BY_UPDATE)).every((value) => isEmpty(value) || value === false)) return;
      const request = withRegistry({ ...live, ...body }, body.imageRegistry, client, inputs);
      await infrastructuresIn(client, inputs).update(request, inputs.correlationId);
    },
    update({ client, inputs, body, merged }) {
      const request = withRegistry(merged, body.imageRegistry && merged.imageRegistry, client, inputs);
      return infrastructuresIn(client, inputs).update(request, inputs.correlationId);
    },
    delete: ({ client, id, state }) => infrastructuresIn(client, state).delete(state.environmentId, id),
  };
  return harness.resource(extend<HarnessClient, Known, I, O, Entity>(family, member));
}
