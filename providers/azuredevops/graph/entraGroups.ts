// To bring in an Entra group twice is no error, so a create must know that it is not in. The listing has no filter.
import type { AzureDevOps } from "../../../clients/azuredevops";
import { ignoreErrors } from "../../../clients/http";
import { memoPerClient, precaution } from "../../../operation";
import { isGuid } from "../fields";
import { searchIdentities } from "../identities/identities";
import { readGroup } from "./groups";
import type { Subject } from "./subjects";

const SID_OF_ENTRA_GROUPS = "S-1-9-1551374245-1204400969-2402986413-2179408616-3";

/**
 * An Entra group's descriptor spells out its object id, in .NET's byte order. Microsoft's examples show that, and no text
 * promises it: https://github.com/MicrosoftDocs/vsts-rest-api-specs/blob/adb28786/specification/graph/7.1/httpExamples/Groups/MaterializeAADGroupByOID.json
 */
export function descriptorFor(originId: string): string {
  const bytes = Buffer.from(originId.replaceAll("-", ""), "hex");
  bytes.subarray(0, 4).swap32();
  bytes.subarray(4, 8).swap16();
  const sid = [SID_OF_ENTRA_GROUPS, ...[0, 4, 8, 12].map((offset) => bytes.readUInt32BE(offset))].join("-");
  return `aadgp.${Buffer.from(sid).toString("base64url")}`;
}

/**
 * Whether a narrow read shows that the group is not in the organization. Neither read is promised to find an Entra group,
 * so each is trusted only where it works for those that are `known`.
 */
export async function isNotBroughtIn(
  client: AzureDevOps,
  { mail, originId = "" }: { mail?: string; originId?: string },
  known: readonly Subject[],
): Promise<boolean> {
  const fromEntra = known.filter(({ origin }) => origin === "aad");
  const look = mail ? () => lacksAddress(client, mail, fromEntra) : () => lacksId(client, originId, fromEntra);
  // A token for the graph alone may not search identities.
  return !!(await precaution(() => ignoreErrors(["unauthorized", "forbidden", "notFound", "rejected"], look())));
}

async function lacksId(client: AzureDevOps, originId: string, known: Subject[]): Promise<boolean> {
  const followsTheRule = ({ originId: id = "", descriptor }: Subject): boolean =>
    isGuid(id) && descriptor === descriptorFor(id);
  if (!isGuid(originId) || known.length === 0 || !known.every(followsTheRule)) return false;
  return !(await readGroup(client, descriptorFor(originId)));
}

const searchFindsGroups = memoPerClient<boolean>();

async function lacksAddress(client: AzureDevOps, mail: string, known: Subject[]): Promise<boolean> {
  const sample = known.find(({ mailAddress }) => mailAddress);
  if (!sample) return false;
  const findsSample = async (): Promise<boolean> =>
    (await searchIdentities(client, "MailAddress", sample.mailAddress as string)).some(
      ({ subjectDescriptor }) => subjectDescriptor === sample.descriptor,
    );
  if (!(await searchFindsGroups(client).get(sample.descriptor, findsSample))) return false;
  return (await searchIdentities(client, "MailAddress", mail)).length === 0;
}
