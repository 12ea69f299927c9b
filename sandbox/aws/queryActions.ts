import { TOKEN } from "../core/service";
import { accessKeyFor, type Caller } from "./caller";
import { AwsError } from "./errors";
import type { Registry } from "./registry";

type Action = (form: URLSearchParams, caller: Caller, registry: Registry) => object;

const invalid = (message: string): AwsError => new AwsError("ValidationError", message);

const describeType: Action = (form, { region }, registry) => {
  const TypeName = form.get("TypeName");
  if (form.get("Type") !== "RESOURCE" || !TypeName) throw invalid("Type RESOURCE and TypeName are required");
  const { text } = registry.require(TypeName);
  const Arn = `arn:aws:cloudformation:${region}::type/resource/${TypeName.replaceAll("::", "-")}`;
  return { Arn, Type: "RESOURCE", TypeName, DeprecatedStatus: "LIVE", Schema: text };
};

/** Every role exists and trusts every caller. */
const assumeRole: Action = (form) => {
  const [, account, role] = /^arn:[^:]+:iam::(\d{12}):role\/(.+)$/.exec(form.get("RoleArn") ?? "") ?? [];
  const session = form.get("RoleSessionName") ?? "";
  const seconds = Number(form.get("DurationSeconds") ?? 3600);
  if (!account) throw invalid("RoleArn is not the ARN of a role");
  if (!/^[\w+=,.@-]{2,64}$/.test(session)) throw invalid("RoleSessionName is not valid");
  if (!(seconds >= 900 && seconds <= 43_200)) throw invalid("DurationSeconds must be from 900 to 43200");
  const Expiration = new Date(Date.now() + seconds * 1000).toISOString();
  return {
    Credentials: { AccessKeyId: accessKeyFor(account), SecretAccessKey: TOKEN, SessionToken: TOKEN, Expiration },
    AssumedRoleUser: {
      Arn: `arn:aws:sts::${account}:assumed-role/${role}/${session}`,
      AssumedRoleId: `sandbox:${session}`,
    },
  };
};

const getCallerIdentity: Action = (_, { account }) => ({
  Arn: `arn:aws:iam::${account}:user/sandbox`,
  UserId: "sandbox",
  Account: account,
});

/** By signing name, version and action. */
export const QUERY_ACTIONS = new Map<string, Action>([
  ["cloudformation 2010-05-15 DescribeType", describeType],
  ["sts 2011-06-15 AssumeRole", assumeRole],
  ["sts 2011-06-15 GetCallerIdentity", getCallerIdentity],
]);
