// Harness only marks a check as deleted. A read still shows it, the list does not, and a new check that asks for its
// identifier is given that with up to four random digits after it, which the reply does not tell.
// https://github.com/vigneswara-propelo/harness-core/blob/25c8bc2c9d17875fc285f47ab5a364b1a72b0c2b/idp-service/src/main/java/io/harness/idp/scorecard/checks/service/CheckServiceImpl.java
import { pollUpTo } from "../../../operation";
import { path, type HttpClient } from "../../http";
import type { HarnessClient } from "../client";
import type { Entity } from "../collection";
import { unlessGone } from "../deletion";
import { expectIdentified } from "../identified";
import { v1List } from "../listing";
import { failuresInWords } from "./failures";
import { portal } from "./http";

const BASE = path`/v1/checks`;
const LOOKS_FOR_A_NEW_CHECK = 8;

export interface Check extends Entity {
  identifier: string;
  name: string;
}

/** Whether Harness may have given this identifier to a check that asked for another. */
const isStandIn = (given: string, asked: string): boolean =>
  given.startsWith(asked) && /^\d{1,4}$/.test(given.slice(asked.length));

/** The account's own scorecard checks. */
export class Checks {
  private readonly http: HttpClient;

  constructor(client: HarnessClient) {
    this.http = portal(client, failuresInWords);
  }

  async find(identifier: string): Promise<Check | undefined> {
    const found = await this.read(identifier, true);
    return found && (await this.listAround(identifier)).some((one) => one.identifier === identifier)
      ? found
      : undefined;
  }

  /** One of the checks that Harness gives every account. */
  findBuiltIn(identifier: string): Promise<Check | undefined> {
    return this.read(identifier, false);
  }

  /** The identifier of the check that a create of this one would make, or collide with. */
  async madeFor({ identifier, name }: Check): Promise<string | undefined> {
    if (!(await this.read(identifier, true))) return undefined;
    const listed = await this.listAround(identifier);
    const match =
      listed.find((one) => one.identifier === identifier) ??
      listed.find((one) => one.name === name && isStandIn(one.identifier, identifier));
    return match?.identifier;
  }

  async list(search_term?: string): Promise<Check[]> {
    return (await v1List<{ check: Check }>(this.http, BASE, { custom: true, search_term })).map(({ check }) => check);
  }

  /** Gives the identifier that Harness gave it. */
  async create(check: Check): Promise<string> {
    await this.http.post(BASE, { check_details: { ...check, custom: true } });
    const given = await pollUpTo(LOOKS_FOR_A_NEW_CHECK, "the list to show the new check", () => this.madeFor(check));
    if (given) return given;
    throw new Error("Harness accepted the check, but does not list it. Run again.");
  }

  /** Replaces the whole check. Harness finds it by the identifier in the body. */
  update(identifier: string, check: Entity): Promise<unknown> {
    return this.http.put(path`${BASE}/${identifier}`, { check_details: { ...check, identifier, custom: true } });
  }

  /** Harness refuses while a scorecard has it. */
  async delete(identifier: string): Promise<void> {
    if (!(await this.find(identifier))) return;
    const request = this.http.delete(path`${BASE}/${identifier}`, { query: { force_delete: false } });
    await unlessGone(request, () => this.find(identifier));
  }

  /** Harness takes a search for a regular expression, in which an identifier's `$` would match nothing. */
  private listAround(identifier: string): Promise<Check[]> {
    return this.list(/\w+/.exec(identifier)?.[0]);
  }

  private async read(identifier: string, custom: boolean): Promise<Check | undefined> {
    const reply = await this.http.find<{ check_details?: Check }>(path`${BASE}/${identifier}`, { query: { custom } });
    return expectIdentified(reply && ({ ...reply.check_details } as Check));
  }
}
