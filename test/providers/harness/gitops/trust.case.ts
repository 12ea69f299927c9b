import type { LifecycleCase } from "../../../../testing";
import { ACCOUNT, ANOTHER_ACCOUNT } from "../access/support";
import { SHOP } from "../support";
import { ED25519, HOST_KEY, OTHER_HOST_KEY, RSA, TLS_CERTIFICATE } from "./keys";
import { GNUPG, REPO_CERT, certificates, gnupgKey, hostKey, needAgents } from "./support";

export const gnupg: LifecycleCase = {
  resource: GNUPG,
  async data(need) {
    await needAgents(need);
    return {
      examples: [{ ...ACCOUNT, ...SHOP, ...gnupgKey(ED25519.keyData) }],
      replaces: ["orgId", "projectId", "agentId", "requests"],
      changes: { "requests.publickeys.keyData": RSA.keyData },
      skip: ANOTHER_ACCOUNT,
    };
  },
};

export const repoCert: LifecycleCase = {
  resource: REPO_CERT,
  async data(need) {
    await needAgents(need);
    const other = hostKey(OTHER_HOST_KEY, "[code.example.com]:2222");
    const tls = { serverName: "git.example.com", certType: "https", certData: TLS_CERTIFICATE };
    return {
      examples: [
        { ...ACCOUNT, ...SHOP, ...certificates([hostKey(HOST_KEY), other]) },
        certificates([hostKey(HOST_KEY, "ssh.example.com"), hostKey(HOST_KEY, "vcs.example.com")], { upsert: true }),
      ],
      replaces: ["orgId", "projectId", "agentId"],
      changes: {
        "requests.certificates.items.certData": OTHER_HOST_KEY,
        "requests.certificates.items.certType": (example) => ({ ...example, ...certificates([tls, other]) }),
      },
      skip: { ...ANOTHER_ACCOUNT, "import as derived": "Harness never shows certData" },
    };
  },
};
