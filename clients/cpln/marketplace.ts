import { path, type HttpClient } from "../http";

export interface Template {
  versions?: Record<string, { createsGvc?: boolean }>;
}

export interface Installation {
  name: string;
  template: string;
  version: string;
  /** Empty for a template that makes its own. */
  gvc: string;
  values: string;
}

/**
 * The marketplace that goes with an API endpoint.
 * https://github.com/controlplane-com/terraform-provider-cpln/blob/851308c/internal/provider/client/marketplace.go#L19
 */
export function marketplaceFor(endpoint: string): string {
  const stage = endpoint === "https://api.test.cpln.io" ? "staging." : "";
  return `https://marketplace.${stage}marketplace.services.controlplane.site`;
}

/** The service that installs templates of the catalog into an org. */
export class Marketplace {
  constructor(
    private readonly http: HttpClient,
    private readonly org: string,
  ) {}

  template(name: string): Promise<Template> {
    return this.http.get(path`/template/${name}`);
  }

  async apply(action: "install" | "upgrade", installation: Installation): Promise<void> {
    await this.http.post(path`/helm/install`, { org: this.org, ...installation, action });
  }

  async uninstall(name: string): Promise<void> {
    await this.http.post(path`/helm/uninstall`, { org: this.org, name });
  }
}
