// Some lists also show what other resources add, as a role's `Policies` show each `AWS::IAM::RolePolicy`. A read does
// not say whose an item is, so in such a list none that the program did not declare is removed.
// https://github.com/go-to-k/cdk-real-drift/pull/19
import type { AwsClient, Target } from "../../../clients/aws";
import { isFailure } from "../../../clients/http";
import { precaution } from "../../../operation";
import { getOwn, isRecord, type Values } from "../../core";
import { keysOf } from "./model";
import { TypeSchema } from "./typeSchema";

/** Firewall rules are known by their name. That takes no request, and so no permission. */
const RULES = /(In|E)gress$/i;

/** Those of the lists `names` whose items can also be made as resources. `isInDoubt` says which are worth asking about. */
export async function sharedLists(
  client: AwsClient,
  target: Target,
  names: readonly string[],
  live: Values,
  isInDoubt: (name: string) => boolean,
): Promise<string[]> {
  const shared: string[] = [];
  for (const name of names) {
    const items = getOwn(live, name);
    if (!Array.isArray(items) || !items.some(isRecord)) continue;
    if (RULES.test(name) || (isInDoubt(name) && (await hasOwnType(client, target, name, items)))) shared.push(name);
  }
  return shared;
}

/** Whether the service has a type that is named for one such item, and has all of an item's properties. */
async function hasOwnType(client: AwsClient, target: Target, list: string, items: unknown[]): Promise<boolean> {
  const singular = list.replace(/ies$/, "y").replace(/(?<!s)s$/, "");
  for (const typeName of [target.typeName + singular, target.typeName.replace(/[^:]+$/, () => singular)]) {
    if (typeName === target.typeName) continue;
    const text = await precaution(() => client.schemaOf({ typeName, region: target.region })).catch((error: Error) => {
      if (!isFailure(error, "rejected", "forbidden", "notFound")) throw error;
    });
    const { document } = TypeSchema.parse(text ?? "{}");
    const hasAll = keysOf(...items).every((name) => getOwn(document.properties, name));
    if (document.typeName === typeName && hasAll) return true;
  }
  return false;
}

/**
 * A new security group has a rule that lets everything out, until it is given rules of its own.
 * https://docs.aws.amazon.com/AWSCloudFormation/latest/UserGuide/aws-resource-ec2-securitygroup.html
 */
export const isDefaultRule = (list: readonly string[], item: unknown): boolean =>
  /Egress$/.test(list.at(-1) ?? "") &&
  String(getOwn(item, "IpProtocol")) === "-1" &&
  (getOwn(item, "CidrIp") === "0.0.0.0/0" || getOwn(item, "CidrIpv6") === "::/0");
