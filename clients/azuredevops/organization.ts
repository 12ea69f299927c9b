import { unescape } from "node:querystring";

/** The cloud service spreads its API over these hosts. Each but `main` is also the label in the host's name. */
export type Host = "main" | "vssps" | "vsaex" | "feeds" | "extmgmt";

/** An organization in the cloud, or a collection on a server. */
export interface Organization {
  name: string;
  /** As it was given. */
  url: string;
  /** The same text for every spelling of its URL. */
  account: string;
  /** Whether it is on one of the cloud service's own hosts. */
  isCloud: boolean;
  urlOn(host: Host): string;
}

const CLOUD = /(^|\.)(dev\.azure\.com|visualstudio\.com)$/;
const CURRENT_FORM = /^https:\/\/dev\.azure\.com\/([\w-]+)$/;
// Older organizations are a label of `visualstudio.com`, with the other hosts' labels after it.
// https://github.com/microsoft/terraform-provider-azuredevops/blob/5152042c/azuredevops/utils/sdk/organization/client.go#L12
const OLDER_FORM = /^https:\/\/([\w-]+)\.visualstudio\.com(?:\/defaultcollection)?$/;

export const ORGANIZATION_URL_FORMS =
  "https://dev.azure.com/<organization>, https://<organization>.visualstudio.com or a server's collection URL, " +
  "with no project, credentials or query";

/** Gives `undefined` when the text has none of the forms. */
export function parseOrganization(text: string): Organization | undefined {
  const url = URL.parse(text.trim());
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password || url.search || url.hash) {
    return undefined;
  }
  const segments = url.pathname.split("/").filter(Boolean);
  const base = [url.origin, ...segments].join("/");
  if (CLOUD.test(url.hostname)) return inCloud(base.toLowerCase(), text.trim());
  const account = [url.host, ...segments].join("/").toLowerCase();
  return {
    name: unescape(segments.at(-1) ?? url.hostname),
    url: text.trim(),
    account,
    isCloud: false,
    urlOn: () => base,
  };
}

function inCloud(base: string, url: string): Organization | undefined {
  const name = (CURRENT_FORM.exec(base) ?? OLDER_FORM.exec(base))?.[1];
  if (!name) return undefined;
  const urlOn = (host: Host): string => {
    const label = host === "main" ? "" : `${host}.`;
    return OLDER_FORM.test(base) ? `https://${name}.${label}visualstudio.com` : `https://${label}dev.azure.com/${name}`;
  };
  return { name, url, account: `dev.azure.com/${name}`, isCloud: true, urlOn };
}
