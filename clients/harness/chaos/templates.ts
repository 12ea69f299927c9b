// The four kinds of template that a hub holds. Each has its own envelope, and its own place for the hub.
import { path, type Path } from "../../http";
import type { Entity } from "../collection";
import { expectKey, type ChaosApi } from "./api";

export type TemplateKind = "action" | "probe" | "fault" | "experiment";

const ROUTES: Record<TemplateKind, Path> = {
  action: path`/rest/templates/actions`,
  probe: path`/rest/templates/probes`,
  fault: path`/rest/faulttemplates`,
  experiment: path`/rest/experimenttemplates`,
};

export const TEMPLATE_KINDS = Object.keys(ROUTES) as TemplateKind[];

const STEP_KEYS = "identity name description tags type infrastructureType runProperties variables";
const MANIFEST_KEYS = "apiVersion kind identity name description tags revision isDefault spec";

/** What a write takes. A read shows more. */
const WRITABLE: Record<TemplateKind, string> = {
  action: `${STEP_KEYS} actionProperties`,
  probe: `${STEP_KEYS} probeProperties`,
  fault: `${MANIFEST_KEYS} type category infraType infras keywords platforms links permissionsRequired variables`,
  experiment: MANIFEST_KEYS,
};

/** The templates of one kind in one hub. */
export class Templates {
  private readonly route: Path;

  constructor(
    private readonly api: ChaosApi,
    private readonly kind: TemplateKind,
    private readonly hubIdentity: string,
  ) {
    this.route = ROUTES[kind];
  }

  /** With no `revision`, Harness chooses one. */
  async find(identity: string, revision?: string): Promise<Entity | undefined> {
    const reply = await this.api.findReply(path`${this.route}/${identity}`, {
      hubIdentity: this.hubIdentity,
      revision,
    });
    if (!reply || reply.data === null) return undefined;
    const record = expectKey(this.kind === "experiment" ? reply : reply.data, "identity");
    if (record.isRemoved) return undefined;
    // A fault's record lacks its spec and variables, which come beside it.
    return this.kind === "fault" ? { ...record, ...expectKey(reply.fault, "identity") } : record;
  }

  list(): Promise<Entity[]> {
    return this.api.list(this.route, "data", { hubIdentity: this.hubIdentity, search: "" });
  }

  async countRevisions(identity: string): Promise<number> {
    // A probe's are numbered from 1, and there is no list of them.
    if (this.kind === "probe") return Number((await this.find(identity))?.revision ?? 0);
    const route = path`${this.route}/${identity}/revisions`;
    return (await this.api.list(route, "data", { hubIdentity: this.hubIdentity })).length;
  }

  create(template: Entity): Promise<unknown> {
    return this.api.post(this.route, this.requestOf(template), this.isStep ? {} : { hubIdentity: this.hubIdentity });
  }

  /** Replaces the whole template. Without `isDefault`, a read of an action or a probe would not show the new revision. */
  update(identity: string, template: Entity): Promise<unknown> {
    const query = this.isStep ? { isDefault: true } : { hubIdentity: this.hubIdentity };
    return this.api.put(path`${this.route}/${identity}`, this.requestOf(template), query);
  }

  /** Deletes every revision. */
  delete(identity: string): Promise<unknown> {
    return this.api.delete(path`${this.route}/${identity}`, { hubIdentity: this.hubIdentity });
  }

  private get isStep(): boolean {
    return this.kind === "action" || this.kind === "probe";
  }

  private requestOf(template: Entity): Entity {
    const written = Object.fromEntries(WRITABLE[this.kind].split(" ").map((key) => [key, template[key]]));
    if (this.isStep) return { ...written, hubRef: this.hubIdentity };
    return this.kind === "experiment" ? { manifest: JSON.stringify(written) } : written;
  }
}
