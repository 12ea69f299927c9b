import type { HarnessClient, Scope } from "../../../clients/harness";
import { ChaosApi, ImageRegistry } from "../../../clients/harness/chaos";
import { boolean, objectLookup, pick, string, type Values } from "../../core";
import { projectNeedsOrganization } from "../shared/entity";
import { EVERY_SCOPE } from "../shared/listing";
import { withScope } from "../shared/scope";
import { harness } from "../vendor";
import { INFRASTRUCTURE, idResult, inAnyScope, textTimes } from "./fields";
import { registryImages } from "./registryFields";
import { listedInChaos } from "./select";

const address = {
  ...inAnyScope,
  /** The infrastructure that it is for, as `environment/infrastructure`. Unset, it is for the whole scope. */
  infraId: string({
    replaceOnChange: true,
    wire: "infraID",
    references: { type: INFRASTRUCTURE, prefix: ({ environmentId }) => `${String(environmentId)}/` },
  }),
};

const inputs = {
  ...address,
  ...registryImages,
  /** The registry's host, such as `docker.io`. */
  registryServer: string({ required: true, minLength: 1 }),
  /** The account in the registry that holds the images. */
  registryAccount: string({ required: true, minLength: 1 }),
  /** Whether pulling needs `secretName`. */
  isPrivate: boolean({ required: true }),
  /** The Kubernetes secret that images are pulled with. */
  secretName: string({ cleared: "" }),
  /** Whether Harness's own registry is used in its place. */
  isDefault: boolean({ default: false }),
  /** Whether narrower scopes and infrastructures may have their own. */
  isOverrideAllowed: boolean({ default: false }),
  /** Whether `customImages` are used. */
  useCustomImages: boolean({ default: false }),
};

type Address = Scope & { infraId?: string };

const registryAt = (client: HarnessClient, at: Address): ImageRegistry =>
  new ImageRegistry(new ChaosApi(client, at), at.infraId || undefined);

const idOf = (registryAccount: unknown, { orgId, projectId }: Scope): string =>
  [registryAccount, orgId, projectId].filter(Boolean).join("/");

// The API has no delete, so this stands for "none": Harness's own registry, which binds no narrower scope.
// https://github.com/harness/terraform-provider-harness/blob/v0.45.0/internal/service/chaos/image_registry/resource_chaos_image_registry_crud.go
const RESET = { isDefault: true, isOverrideAllowed: true, registryServer: "docker.io", registryAccount: "harness" };

const isReset = (registry: Values): boolean => Object.entries(RESET).every(([key, value]) => registry[key] === value);

/** `account` is a word that Harness reserves, so no organization has it. */
const ACCOUNT_LEVEL = "account";

/** The registry that a scope, or one infrastructure, pulls chaos images from. A delete puts back Harness's own. */
export const chaosImageRegistry = harness.resource({
  type: "chaos.ImageRegistry",
  inputs,
  outputs: textTimes,
  validate: [
    projectNeedsOrganization,
    ({ isPrivate, secretName }) =>
      isPrivate && !secretName && { path: "secretName", reason: "is required when isPrivate is true" },
    ({ infraId, projectId }) =>
      !!infraId && !projectId && { path: "projectId", reason: "is required when infraId is set" },
  ],
  identity: ["orgId", "projectId", "infraId"],
  idFrom: ["registryAccount", "orgId", "projectId"],
  holds: false,
  importId: ["{orgId}", "{orgId}/{projectId}", "{orgId}/{projectId}/{+infraId}", ACCOUNT_LEVEL],
  async locate({ client, parts }) {
    const at = parts.orgId === ACCOUNT_LEVEL ? {} : pick(parts, "orgId", "projectId", "infraId");
    const found = await registryAt(client, at).own();
    return found && { ...at, id: idOf(found.registryAccount, at) };
  },
  listing: {
    ...listedInChaos([...EVERY_SCOPE, INFRASTRUCTURE], async (api, { parent, scope }) => {
      const infraId = parent.type === INFRASTRUCTURE ? `${String(parent.state.environmentId)}/${parent.id}` : undefined;
      const found = await new ImageRegistry(api, infraId).own();
      if (!found || isReset(found)) return [];
      return [{ identifier: idOf(found.registryAccount, scope), at: { infraId }, label: "chaos images" }];
    }),
    // Its id keeps the first `registryAccount`, and a listed one's has today's.
    overlaps: (own, listed) => Object.keys(address).every((name) => (own[name] || "") === (listed[name] || "")),
  },

  async read({ client, state, wanted, isAfterDelete }) {
    const found = await registryAt(client, state).own();
    const mayBeReset = !isAfterDelete && (isReset(state) || isReset(wanted ?? {}));
    return found && (mayBeReset || !isReset(found)) ? withScope(found, state) : undefined;
  },
  async find({ client, inputs }) {
    const found = await registryAt(client, inputs).own();
    return found && !isReset(found) ? idOf(found.registryAccount, inputs) : undefined;
  },
  async create({ client, inputs, body }) {
    const registry = registryAt(client, inputs);
    const found = await registry.own();
    // Harness refuses the create of any other that has appeared since `find`.
    await (found && isReset(found) ? registry.update({ secretName: "", ...body }) : registry.create(body));
    return idOf(inputs.registryAccount, inputs);
  },
  update: ({ client, inputs, merged }) => registryAt(client, inputs).update(merged),
  delete: ({ client, state }) =>
    registryAt(client, state).update({ ...RESET, isPrivate: false, secretName: "", useCustomImages: false }),
});

/** Reads the registry that applies to a scope or an infrastructure. */
export const getChaosImageRegistry = objectLookup(harness, {
  name: "chaos.getImageRegistry",
  address: {
    ...address,
    /** Also asks whether a wider scope forbids a registry here. The result is then that scope's registry. */
    checkOverride: boolean({ default: false }),
  },
  outputs: {
    ...inputs,
    ...textTimes,
    ...idResult,
    /** With `checkOverride`: the scope that forbids a registry here. */
    overrideBlockedByScope: string(),
  },
  expectable: [],
  async find(client, wanted) {
    const registry = registryAt(client, wanted);
    const check = wanted.checkOverride ? await registry.checkOverride() : undefined;
    const found = check?.ImageRegistry ?? (await registry.effective());
    const more = { id: idOf(found?.registryAccount, wanted), overrideBlockedByScope: check?.OverrideBlockedByScope };
    return found && withScope({ ...found, ...more }, wanted);
  },
});
