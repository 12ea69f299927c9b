import type { Entity } from "../collection";
import type { ChaosApi } from "./api";

const SETTINGS = "registryServer registryAccount isPrivate secretName isDefault isOverrideAllowed useCustomImages";
const SELECTION = `
  identifier { orgIdentifier projectIdentifier } infraID ${SETTINGS} customImages { logWatcher ddcr ddcrLib ddcrFault }
  createdAt updatedAt
`;
const OF_INFRASTRUCTURE = { parameters: { infraID: "String" }, isScoped: true };
const WITH_REQUEST = { parameters: { request: "ImageRegistryRequest!" }, isScoped: true };

/** The registry that chaos images are pulled from, in a scope or in one of its infrastructures. None can be deleted. */
export class ImageRegistry {
  constructor(
    private readonly api: ChaosApi,
    private readonly infraID: string | undefined,
  ) {}

  /** The one that applies here, which may be that of a wider scope. */
  effective(): Promise<Entity | undefined> {
    const operation = { field: "getImageRegistry", ...OF_INFRASTRUCTURE, selection: SELECTION };
    return this.api.query(operation, { infraID: this.infraID });
  }

  /** The one that was set just here. */
  async own(): Promise<Entity | undefined> {
    const found = await this.effective();
    const { orgIdentifier, projectIdentifier } = Object(found?.identifier) as Entity;
    const here = [this.api.identifiers.orgIdentifier, this.api.identifiers.projectIdentifier, this.infraID];
    const plain = (id: unknown): string => String(id ?? "").toLowerCase();
    const isHere = [orgIdentifier, projectIdentifier, found?.infraID].every((id, at) => plain(id) === plain(here[at]));
    return isHere ? found : undefined;
  }

  /** The scope that forbids a registry here, if one does, and its registry. */
  checkOverride(): Promise<{ OverrideBlockedByScope: string; ImageRegistry: Entity | null } | undefined> {
    const selection = `OverrideBlockedByScope ImageRegistry { ${SELECTION} }`;
    const operation = { field: "checkImageRegistryOverride", ...OF_INFRASTRUCTURE, selection };
    return this.api.query(operation, { infraID: this.infraID });
  }

  create(registry: Entity): Promise<unknown> {
    const operation = { field: "createImageRegistry", ...WITH_REQUEST, selection: "registryServer" };
    return this.api.mutate(operation, { request: this.requestOf(registry) });
  }

  update(registry: Entity): Promise<unknown> {
    const operation = { field: "updateImageRegistry", ...WITH_REQUEST };
    return this.api.mutate(operation, { request: this.requestOf(registry) }, { idempotent: true });
  }

  // The server panics on a request with no `customImages`.
  // https://github.com/harness/terraform-provider-harness/blob/v0.45.0/internal/service/chaos/image_registry/resource_chaos_image_registry_crud.go
  private requestOf(registry: Entity): Entity {
    const settings = Object.fromEntries(SETTINGS.split(" ").map((key) => [key, registry[key]]));
    return { ...settings, infraID: this.infraID, customImages: registry.customImages ?? {} };
  }
}
