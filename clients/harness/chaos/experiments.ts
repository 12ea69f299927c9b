import { path } from "../../http";
import type { Entity, Scope } from "../collection";
import { expectKey, searchTerm, type ChaosApi } from "./api";

/** Where an experiment template is. */
export interface TemplateAddress extends Scope {
  hubIdentity: string;
  identity: string;
  revision: string;
}

/** The experiments of a project, which the API knows by Harness's own id and not by their identity. */
export class Experiments {
  constructor(private readonly api: ChaosApi) {}

  find(id: string): Promise<Entity | undefined> {
    return this.api.find(path`/rest/v2/experiments/${id}`, "experimentID");
  }

  /** An item has no identity, and gives its infrastructure as an object. With a `name`, others may still be listed. */
  list(name?: string): Promise<Entity[]> {
    return this.api.list(path`/rest/v2/experiment`, "data", { experimentName: searchTerm(name) });
  }

  inputSets(id: string): Promise<Entity[]> {
    return this.api.list(path`/rest/v2/experiments/${id}/inputsets`, "data", { isIdentity: false });
  }

  /** Makes an experiment and gives its id. Despite the route's name, nothing is run. The query has the template's scope. */
  async createFrom(template: TemplateAddress, experiment: Entity): Promise<string> {
    const { hubIdentity, revision, orgId = "", projectId = "" } = template;
    const { orgIdentifier, ...others } = this.api.identifiers;
    const reply = await this.api.post(
      path`/rest/experimenttemplates/${template.identity}/launch`,
      { ...experiment, ...others, organizationIdentifier: orgIdentifier },
      { hubIdentity, revision, organizationIdentifier: orgId, projectIdentifier: projectId },
    );
    return expectKey(reply?.data, "id").id as string;
  }

  delete(id: string): Promise<unknown> {
    return this.api.delete(path`/rest/v2/experiment/${id}`);
  }
}
