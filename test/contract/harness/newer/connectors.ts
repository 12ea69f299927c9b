import type { Newer } from "../contract";

const OIDC = "harness/harness-go-sdk, harness/nextgen/model_aws_sm_credential_spec_oidc_config.go";
const MODELS = "harness/harness-go-sdk, harness/nextgen: AnthropicModelAuthTypes and OpenAIModelAuthTypes";

export const newer: Newer = {
  // The schema lists OIDC as a way to sign in to these two, and gives it no settings.
  "AwsKms.connector.spec.credential.spec: is not in the spec": OIDC,
  "AwsSecretManager.connector.spec.credential.spec: is not in the spec": OIDC,
  // It lacks the sign-ins Vertex and CloudProvider.
  "Anthropic.connector.spec.authentication.type: must be equal to one of the allowed values": MODELS,
  "Anthropic.connector.spec.authentication.spec: is not in the spec": MODELS,
  "OpenAI.connector.spec.authentication.type: must be equal to one of the allowed values": MODELS,
  "OpenAI.connector.spec.authentication.spec: is not in the spec": MODELS,
};
