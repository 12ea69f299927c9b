// GraphQL lists no secrets. These two routes do, and take an API key.
import { allPages, path, type HttpClient, type Path } from "../../http";

const PAGE_SIZE = 100;

export interface ListedSecret {
  uuid: string;
  name: string;
  value?: { kerberosConfig?: { generateTGT?: boolean } | null } | null;
}

interface PageResponse {
  resource?: { response: ListedSecret[]; total?: number | null } | null;
}

export class SecretLists {
  constructor(private readonly http: HttpClient) {}

  /** https://github.com/vigneswara-propelo/harness-core/blob/1dcec145c507a87fc596b148cc2fc73d47cbc9cc/400-rest/src/main/java/software/wings/resources/secretsmanagement/SecretManagementResource.java#L344 */
  encrypted(type: "SECRET_TEXT" | "CONFIG_FILE"): Promise<ListedSecret[]> {
    return this.all(path`/api/secrets/list-secrets-page`, { type, details: "false" });
  }

  /** https://github.com/vigneswara-propelo/harness-core/blob/1dcec145c507a87fc596b148cc2fc73d47cbc9cc/400-rest/src/main/java/software/wings/resources/SettingResource.java#L148 */
  credentials(type: "HOST_CONNECTION_ATTRIBUTES" | "WINRM_CONNECTION_ATTRIBUTES"): Promise<ListedSecret[]> {
    return this.all(path`/api/settings`, { type });
  }

  /**
   * What the key may not see is taken out of a page after it is cut, so a short page need not be the last.
   * https://github.com/vigneswara-propelo/harness-core/blob/1dcec145c5/400-rest/src/main/java/software/wings/service/impl/SettingsServiceImpl.java#L323
   */
  private all(route: Path, query: Record<string, string>): Promise<ListedSecret[]> {
    return allPages<ListedSecret, number>(async (offset = 0) => {
      const { resource } = await this.http.get<PageResponse>(route, { query: { ...query, limit: PAGE_SIZE, offset } });
      if (!resource) throw new Error("Harness's reply holds no list of secrets. Check the endpoint.");
      const next = offset + PAGE_SIZE;
      return { items: resource.response, next: next < (resource.total ?? 0) ? next : undefined };
    });
  }
}
