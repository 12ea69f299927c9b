import { delegateSelectors, entityCase, ref, to } from "./support";

const model = { url: "https://models.test", model: "large" };
const byToken = { auth: { authType: "Token", token: { tokenRef: ref } } };
const byVertex = {
  auth: { authType: "Vertex", vertex: { serviceAccountKeyRef: ref, projectId: "acme", region: "us-central1" } },
};
const examples = [
  { ...model, ...byToken, delegateSelectors, executeOnDelegate: false, ignoreTestConnection: true },
  { ...model, ...byVertex },
];
const changes = { "auth.authType": to(byVertex) };

export const connectorAnthropicModel = entityCase(
  "ConnectorAnthropicModel",
  [
    ...examples,
    { ...model, auth: { authType: "BedrockApiKey", bedrockApiKey: { apiKeyRef: ref, region: "us-east-1" } } },
    { ...model, auth: { authType: "CloudProvider", cloudProvider: { type: "AWS", connectorRef: "account.cloud" } } },
  ],
  {
    changes,
    async needs(need) {
      for (const identifier of ["cloud", "cloud2"]) {
        await need("harness/platform:AwsConnector", { identifier, irsa: { delegateSelectors } });
      }
    },
  },
);

export const connectorOpenaiModel = entityCase("ConnectorOpenaiModel", examples, { changes });
