import { RepoParts } from "../../../clients/harness/repoParts";
import { boolean, integer, objectLookup, omit, set, STABLE, string } from "../../core";
import { idOutput } from "../shared/lookup";
import { harness } from "../vendor";
import { created, description, partAddress, placed, repoPart } from "./repoPart";

const settings = {
  /** What it is for. */
  description,
  /** The URL that is called. */
  url: string({ required: true, maxLength: 2048, pattern: [/^https?:\/\/[^/]/i, "be an http or https URL"] }),
  /** Whether it is called. */
  enabled: boolean({ required: true }),
  /** Whether the URL's certificate goes unchecked. */
  insecure: boolean({ required: true }),
  /** The events that call it, such as `branch_updated` or `pullreq_created`. With none, all do. */
  triggers: set(string(), { cleared: [] }),
};

const outputs = {
  /** When it was made, in milliseconds since 1970. */
  created,
  /** The number of the user who made it. */
  createdBy: integer({ readFrom: "created_by", ...STABLE }),
  /** Whether its payloads are signed. */
  hasSecret: boolean({ readFrom: "has_secret", changesWith: ["secret"] }),
};

/** A webhook of a Harness Code repository. */
export const repoWebhook = repoPart({
  type: "platform.RepoWebhook",
  kind: "webhooks",
  inputs: {
    ...partAddress,
    ...settings,
    /** The key that its payloads are signed with. */
    secret: string({ secret: true, writeOnly: true, maxLength: 4096, cleared: "" }),
  },
  outputs,
  override: (family) => ({
    update: (context) =>
      family.update(context.changed("secret") ? context : { ...context, body: omit(context.body, "secret") }),
  }),
});

/** Reads a webhook of a Harness Code repository. */
export const getRepoWebhook = objectLookup(harness, {
  name: "platform.getRepoWebhook",
  address: {
    ...partAddress,
    /** Has no effect: Harness never shows a webhook's secret. */
    secret: string({ secret: true, unusedWhen: () => "here, as Harness never shows it" }),
  },
  outputs: { ...settings, ...outputs, ...idOutput },
  expectable: ["description", "url", "enabled", "insecure", "triggers"],
  find: async (client, wanted) =>
    placed(await new RepoParts(client, "webhooks", wanted).find(wanted.identifier), wanted),
});
