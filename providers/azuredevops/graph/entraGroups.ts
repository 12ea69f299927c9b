// Unconfirmed: bringing an Entra group in twice is no error. So a create must know it is not in, with no list filter.
import type { AzureDevOps } from "../../../clients/azuredevops";
import { isGuid } from "../fields";
import { narrowly } from "../narrowly";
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

/** Whether a narrow read shows that the group is not in the organization. It is trusted only where it fits those `known`. */
export async function isNotBroughtIn(
  client: AzureDevOps,
  originId: string,
  known: readonly Subject[],
): Promise<boolean> {
  const fromEntra = known.filter(({ origin }) => origin === "aad");
  const followsTheRule = ({ originId: id = "", descriptor }: Subject): boolean =>
    isGuid(id) && descriptor === descriptorFor(id);
  if (!isGuid(originId) || fromEntra.length === 0 || !fromEntra.every(followsTheRule)) return false;
  return !!(await narrowly(async () => !(await readGroup(client, descriptorFor(originId)))));
}
