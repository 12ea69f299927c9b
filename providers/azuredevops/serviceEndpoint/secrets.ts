// A secret may have been rotated on the server, or imported with a placeholder. So an update sends one that the program
// did not change as the null that it reads as, which keeps it. Left out or blank, it would be erased:
// https://github.com/microsoft/terraform-provider-azuredevops/issues/550
import { isFailure } from "../../../clients/http";
import { log, precaution } from "../../../operation";
import { diff, isRecord, type Fields, type Values } from "../../core";
import { entryNamed, sameName } from "../names";
import { amend, type Draft } from "./document";
import type { Endpoints } from "./endpoints";
import { DATA, PARAMETERS } from "./options";

/** The wire paths, such as `data.PrivateKey`, of the write-only fields that have the same value as before. */
export function unchangedSecrets(fields: Fields, prior: Values, inputs: Values): string[] {
  return Object.entries(fields).flatMap(([name, field]) => {
    const [before, now] = [prior[name], inputs[name]];
    if (field.kind === "object") {
      return isRecord(before) && isRecord(now) ? unchangedSecrets(field.fields, before, now) : [];
    }
    if (!field.writeOnly || typeof field.wire !== "string" || !now) return [];
    return diff({ [name]: field }, prior, inputs).changes.length === 0 ? [field.wire] : [];
  });
}

/**
 * A stored secret reads as null. Unconfirmed: an erased one is absent.
 * https://github.com/MicrosoftDocs/vsts-rest-api-specs/blob/adb28786/specification/serviceEndpoint/7.1/httpExamples/endpoints/CreateGenericEndpoint.json#L57
 */
function isStored({ authorization, data }: Partial<Draft>, wirePath: string): boolean {
  const [prefix, values] = wirePath.startsWith(DATA) ? [DATA, data] : [PARAMETERS, authorization?.parameters];
  return entryNamed(values, wirePath.slice(prefix.length))?.[1] === null;
}

/** An update of an endpoint that leaves some of its secrets as the server has them. */
export class SparingUpdate {
  /** `declared`, with null for each secret that is spared. */
  readonly endpoint: Draft;
  private readonly spared: string[];

  constructor(
    private readonly declared: Draft,
    live: Pick<Draft, "authorization" | "data">,
    unchanged: readonly string[],
  ) {
    const isSameScheme = sameName(declared.authorization?.scheme, live.authorization?.scheme);
    this.spared = isSameScheme ? unchanged.filter((wirePath) => isStored(live, wirePath)) : [];
    const nulls = (prefix: string): Values | undefined => {
      const keys = this.spared
        .filter((wirePath) => wirePath.startsWith(prefix))
        .map((wirePath) => wirePath.slice(prefix.length));
      return keys.length > 0 ? Object.fromEntries(keys.map((key) => [key, null])) : undefined;
    };
    this.endpoint = amend(declared, { parameters: nulls(PARAMETERS), data: nulls(DATA) });
  }

  /** Null is not documented. If the server refuses it or erases the secret, the declared secret is sent after all. */
  async send(endpoints: Endpoints, id: string): Promise<void> {
    if (this.spared.length > 0 && (await this.keepsSecrets(endpoints, id))) return;
    await endpoints.ready(await endpoints.update(id, this.declared));
    if (this.spared.length === 0) return;
    log.warn(`the server would not keep ${this.spared.join(", ")}, so the program's value was sent again.`);
  }

  private async keepsSecrets(endpoints: Endpoints, id: string): Promise<boolean> {
    try {
      await endpoints.ready(await endpoints.update(id, this.endpoint));
    } catch (error) {
      if (isFailure(error, "rejected")) return false;
      throw error;
    }
    const shown = await precaution(() => endpoints.read(id));
    return !shown?.authorization || this.spared.every((wirePath) => isStored({ ...shown }, wirePath));
  }
}
