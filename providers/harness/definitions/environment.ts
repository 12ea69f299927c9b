import { environmentContents } from "../../../clients/harness/contents";
import { BY_PAGE } from "../../../clients/harness/listing";
import { definition, environments } from "../../../clients/harness/stored";
import { STABLE, string } from "../../core";
import { nestedGitFields } from "../git/fields";
import { storedEntity } from "../git/lifecycle";
import { addressIn } from "../shared/contents";
import { withoutDefaultColor } from "../shared/fields";
import { entitiesOf, inEveryScope } from "../shared/listing";
import { atEveryScope } from "../shared/references";
import { ADDRESS, YamlBody } from "../yaml/body";
import { definitionFields, identifiedBy, identifierOrYaml } from "./fields";

const body = new YamlBody({
  root: "environment",
  repeats: { ...ADDRESS, name: "name", type: "type" },
  completes: ["identifier"],
});

const inputs = {
  /**
   * What pipelines call it, and the resource's id. It must be the one in the YAML, which is used when this is unset.
   */
  identifier: identifierOrYaml,
  ...definitionFields,
  /** Whether it is for production, which roles and freezes can go by. The YAML must have the same. */
  type: string({ required: true, oneOf: ["PreProduction", "Production"] }),
  /** The color that marks it in the web app, such as `#0063F7`. */
  color: string({ serverDefault: true, ...STABLE }),
  /** Its variables and overrides, compared by what the text says. Unset, they are left to Harness's editor. */
  yaml: body.field({ serverDefault: true, hidden: "whenUnset" }),
  ...nestedGitFields,
};

const { fillIn, rule } = identifiedBy(body);

/**
 * Where a pipeline deploys to, kept in Harness or in Git. It is not deleted or replaced while it has infrastructures,
 * overrides or clusters.
 */
export const environment = storedEntity({
  type: "platform.Environment",
  inputs,
  body,
  spelling: { source: "gitDetails", branch: "branch", harnessCode: "isHarnesscodeRepo" },
  identity: ["orgId", "projectId", "identifier"],
  open: (client, at, identifier) => definition(client, environments, { ...at, identifier }),
  extraContent: ({ type, color }, live) => ({ type, color: color || (live?.color ?? undefined) }),
  children: (context) => environmentContents(context.client, addressIn(context)),
  generatesYaml: true,
  fillIn,
  validate: rule,
  importId: atEveryScope("{id}"),
  listing: inEveryScope(entitiesOf(environments, BY_PAGE)),
  deriveInputs: withoutDefaultColor,
});
