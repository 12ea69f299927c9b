import { path, type HttpClient } from "../../http";
import type { HarnessClient } from "../client";
import type { Entity } from "../collection";
import { unlessGone } from "../deletion";
import { expectIdentified } from "../identified";
import { expectList } from "../listing";
import { failuresInWords } from "./failures";
import { portal } from "./http";

const BASE = path`/v1/scorecards`;

export interface Scorecard extends Entity {
  identifier: string;
}

/** The account's scorecards, each with its `checks` inside, which the API has beside it. */
export class Scorecards {
  private readonly http: HttpClient;

  constructor(client: HarnessClient) {
    this.http = portal(client, failuresInWords);
  }

  async find(identifier: string): Promise<Scorecard | undefined> {
    const reply = await this.http.find<{ scorecard?: Scorecard; checks?: Entity[] }>(path`${BASE}/${identifier}`);
    return expectIdentified(reply && ({ ...reply.scorecard, checks: reply.checks } as Scorecard));
  }

  /** This list has no pages. */
  async list(): Promise<Scorecard[]> {
    const items = await this.http.get<{ scorecard: Scorecard }[]>(BASE);
    return expectList(items, "scorecards").map(({ scorecard }) => scorecard);
  }

  create({ checks, ...scorecard }: Entity): Promise<unknown> {
    return this.http.post(BASE, { scorecard, checks });
  }

  /** Replaces the whole scorecard. */
  update(identifier: string, { checks, ...scorecard }: Entity): Promise<unknown> {
    return this.http.put(path`${BASE}/${identifier}`, { scorecard, checks });
  }

  delete(identifier: string): Promise<unknown> {
    return unlessGone(this.http.delete(path`${BASE}/${identifier}`), () => this.find(identifier));
  }
}
