import { ApiError, isFailure, path, type Dialect } from "../http";
import type { HarnessClient } from "./client";
import { scopeQuery, type Entity, type Scope } from "./collection";
import { dialect } from "./dialect";
import { expectList } from "./listing";

const BASE = path`/ng/api/settings`;

/** Only a category's list shows all of a setting, and no call names the categories. Harness's MCP server lists these. */
const CATEGORIES = (
  "CORE GIT_EXPERIENCE PMS CONNECTORS NOTIFICATIONS CD CI CE CV CF STO TEMPLATESERVICE GOVERNANCE CHAOS SCIM EULA " +
  "SUPPLY_CHAIN_ASSURANCE USER MODULES_VISIBILITY DBOPS IR"
).split(" ");

export interface SettingValue {
  value?: string | null;
  allowOverrides: boolean;
}

export interface Setting extends SettingValue, Entity {
  identifier: string;
  category: string;
  /** The level that its value comes from: `DEFAULT`, `ACCOUNT`, `ORG` or `PROJECT`. */
  settingSource?: string;
}

interface WriteResult {
  updateStatus?: boolean;
  errorMessage?: string | null;
}

/** A write is a batch, which is answered with 200 whether or not its items were taken. */
const batchDialect: Dialect = {
  ...dialect,
  explain(reply) {
    const { data } = Object(reply.body) as { data?: WriteResult[] };
    const refused = Array.isArray(data) ? data.find((result) => result?.updateStatus === false) : undefined;
    if (!refused) return dialect.explain?.(reply);
    return { kind: "rejected", message: refused.errorMessage || "Harness refused the setting, and gave no reason." };
  },
};

/** Each setting's category, as far as a client has seen them. */
const categoriesSeen = new WeakMap<HarnessClient, Map<string, string>>();

/** The default settings, as one scope sees them. */
export class Settings {
  private readonly categoryOf: Map<string, string>;

  constructor(
    private readonly client: HarnessClient,
    private readonly scope: Scope,
  ) {
    this.categoryOf = categoriesSeen.get(client) ?? new Map();
    categoriesSeen.set(client, this.categoryOf);
  }

  /** Whether the scope has a value of its own, and does not inherit one. */
  isOwn({ settingSource }: Setting): boolean {
    const { orgId, projectId } = this.scope;
    return settingSource === (projectId ? "PROJECT" : orgId ? "ORG" : "ACCOUNT");
  }

  /** Gives `undefined` when the scope has no such setting. */
  async find(identifier: string, category = this.categoryOf.get(identifier)): Promise<Setting | undefined> {
    const isIt = (setting: Setting): boolean => setting.identifier === identifier;
    const expected = category && (await this.inCategory(category)).find(isIt);
    return expected || (await this.list(isIt)).find(isIt);
  }

  /** The settings of every category, or of those up to the one that has what is wanted. */
  async list(isWanted: (setting: Setting) => boolean = () => false): Promise<Setting[]> {
    const settings: Setting[] = [];
    const refusals: ApiError[] = [];
    for (const category of CATEGORIES) {
      try {
        settings.push(...(await this.inCategory(category)));
      } catch (error) {
        // An older server refuses a category that it lacks.
        if (!(error instanceof ApiError && isFailure(error, "rejected", "notFound"))) throw error;
        refusals.push(error);
      }
      if (settings.some(isWanted)) break;
    }
    if (refusals.length === CATEGORIES.length) throw refusals[0];
    return settings;
  }

  set(identifier: string, { value, allowOverrides }: SettingValue): Promise<void> {
    return this.write({ identifier, value, allowOverrides, updateType: "UPDATE" });
  }

  /** Drops the scope's own value, so that it inherits one again. */
  restore(identifier: string): Promise<void> {
    return this.write({ identifier, allowOverrides: true, updateType: "RESTORE" });
  }

  private async inCategory(category: string): Promise<Setting[]> {
    const { data } = await this.client.classic.get<{ data?: { setting: Setting; lastModifiedAt?: number }[] }>(BASE, {
      query: { ...scopeQuery(this.scope), category },
    });
    const settings = expectList(data, "settings").map(({ setting, lastModifiedAt }) => ({
      ...setting,
      lastModifiedAt,
    }));
    for (const { identifier } of settings) this.categoryOf.set(identifier, category);
    return settings;
  }

  private async write(request: Entity): Promise<void> {
    const options = { query: scopeQuery(this.scope), expect: "json" as const };
    await this.client.speaking(batchDialect).put(BASE, [request], options);
  }
}
