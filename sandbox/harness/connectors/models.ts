// The ways to sign in are those of the Go SDK. Harness's connector schema has Token and BedrockApiKey alone:
// https://github.com/harness/mcp-server/blob/59bfd120f9619cf1b232825a2286bfacc6d7ee0c/src/data/schemas/entities/connector.account.ts#L18
import { z } from "zod";
import { required, text, unread, variant } from "../core/fields";
import { placeable, token } from "./parts";

const model = { ...placeable, model: text, harnessManaged: unread };

const byToken = variant("Token", token);
const vertex = variant(
  "Vertex",
  z.strictObject({ serviceAccountKeyRef: required, projectId: required, region: required }),
);

export const anthropic = z.strictObject({
  ...model,
  url: text,
  authentication: z.discriminatedUnion("type", [
    byToken,
    vertex,
    variant("BedrockApiKey", z.strictObject({ apiKeyRef: required, region: required })),
    variant("CloudProvider", z.strictObject({ type: z.enum(["AWS", "GCP", "Azure"]), connectorRef: required })),
  ]),
});

export const openAi = z.strictObject({
  ...model,
  baseUrl: text,
  authentication: z.discriminatedUnion("type", [byToken, vertex]),
});
