import { TOKEN } from "../core/service";

const DEFAULT_ACCOUNT = "123456789012";
const AUTHORIZATION =
  /^AWS4-HMAC-SHA256 Credential=([^/]+)\/\d{8}\/([^/]+)\/([^/]+)\/aws4_request, ?SignedHeaders=([^,]+), ?Signature=(\w+)$/;

/** Who is calling, and where: AWS has a host for each service and region, and the sandbox has only the signature. */
export interface Caller {
  account: string;
  region: string;
  service: string;
}

interface Authorization extends Caller {
  accessKeyId: string;
  signedHeaders: string[];
  signature: string;
}

/** What the Authorization header claims. */
export function authorizationIn(headers: Headers): Authorization | undefined {
  const [, accessKeyId, region = "", service = "", names = "", signature = ""] =
    AUTHORIZATION.exec(headers.get("authorization") ?? "") ?? [];
  if (accessKeyId === undefined) return undefined;
  const account = /-(\d{12})$/.exec(accessKeyId)?.[1] ?? DEFAULT_ACCOUNT;
  return { account, region, service, accessKeyId, signedHeaders: names.split(";"), signature };
}

export const accessKeyFor = (account: string): string => `${TOKEN}-${account}`;
