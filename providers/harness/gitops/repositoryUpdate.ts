import type { Entity } from "../../../clients/harness";
import type { GitOpsCollection } from "../../../clients/harness/gitops";
import { log, precaution } from "../../../operation";
import { omit } from "../../core";
import { MASKED } from "./gitCredentials";
import { shownIn } from "./hiddenCredentials";

export interface RepositoryUpdate {
  /** The whole repository, with every credential that the program declares. */
  request: Entity & { repo: Entity };
  /** The repository as Harness shows it, with its stand-ins. */
  live: Entity;
  /** The keys to write whether or not they differ from `live`. Of the credentials, only these are written. */
  forced: readonly string[];
}

/** Writes a repository under a mask, so that a credential which was rotated in Harness stays. */
export async function updateSparingCredentials(
  repositories: GitOpsCollection,
  id: string,
  { request, live, forced }: RepositoryUpdate,
): Promise<void> {
  const { repo } = request;
  const unchanged = MASKED.filter((key) => !forced.includes(key));
  if (shownIn({ ...live, ...repo }, unchanged).length === 0) return void (await repositories.update(id, request));

  const settings = Object.keys(omit({ ...live, ...repo }, ...MASKED, "connectionState"));
  // Unconfirmed: a reply leaves out what is false or empty.
  const differs = (key: string): boolean => (live[key] || "") !== (repo[key] || "");
  const paths = [...new Set([...settings.filter(differs), ...forced])];
  // An empty mask means every field.
  // https://github.com/harness/harness-go-sdk/blob/71b8d2b0/harness/nextgen/model_protobuf_field_mask.go#L12
  const updateMask = { paths: paths.length > 0 ? paths : ["name"] };
  // If Harness shows no stand-in for a credential, we could not see that it was erased, so it is sent outside the mask.
  const withheld = shownIn(live, unchanged);
  await repositories.update(id, { ...request, repo: omit(repo, ...withheld), updateMask });

  // The mask is in Harness's API, but its own provider has stopped sending one, so a server may pass over it.
  // https://github.com/harness/terraform-provider-harness/pull/1090
  const after = await precaution(() => repositories.find(id));
  const erased = withheld.filter((key) => after?.repository && shownIn(after.repository, [key]).length === 0);
  if (erased.length === 0) return;
  await repositories.update(id, request);
  const lost = erased.filter((key) => !repo[key]);
  if (lost.length > 0) {
    throw new Error(
      `Harness ignored the update mask and erased ${lost.join(", ")}. Declare it, or set it there again.`,
    );
  }
  log.warn(`Harness ignored the update mask, so ${erased.join(", ")} is the program's value again.`);
}
