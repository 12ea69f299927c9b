import { STABLE, string } from "../../core";
import { orgKind } from "../kind";

/** A gateway that runs inside a private network and lets workloads reach what is there. */
export const agent = orgKind({
  type: "Agent",
  kind: "agent",
  inputs: {},
  outputs: {
    /** The JSON text that the agent's machine starts with. It is shown once, so an imported agent has none. */
    userData: string({
      ...STABLE,
      secret: true,
      // A later read hides the registration token, so the reply to the create is kept.
      // https://github.com/controlplane-com/ai-plugin/blob/5b3309e/plugins/cpln/skills/setup-agent/SKILL.md?plain=1#L28
      shownOnce: true,
      readFrom: "status.bootstrapConfig",
      decode: (config) => JSON.stringify(config),
    }),
    /** The version of the tunnel protocol that the agent speaks. */
    protocolVersion: string({ ...STABLE, readFrom: "status.protocolVersion" }),
  },
  holds: "the token with which its machines sign in",
});
