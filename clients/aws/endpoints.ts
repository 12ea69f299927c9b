import { libraries } from "./libraries";
import type { Profile } from "./profile";
import type { AwsSettings, ServiceName } from "./settings";

export const REGION = /^[a-z][a-z0-9]*(-[a-z0-9]+)*$/;

/** Each is the first label of the service's host too. */
export const SIGNING_NAMES: Record<ServiceName, string> = {
  cloudcontrol: "cloudcontrolapi",
  cloudformation: "cloudformation",
  sts: "sts",
};

const AWS_HOST = /\.(amazonaws\.com(\.cn)?|api\.aws)$/;

const isOn = (name: string, profile: Profile): boolean =>
  /^true$/i.test(process.env[`AWS_${name.toUpperCase()}`] || (profile[name] ?? ""));

/** The URL that takes the place of AWS's own for a service, if one does. */
function customEndpoint(service: ServiceName, settings: AwsSettings, profile: Profile = {}): string | undefined {
  const given = settings.endpoints?.map((urls) => urls[service] || urls[SIGNING_NAMES[service]]).find(Boolean);
  if (given || isOn("ignore_configured_endpoint_urls", profile)) return given;
  const variable = process.env[`AWS_ENDPOINT_URL_${service.toUpperCase()}`] || process.env.AWS_ENDPOINT_URL;
  if (!variable && profile.services) {
    throw new Error("the profile's `services` section is not supported. Give its URLs in aws:endpoints.");
  }
  return variable || profile.endpoint_url;
}

export function endpointFor(service: ServiceName, region: string, settings: AwsSettings, profile: Profile): string {
  if (!REGION.test(region))
    throw new Error(`${JSON.stringify(region)} is not the name of a region, such as us-east-1.`);
  const custom = customEndpoint(service, settings, profile);
  if (custom) return custom;
  const { name, dnsSuffix, dualStackDnsSuffix } = libraries.partitions().partition(region);
  const dualStack = settings.useDualstackEndpoint ?? isOn("use_dualstack_endpoint", profile);
  const fips = settings.useFipsEndpoint ?? isOn("use_fips_endpoint", profile);
  const isFipsAnyway = name === "aws-us-gov" && service !== "cloudcontrol" && !dualStack;
  const label = SIGNING_NAMES[service] + (fips && !isFipsAnyway ? "-fips" : "");
  return `https://${label}.${region}.${dualStack ? dualStackDnsSuffix : dnsSuffix}`;
}

/** `aws`, or the URL of whatever stands in for it. The account within it follows from the credentials. */
export function cloudName(settings: AwsSettings): string {
  const url = URL.parse(customEndpoint("cloudcontrol", settings)?.trim() ?? "");
  return !url || AWS_HOST.test(url.hostname) ? "aws" : url.origin;
}
