// The container images that Harness runs a module's steps in.
// https://github.com/harness/harness-go-sdk/blob/v0.8.20/harness/nextgen/api_execution_config.go
import { path, type Path, type Query } from "../http";
import type { HarnessClient } from "./client";

const SERVICES: Record<string, string> = { ci: "ci", iacm: "iacm-manager", idp: "idp" };

export const IMAGE_KINDS = Object.keys(SERVICES);

/** The images of one module, on one type of infrastructure. */
export class Images {
  private readonly base: Path;
  private readonly query: Query;

  constructor(
    private readonly client: HarnessClient,
    { kind, infraType }: { kind: string; infraType: string },
  ) {
    if (!IMAGE_KINDS.includes(kind)) throw new Error(`kind must be one of ${IMAGE_KINDS.join(", ")}.`);
    this.base = path`/${SERVICES[kind] ?? ""}/execution-config`;
    this.query = { infra: infraType };
  }

  defaults(): Promise<Record<string, string>> {
    return this.get("get-default-config");
  }

  /** The defaults, with the account's overrides laid over them. */
  inUse(): Promise<Record<string, string>> {
    return this.get("get-customer-config", { overridesOnly: false });
  }

  overrides(): Promise<Record<string, string>> {
    return this.get("get-customer-config", { overridesOnly: true });
  }

  /** With no `value`, Harness's default applies again. */
  set(field: string, value: string | undefined): Promise<unknown> {
    const action = path`${this.base}/${value ? "update-config" : "reset-config"}`;
    return this.client.classic.post(action, [{ field, value: value || undefined }], {
      query: this.query,
      idempotent: true,
    });
  }

  private async get(action: string, more?: Query): Promise<Record<string, string>> {
    const { status, data } = await this.client.classic.get<{ status?: string; data?: object | null }>(
      path`${this.base}/${action}`,
      { query: { ...this.query, ...more } },
    );
    if (status !== "SUCCESS") throw new Error("Harness's reply holds no images. Check the endpoint.");
    const set = Object.entries(data ?? {}).filter(([, image]) => image !== null && image !== "");
    return Object.fromEntries(
      set.map(([field, image]) => [field, typeof image === "string" ? image : JSON.stringify(image)]),
    );
  }
}
