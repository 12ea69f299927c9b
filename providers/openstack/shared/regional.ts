// Every resource and function has a `region`. These take it in hand, and give the declaration that region's services.
import type { Cloud, Document, Region, ServiceName } from "../../../clients/openstack";
import {
  UNKNOWN,
  string,
  type Fields,
  type LookupDeclaration,
  type LookupDefinition,
  type NoFields,
  type ResourceDeclaration,
  type ResourceDefinition,
  type Values,
} from "../../core";
import { openstack } from "../vendor";

/** Some documents have a `region` of their own. */
const REGION_KEY = "reached_in_region";

const regionField = {
  /** The region that it is in. Unset, the provider's at the time of creation. */
  region: string({
    replaceOnChange: true,
    serverDefault: true,
    emptyIsUnset: true,
    inBody: false,
    indirect: "it picks the endpoint",
    wire: REGION_KEY,
  }),
};

const regionArgument = {
  /** The region to look in. Unset, the provider's. */
  region: string({ inBody: false, wire: REGION_KEY }),
};

interface Regional {
  /** The service whose first region in the catalog is used when none is named anywhere. */
  service: ServiceName;
}

export type RegionalDeclaration<I extends Fields, O extends Fields> = Regional &
  ResourceDeclaration<Region, I, O, Document>;

export type RegionalResource<I, O> = ResourceDefinition<I & typeof regionField, O>;

type Context = { client: Cloud; inputs?: Values; state?: Values; live?: Document; parts?: Values };

export function regional<I extends Fields, O extends Fields = NoFields>(
  declared: RegionalDeclaration<I, O>,
): RegionalResource<I, O> {
  const { service, ...declaration } = declared as unknown as RegionalDeclaration<Fields, Fields>;
  // An existing object is where it was made, whatever the provider's region is now.
  const regionOf = ({ client, inputs, state, live, parts }: Context): Promise<Region> =>
    client.region((live?.[REGION_KEY] ?? (state ?? inputs ?? parts)?.region) as string | undefined, service);
  const inRegion = <Result>(call: ((context: never) => Promise<Result>) | undefined): unknown =>
    call && (async (context: Context) => call({ ...context, client: await regionOf(context) } as never));
  const providersRegion = async (client: Cloud): Promise<string> => (await client.region(undefined, service)).name;
  const { update, vet, judge, vetReplacement } = declaration;

  return openstack.resource({
    ...declaration,
    inputs: { ...declaration.inputs, ...regionField },
    identity: declaration.identity && [...declaration.identity, "region"],
    importHints: ["region", ...(declaration.importHints ?? [])],
    async read(context: Context & { id: string; state: Values }) {
      const client = await regionOf(context);
      const document = await declaration.read({ ...context, client });
      return document && { ...document, [REGION_KEY]: client.name };
    },
    find: inRegion(declaration.find),
    create: inRegion(declaration.create),
    complete: inRegion(declaration.complete),
    update: inRegion(
      update &&
        (async (context: Parameters<typeof update>[0]) =>
          context.changed(...Object.keys(declaration.inputs)) && update(context)),
    ),
    delete: inRegion(declaration.delete),
    locate: inRegion(declaration.locate),
    vet:
      vet &&
      (async (context: Context & { inputs: Values }) =>
        context.inputs.region === UNKNOWN ? [] : vet({ ...context, client: await regionOf(context) })),
    async judge(context: Context & { id: string; inputs: Values; state: Values; changed: string[] }) {
      const { client, state, inputs, changed } = context;
      const own = (await judge?.({ ...context, client: await regionOf(context) })) ?? {};
      // The bridged package stores no region when the provider names none, and a program may pass ours on.
      const isOnlyNamed =
        changed.includes("region") && !state.region && inputs.region === (await providersRegion(client));
      return isOnlyNamed ? { ...own, same: [...(own.same ?? []), "region"] } : own;
    },
    async vetReplacement(context: Context & { inputs: Values; state: Values; replaces: string[] }) {
      const { client, state, inputs } = context;
      const next = state.region && !inputs.region && (await providersRegion(client));
      // What it refers to is in the old region, so the create would fail, perhaps after the delete.
      if (next && next !== state.region) {
        throw new Error(
          `it is in the region ${state.region}, and its replacement would be made in ${next}. Set region to the one that you mean.`,
        );
      }
      await vetReplacement?.({ ...context, client: await regionOf(context) });
    },
  } as never) as RegionalResource<I, O>;
}

export type RegionalLookup<I, O> = LookupDefinition<I & typeof regionArgument, O & typeof regionArgument>;

export function regionalLookup<I extends Fields, O extends Fields>(
  declared: Regional & LookupDeclaration<Region, I, O>,
): RegionalLookup<I, O> {
  const { service, ...declaration } = declared as unknown as Regional & LookupDeclaration<Region, Fields, Fields>;
  return openstack.lookup<Fields, Fields>({
    ...declaration,
    inputs: { ...declaration.inputs, ...regionArgument },
    outputs: { ...declaration.outputs, ...regionArgument },
    async run(context) {
      const client = await context.client.region(context.inputs.region as string | undefined, service);
      const document = await declaration.run({ ...context, client });
      return document && { ...document, [REGION_KEY]: client.name };
    },
  }) as RegionalLookup<I, O>;
}
