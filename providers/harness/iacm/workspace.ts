import { inModule, listWorkspaces } from "../../../clients/harness/contents";
import { Iacm } from "../../../clients/harness/iacm";
import { isEmpty, mapValues, pick, omit, type Fields, type Values, type ValuesOf } from "../../core";
import { inProjects } from "../shared/listing";
import { harness } from "../vendor";
import { REVISIONS, writableParts } from "./fields";
import { workspaceFields } from "./workspaceFields";

type Inputs = ValuesOf<typeof workspaceFields>;

const lacksItsConfig = ({ provisionerType, provisionerConfig, associatedTemplate }: Inputs): boolean =>
  provisionerType === "awscdk" && !provisionerConfig && !associatedTemplate;

/** What a write takes as a read shows it. Some of these no input has, and they are sent back unchanged. */
const PLAIN_KEYS = `
  name description tags budget cost_estimation_enabled prune_sensitive_data variable_sets
  provisioner provisioner_version provisioner_configuration run_all terragrunt_provider terragrunt_version
  repository repository_branch repository_commit repository_sha repository_connector repository_path
  repository_submodules sparse_checkout
`
  .trim()
  .split(/\s+/);

const SIGNS_OF_STATE = ["terraform_state", "terraform_state_json", "state_checksum"];

function contentsOf(document: Values): Values {
  const pipelines = (document.default_pipelines ?? {}) as Record<string, Values>;
  return {
    ...pick(document, ...PLAIN_KEYS),
    ...writableParts(document, "provider_connectors"),
    provider_connector: document.provider_connector ?? "",
    default_pipelines: mapValues(pipelines, ({ workspace_pipeline }) =>
      workspace_pipeline ? { project_pipeline: "", workspace_pipeline } : undefined,
    ),
  };
}

/**
 * Unconfirmed: a read may show one connector in both fields. If the program uses one field, drop the copy, or it could
 * never be removed.
 */
function withoutMirror(merged: Values, live: Values, inputs: Inputs, prior: Partial<Inputs>): Values {
  const isMirrored = ({ connector_ref }: Values): boolean => connector_ref === live.provider_connector;
  const shown = (live.provider_connectors ?? []) as Values[];
  const [single, several] = [
    inputs.providerConnector ?? prior.providerConnector,
    inputs.connectors ?? prior.connectors,
  ];
  if (!shown.some(isMirrored) || !single === !several) return merged;
  return single
    ? { ...merged, provider_connectors: shown.filter((connector) => !isMirrored(connector)) }
    : { ...merged, provider_connector: "" };
}

/** A read shows what a template gives, and a template that locks a field refuses a write that holds it. */
// https://github.com/harness/terraform-provider-harness/blob/cb1a0595/internal/service/platform/workspace/resource_workspace.go#L552
function withoutInherited(merged: Values, inputs: Inputs): Values {
  if (!merged.associated_template) return merged;
  const inherited = Object.entries(workspaceFields as Fields).filter(
    ([name, field]) => field.serverDefault && inputs[name as keyof Inputs] === undefined,
  );
  return { ...merged, ...Object.fromEntries(inherited.map(([name, field]) => [field.wire ?? name, undefined])) };
}

/** An IaCM workspace: code in Git, its variables, and the state of what it provisioned. Deleting it deletes that state. */
export const workspace = harness.resource({
  type: "platform.Workspace",
  inputs: workspaceFields,
  atMostOne: [REVISIONS],
  validate: (inputs) =>
    lacksItsConfig(inputs) && { path: "provisionerConfig", reason: "is required when provisionerType is awscdk" },
  identity: ["orgId", "projectId", "identifier"],
  idFrom: ["identifier"],
  importId: "{orgId}/{projectId}/{id}",
  listing: inProjects(({ client, scope }) => inModule(client, "IACM", () => listWorkspaces(client, scope))),
  deriveInputs(derived) {
    const isMirrored = derived.connectors?.some(({ connectorRef }) => connectorRef === derived.providerConnector);
    return isMirrored ? omit(derived, "providerConnector") : derived;
  },

  read: ({ client, id, state }) => new Iacm(client, state).workspaces.find(id),
  find: async ({ client, inputs }) =>
    (await new Iacm(client, inputs).workspaces.find(inputs.identifier)) && inputs.identifier,
  async create({ client, inputs, body }) {
    const entity = { ...pick(body, "identifier", "associated_template"), ...contentsOf(body) };
    await new Iacm(client, inputs).workspaces.create(entity);
    return inputs.identifier;
  },
  async update({ client, id, inputs, prior, live, merged, changed }) {
    const iacm = new Iacm(client, inputs);
    const { templateId = "", version } = inputs.associatedTemplate ?? {};
    const others = (Object.keys(workspaceFields) as (keyof Inputs)[]).filter((name) => name !== "associatedTemplate");
    const written = withoutInherited(withoutMirror(merged, live, inputs, prior), inputs);
    if (changed(...others)) {
      // The program of an imported workspace may lack it, and the write replaces the whole.
      if (lacksItsConfig(inputs) && !live.provisioner_configuration) {
        throw new Error(
          "an update must send provisionerConfig again, which the API does not show. Set it in the program.",
        );
      }
      await iacm.workspaces.update(id, contentsOf(written));
    }
    if (changed("associatedTemplate") && version) await iacm.setTemplateVersion(id, templateId, version);
  },
  delete: ({ client, id, state }) => new Iacm(client, state).workspaces.delete(id),

  async holds({ client, id, state }) {
    const live = await new Iacm(client, state).workspaces.find(id);
    const hasState = !!live && (live.status !== "inactive" || SIGNS_OF_STATE.some((key) => live[key]));
    return hasState && "its state, the only record of the infrastructure that it made";
  },
  // Dropping the template deletes the workspace first, and Harness would then refuse a new one that names no revision.
  refuseReplacement: (olds, news) =>
    !!olds.associatedTemplate &&
    !news.associatedTemplate &&
    REVISIONS.every((name) => isEmpty(news[name])) &&
    `without a template it needs one of ${REVISIONS.join(", ")}.`,
});
