import { path } from "../../http";
import type { Entity } from "../collection";
import type { ChaosApi } from "./api";

const ROUTE = path`/rest/v2/infrastructure`;

/** What an update takes. It has no type, scope or discovery agent. */
const UPDATABLE = `
  aiEnabled annotation autopilotEnabled containers description env environmentID identity imageRegistry infraNamespace
  insecureSkipVerify label mtls name nodeSelector proxy resources runAsGroup runAsUser serviceAccount tags tolerations
  volumeMounts volumes
`
  .trim()
  .split(/\s+/);

/** The Kubernetes infrastructures that run experiments. */
export class Infrastructures {
  constructor(private readonly api: ChaosApi) {}

  /** Two flags have other names in a read. They are given under those of a write. */
  async find(environmentIdentifier: string, identity: string): Promise<Entity | undefined> {
    const found = await this.api.find(path`${ROUTE}/${identity}`, "identity", { environmentIdentifier });
    return found && { ...found, aiEnabled: found.isAIEnabled, autopilotEnabled: found.isAutopilotEnabled };
  }

  // Those of the older type are left out unless they are asked for.
  // https://github.com/harness/mcp-server/blob/59bfd120f9619cf1b232825a2286bfacc6d7ee0c/src/registry/toolsets/chaos-descriptions.ts#L1326
  async list(): Promise<Entity[]> {
    const all = await this.api.list(path`/rest/v2/infrastructures`, "infras", { includeLegacyInfra: true }, {});
    return all.map((one) => ({ ...one, identity: one.identity || one.infraID }));
  }

  create(identity: string, infrastructure: Entity, correlationID?: string): Promise<unknown> {
    const body = { ...infrastructure, identity, infraID: identity, identifier: this.api.identifiers };
    return this.api.post(ROUTE, body, { correlationID });
  }

  update(infrastructure: Entity, correlationID?: string): Promise<unknown> {
    return this.api.put(ROUTE, Object.fromEntries(UPDATABLE.map((key) => [key, infrastructure[key]])), {
      correlationID,
    });
  }

  delete(environment: string, identity: string): Promise<unknown> {
    return this.api.delete(path`${ROUTE}/${environment}/${identity}`);
  }
}
