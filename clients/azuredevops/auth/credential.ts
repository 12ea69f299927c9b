import type { TokenCredential } from "@azure/identity";
import { deadlineSignal, maskSecrets } from "../../../operation";
import { Renewable, type Grant } from "../../http";

/**
 * Azure DevOps, as Microsoft Entra knows it.
 * https://github.com/microsoft/terraform-provider-azuredevops/blob/5152042c/azuredevops/provider.go#L443
 */
const SCOPE = "499b84ac-1321-427f-aa17-267ca6975798/.default";
const RENEW_BEFORE_MS = 5 * 60_000;

/** One way of signing in. */
export interface Credential {
  /** What to call it in errors, after "the". */
  name: string;
  /** What to look into when Azure DevOps refuses it. */
  advice: string;
  /** The value of the header. */
  authorization(): string | Promise<string>;
  /** Drops a token that was refused, where another can be had. */
  renew?: () => void;
}

export function personalAccessToken(token: string): Credential {
  return {
    name: "personal access token",
    advice: "check that it is for this organization, has the scope for this call and has not expired",
    authorization: () => `Basic ${Buffer.from(`:${token.trim()}`).toString("base64")}`,
  };
}

export type Identity = typeof import("@azure/identity");

/** Makes the library's credential for one mode. */
export type TokenSource = (identity: Identity) => TokenCredential | Promise<TokenCredential>;

/** Signs in when the first request is sent, and again before the token expires. */
export function entraCredential(mode: string, account: string, source: TokenSource): Credential {
  const held = new Renewable(signIn);

  async function signIn(): Promise<Grant<string>> {
    try {
      // eslint-disable-next-line @typescript-eslint/no-require-imports -- slow to load, and a personal access token needs none of it
      const identity = require("@azure/identity") as Identity;
      // The library's credentials cache their token, which may just have been refused, so each sign-in makes a new one.
      const credential = await source(identity);
      const token = await credential.getToken(SCOPE, { abortSignal: deadlineSignal() });
      if (!token?.token) throw new Error("the reply holds no token");
      return { value: token.token, renewAt: token.expiresOnTimestamp - RENEW_BEFORE_MS };
    } catch (error) {
      // The library's error is dropped, as it can carry the request.
      const reason = maskSecrets((error as Error).message);
      throw new Error(`signing in to ${account} with the ${mode} failed: ${reason.trim().replace(/\.$/, "")}.`);
    }
  }

  return {
    name: `Microsoft Entra token from the ${mode}`,
    advice: "check that this identity is a member of the organization, and is in the tenant that it is connected to",
    authorization: async () => `Bearer ${await held.get()}`,
    renew: () => held.forget(),
  };
}
