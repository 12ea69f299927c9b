import { readFile } from "node:fs/promises";
import { Memo } from "../../operation";
import { type TlsOptions } from "../http";
import { CloudControl, type TypeAddress } from "./cloudControl";
import { signIn } from "./credentials";
import { cloudName, endpointFor } from "./endpoints";
import { expandPath } from "./expandPath";
import { loadProfile, type Profile } from "./profile";
import { AwsService, type ServiceOptions } from "./service";
import type { AwsSettings, Credentials, ServiceName } from "./settings";
import { callerAccount } from "./sts";

const RENEW_BEFORE_EXPIRY_MS = 5 * 60_000;
/** Where the account is asked for when only resources name a region. */
const HOME_REGION = "us-east-1";

/** Where a call goes: a type, in the provider's region unless it names another. Empty text is unset. */
export interface Target extends TypeAddress {
  region?: string;
}

/** One AWS account, in any region. */
export class AwsClient {
  private readonly profiles = new Memo<Profile>();
  private readonly sessions = new Memo<Credentials>();
  private readonly accounts = new Memo<string>();
  private readonly schemas = new Memo<string>();

  constructor(private readonly settings: AwsSettings) {}

  async regionOf({ region }: Pick<Target, "region">): Promise<string> {
    const chosen = region || this.settings.region || (await this.profile()).region;
    if (chosen) return chosen;
    throw new Error("no region is set: set AWS_REGION, run `pulumi config set aws:region`, or give the region input.");
  }

  /** The id of the credentials' account. It is refused here if the settings rule it out. */
  async accountId(): Promise<string | undefined> {
    const { allowedAccountIds: allowed = [], forbiddenAccountIds: forbidden = [] } = this.settings;
    // The skip settings count only for a stand-in. On AWS, without the id we would believe another account's "not
    // found".
    const skip = this.settings.skipRequestingAccountId || this.settings.skipCredentialsValidation;
    if (skip && cloudName(this.settings) !== "aws" && !this.isRestricted) return undefined;

    const { accessKeyId } = await this.credentials();
    const id = await this.accounts.get(accessKeyId, async () =>
      callerAccount(await this.signed("sts", await this.stsRegion())),
    );
    const refusal = `the credentials are for the account ${id}, which`;
    if (forbidden.includes(id)) throw new Error(`${refusal} is in aws:forbiddenAccountIds.`);
    if (allowed.length > 0 && !allowed.includes(id)) throw new Error(`${refusal} is not in aws:allowedAccountIds.`);
    return id;
  }

  async cloudControl(target: Target): Promise<CloudControl> {
    if (this.isRestricted) await this.accountId();
    return new CloudControl(await this.signed("cloudcontrol", await this.regionOf(target)), target);
  }

  /**
   * A type's schema as text. It is fetched once, as CloudFormation throttles these calls hard.
   * https://github.com/go-to-k/cdkd/pull/1244
   */
  async schemaOf(target: Target): Promise<string> {
    if (this.isRestricted) await this.accountId();
    const region = await this.regionOf(target);
    const parameters = { Type: "RESOURCE", TypeName: target.typeName, VersionId: target.typeVersionId || undefined };
    return this.schemas.get(JSON.stringify([environment(), region, parameters]), async () => {
      const { Schema } = await (
        await this.signed("cloudformation", region)
      ).query("DescribeType", "2010-05-15", parameters);
      if (typeof Schema !== "string" || Schema === "") throw new Error(`AWS gave no schema for ${target.typeName}.`);
      return Schema;
    });
  }

  private get isRestricted(): boolean {
    return !!(this.settings.allowedAccountIds?.length || this.settings.forbiddenAccountIds?.length);
  }

  private profile(): Promise<Profile> {
    return this.profiles.get(environment(), () => loadProfile(this.settings));
  }

  private async stsRegion(): Promise<string> {
    return this.settings.stsRegion || this.settings.region || (await this.profile()).region || HOME_REGION;
  }

  private async credentials(): Promise<Credentials> {
    const region = await this.stsRegion();
    const profile = await this.profile();
    const session = (): Promise<Credentials> =>
      this.sessions.get(environment(), () =>
        signIn(this.settings, { region, profile, sts: (credentials) => this.service("sts", region, { credentials }) }),
      );
    const current = session();
    const { expiration } = await current;
    const isExpiring = expiration !== undefined && expiration.getTime() - Date.now() < RENEW_BEFORE_EXPIRY_MS;
    if (isExpiring && session() === current) this.sessions.clear();
    return isExpiring ? session() : current;
  }

  private signed(name: ServiceName, region: string): Promise<AwsService> {
    return this.service(name, region, {
      credentials: () => this.credentials(),
      renewCredentials: () => this.sessions.clear(),
    });
  }

  private async service(
    name: ServiceName,
    region: string,
    signing: Pick<ServiceOptions, "credentials" | "renewCredentials">,
  ): Promise<AwsService> {
    const url = endpointFor(name, region, this.settings, await this.profile());
    return new AwsService({ name, region, url, tls: await this.tls(), ...signing });
  }

  private async tls(): Promise<TlsOptions | undefined> {
    const { customCaBundle, insecure } = this.settings;
    if (!customCaBundle && !insecure) return undefined;
    return { insecure, ca: customCaBundle && (await readFile(expandPath(customCaBundle), "utf8")) };
  }
}

/** AWS's variables choose the credentials and the endpoints, so what was learnt under other values does not hold. */
function environment(): string {
  return JSON.stringify(Object.entries(process.env).filter(([name]) => name.startsWith("AWS_")));
}
