import { ignoreErrors } from "../../../clients/http";
import type { Document } from "../../../clients/openstack";
import { STABLE, boolean, pick, string } from "../../core";
import { named } from "../shared/fields";
import { allTags, inTenant, tagged } from "./family/fields";
import { listAt } from "../shared/items";
import { neutronObject } from "./family/object";
import { SECURITY_GROUPS as route, SECURITY_GROUP_RULES, at } from "./family/routes";
import { byTags, neutronSearch } from "./family/search";
import { grantsOn } from "./family/sharing";
import { letsAllOut, rulesThatGoWith } from "./secGroupContents";
import { secGroupListing } from "./secGroupListings";

/**
 * The group and its default rules are made in one transaction.
 * https://github.com/openstack/neutron/blob/2131d26f73/neutron/db/securitygroups_db.py#L117
 */
const ONE_TRANSACTION_MS = 5_000;

const inputs = {
  ...named,
  ...inTenant,
  ...tagged,
  /** Whether replies to allowed traffic are allowed too, as they are unless this is false. */
  stateful: boolean({ ...STABLE, cleared: true, alwaysShown: true }),
  /** Deletes the rules that Neutron puts in a new group, which let all traffic out. */
  deleteDefaultRules: boolean({
    replaceOnChange: true,
    writeOnly: true,
    inBody: false,
    indirect: "each rule is deleted by a call of its own",
  }),
};

/** A failed create may be finished once others have added rules, so only those as old as the group count. */
function defaultRules(group: Document): Document[] {
  const madeAt = ({ created_at: time }: Document): number => Date.parse(String(time));
  // A busy server can take longer, so the usual default rules are known by what they allow too.
  return listAt(group, "security_group_rules").filter(
    (rule) => letsAllOut(rule) || !(madeAt(rule) - madeAt(group) > ONE_TRANSACTION_MS),
  );
}

/** A security group. Its rules are `SecGroupRule` resources. */
export const secGroup = neutronObject({
  type: "networking.SecGroup",
  route,
  inputs,
  outputs: allTags,
  lookalikes: ["name"],
  contents: async ({ client, id }) => [...(await rulesThatGoWith(client, id)), ...(await grantsOn(client, id))],
  listing: secGroupListing,
  override: (family) => ({
    async complete(context) {
      const { client, inputs, live } = context;
      for (const rule of inputs.deleteDefaultRules ? defaultRules(live) : []) {
        await ignoreErrors("notFound", at(client, SECURITY_GROUP_RULES).delete(rule.id as string));
      }
      await family.complete(context);
    },
  }),
});

/** Finds one security group. */
export const getSecGroup = neutronSearch({
  name: "networking.getSecGroup",
  route,
  filters: {
    ...pick(inputs, "name", "description", "tenantId", "stateful"),
    /** Its id. */
    secgroupId: string({ wire: "id" }),
  },
  arguments: byTags,
  outputs: allTags,
});
