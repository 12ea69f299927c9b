import type { AzureDevOps } from "../../../clients/azuredevops";
import {
  boolean,
  map,
  string,
  type Fields,
  type NoFields,
  type ResourceDefinition,
  type Rule,
  type ValuesOf,
} from "../../core";
import { notBlank } from "../fields";
import { identityOf, type Identity } from "../identities/identities";
import { azuredevops } from "../vendor";
import { AccessControlList } from "./accessControl";
import { grant, revoke } from "./grant";
import { bitsOf, fromMasks, toMasks } from "./masks";
import { actionsOf, type Action } from "./namespaces";

const ALL_BITS = ~0;

const granted = {
  /** The descriptor of the group, user or service principal that the permissions are for. */
  principal: string({
    ...notBlank,
    required: true,
    replaceOnChange: true,
    indirect: "it is sent as an identity descriptor",
  }),
  /** `Allow`, `Deny` or `NotSet`, by the permission's name. One that is removed from here is no longer set. */
  permissions: map(string({ oneOf: ["Allow", "Deny", "NotSet"], ignoreCase: true }), {
    required: true,
    indirect: "they are sent as bit masks",
  }),
  /**
   * Whether the principal's entry is written whole, rather than merged by the server. Permissions that are not named
   * are kept either way, except that `SecurityPermissions` clears them when this is true.
   */
  replace: boolean({ default: true, writeOnly: true, indirect: "its opposite is sent, as merge" }),
};

type Granted = ValuesOf<typeof granted>;

interface Member<Target extends Fields> {
  type: string;
  /** The inputs that say what the permissions are on. */
  inputs: Target;
  validate?: Rule<ValuesOf<Target>>;
  namespace: string | ((target: ValuesOf<Target>) => string);
  /** `undefined` means that what the inputs name does not exist. */
  token(target: ValuesOf<Target>, client: AzureDevOps): string | Promise<string | undefined>;
  /** Any namespace may be meant: it is part of the id, and `replace` claims the whole entry. */
  generic?: boolean;
}

/** A resource for one principal's permissions on one thing. Deleting it unsets them. */
export function permissions<Target extends Fields>(
  member: Member<Target>,
): ResourceDefinition<Target & typeof granted, NoFields> {
  const target = (inputs: Granted): ValuesOf<Target> => inputs as unknown as ValuesOf<Target>;
  const namespaceOf = (inputs: Granted): string =>
    typeof member.namespace === "string" ? member.namespace : member.namespace(target(inputs));
  const idPrefix = (inputs: Granted): string => (member.generic ? `${namespaceOf(inputs).toLowerCase()}/` : "");
  const ownsEntry = (inputs: Granted): boolean => !!member.generic && inputs.replace;
  const gather = (
    client: AzureDevOps,
    inputs: Granted,
  ): Promise<[string | undefined, Identity | undefined, Action[]]> =>
    Promise.all([
      member.token(target(inputs), client),
      identityOf(client, inputs.principal),
      actionsOf(client, namespaceOf(inputs)),
    ]);

  async function write(client: AzureDevOps, inputs: Granted, prior: Granted["permissions"] = {}): Promise<string> {
    const [token, identity, actions] = await gather(client, inputs);
    if (token === undefined) throw new Error(`${describe(member.inputs, inputs)} names nothing that exists.`);
    if (!isActive(identity)) throw new Error(`principal: no group or user has the descriptor ${inputs.principal}.`);
    await grant(new AccessControlList(client, namespaceOf(inputs), token), identity.descriptor, {
      managed: ownsEntry(inputs) ? ALL_BITS : bitsOf(actions, Object.keys({ ...prior, ...inputs.permissions })),
      wanted: toMasks(actions, inputs.permissions),
      merge: !inputs.replace,
    });
    return `${idPrefix(inputs)}${token}/${inputs.principal}`;
  }

  const definition = azuredevops.resource({
    type: member.type,
    inputs: { ...member.inputs, ...granted } as typeof granted,
    validate: (inputs) => member.validate?.(target(inputs)),
    // Two paths can lead to one token, where deleting the old resource last would undo the new one.
    identity: ["principal", ...Object.keys(member.inputs).filter((name) => name !== "path")] as "principal"[],

    async read({ client, state }) {
      const [token, identity, actions] = await gather(client, state);
      if (token === undefined || !isActive(identity)) return undefined;
      const masks = await new AccessControlList(client, namespaceOf(state), token).masksOf(identity.descriptor);
      const named = Object.keys(state.permissions ?? {});
      return { principal: state.principal, permissions: fromMasks(actions, masks, named, ownsEntry(state)) };
    },

    create: ({ client, inputs }) => write(client, inputs),

    update: ({ client, inputs, prior }) => write(client, inputs, prior.permissions),

    async delete({ client, id, state }) {
      const [token, identity, actions] = await gather(client, state);
      // Entries outlive a path that was renamed or removed, and the id still says where they are.
      const lastToken = id.slice(idPrefix(state).length, id.lastIndexOf("/"));
      const bits = bitsOf(actions, Object.keys(state.permissions ?? {}));
      if (!identity || bits === 0) return;
      await revoke(new AccessControlList(client, namespaceOf(state), token ?? lastToken), identity.descriptor, bits);
    },
  });
  return definition as unknown as ResourceDefinition<Target & typeof granted, NoFields>;
}

const isActive = (identity: Identity | undefined): identity is Identity => !!identity && identity.isActive !== false;

function describe(fields: Fields, inputs: Record<string, unknown>): string {
  return Object.keys(fields)
    .filter((name) => inputs[name] !== undefined)
    .map((name) => `${name} ${JSON.stringify(inputs[name])}`)
    .join(" with ");
}
