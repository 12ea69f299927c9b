import { SHOP } from "../support";

const wait = { step: { identifier: "wait", name: "Wait", type: "Wait", spec: { duration: "1m" } } };
const stages = [
  { stage: { identifier: "wait", name: "Wait", type: "Custom", spec: { execution: { steps: [wait] } } } },
];

export function pipeline(other: object = {}, tags: Record<string, string> = {}) {
  const { orgId, projectId, identifier } = { ...SHOP, identifier: "deploy", ...other };
  const document = { identifier, name: identifier, orgIdentifier: orgId, projectIdentifier: projectId, tags, stages };
  const labels = Object.entries(tags).map((tag) => tag.join(":"));
  return { orgId, projectId, identifier, name: identifier, tags: labels, yaml: JSON.stringify({ pipeline: document }) };
}
