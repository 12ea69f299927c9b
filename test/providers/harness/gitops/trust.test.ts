// The expected requests are those of Harness's Go SDK.
import { expect } from "chai";
import fc from "fast-check";
import { runLookup } from "../../../../providers/core/lifecycle/lookup";
import { getGitopsGnupg, getGitopsRepoCert } from "../../../../providers/harness/gitops";
import { readPublicKey } from "../../../../providers/harness/gitops/publicKey";
import { TestStack } from "../../../../testing";
import { rejection } from "../../../support/rejection";
import { useShop, writesOf } from "../support";
import { ED25519, HOST_KEY, HOST_KEY_FINGERPRINT, OTHER_HOST_KEY, RENEWED, RSA, TLS_CERTIFICATE } from "./keys";
import { AGENT, GNUPG, ON_AGENT, REPO_CERT, agent, certificates, gnupgKey, hostKey } from "./support";

const AGENT_PATH = "/gitops/api/v1/agents/account.argo";
const QUERY = "?accountIdentifier=sandbox&routingId=sandbox";
const tls = { serverName: "git.example.com", certType: "https", certData: TLS_CERTIFICATE };

describe("An OpenPGP public key", () => {
  it("has the id that gpg gives it, however its file was saved", () => {
    for (const { keyId, keyData } of [ED25519, RSA, { ...ED25519, keyData: RENEWED }]) {
      const withHeader = keyData.replace("-----\n", "-----\nComment: Releases\n");
      for (const text of [keyData, withHeader, `\uFEFF${keyData.replaceAll("\n", "\r\n")}`]) {
        expect(readPublicKey(text)).to.deep.equal({ keyId });
      }
    }
  });

  it("is refused when it is private, or one of several", () => {
    expect(readPublicKey(RSA.keyData.replaceAll("PUBLIC", "PRIVATE")).problem).to.include("private key");
    expect(readPublicKey(RSA.keyData + ED25519.keyData).problem).to.include("holds 2 keys");
  });

  it("has an id or a problem, whatever its bytes", () => {
    const armored = (bytes) =>
      `-----BEGIN PGP PUBLIC KEY BLOCK-----\n\n${Buffer.from(bytes).toString("base64")}\n-----END PGP PUBLIC KEY BLOCK-----`;
    fc.assert(
      fc.property(
        fc.uint8Array(),
        (bytes) => void expect(Object.keys(readPublicKey(armored(bytes)))).to.have.length(1),
      ),
      { seed: 1, numRuns: 500 },
    );
  });
});

describe("What a Harness GitOps agent trusts", () => {
  const context = useShop();
  beforeEach(() => context.need(AGENT, agent()));
  const call = (definition, args: object) =>
    runLookup(
      definition,
      { endpoint: `${context.sandbox.url}/gateway`, accountId: "sandbox", platformApiKey: "sandbox-token" },
      { ...args },
    );
  const listed = async () => {
    const outputs = await context.stack.get(REPO_CERT, "account.argo/1234");
    return (outputs?.requests[0].certificates[0].items ?? []).map(({ certInfo }) => certInfo).sort();
  };

  it("sends a GnuPG key as Harness expects it, and reads it by its id", async () => {
    expect(await writesOf(() => context.stack.up(GNUPG, "key", gnupgKey(RSA.keyData)))).to.deep.equal([
      { request: `POST ${AGENT_PATH}/gpgkeys${QUERY}`, body: { upsert: false, publickey: { keyData: RSA.keyData } } },
    ]);
    const { id, requests } = await call(getGitopsGnupg, { ...ON_AGENT, identifier: RSA.keyId });
    expect([id, requests[0].publickeys[0].fingerprint]).to.deep.equal([
      RSA.keyId,
      "51E324303329460703C5BC91333956CFAA8C7598",
    ]);
  });

  it("deletes a key first only for a renewal, which has the same id", async () => {
    const methodsFor = async (keyData: string) =>
      (await writesOf(() => context.stack.up(GNUPG, "key", gnupgKey(keyData)))).map(
        ({ request }) => request.split(" ")[0],
      );
    await methodsFor(ED25519.keyData);
    expect(await methodsFor(RENEWED)).to.deep.equal(["DELETE", "POST"]);
    expect(await methodsFor(RSA.keyData)).to.deep.equal(["POST", "DELETE"]);
  });

  it("overwrites a key of the same id only with upsert", async () => {
    await context.need(GNUPG, gnupgKey(ED25519.keyData));
    expect((await rejection(context.stack.up(GNUPG, "key", gnupgKey(RENEWED)))).message).to.include("already exists");
    await context.stack.up(GNUPG, "key", gnupgKey(RENEWED, true));
    expect((await context.stack.refresh("key")).requests[0].publickeys[0].keyData).to.equal(RENEWED);
  });

  it("keeps an agent that has someone else's key", async () => {
    await context.stack.up(AGENT, "agent", agent("own"));
    await context.need(GNUPG, { ...gnupgKey(RSA.keyData), agentId: "account.own" });
    expect((await rejection(context.stack.destroy())).message).to.include(`GnuPG key "${RSA.keyId}"`);
  });

  it("sends certificates as Harness expects them, with no line breaks", async () => {
    const wrapped = { ...tls, certData: TLS_CERTIFICATE.replace(/.{76}/g, "$&\r\n") };
    expect(
      await writesOf(() => context.stack.up(REPO_CERT, "certs", certificates([hostKey(HOST_KEY), wrapped]))),
    ).to.deep.equal([
      {
        request: `POST ${AGENT_PATH}/certificates${QUERY}`,
        body: { certificates: { items: [hostKey(HOST_KEY), tls] } },
      },
    ]);
    await context.stack.refresh("certs");
    expect(await context.stack.preview(REPO_CERT, "certs", certificates([tls, hostKey(HOST_KEY)]))).to.equal("same");
    expect(await listed()).to.deep.equal(["CN=git.example.com", HOST_KEY_FINGERPRINT]);
    expect(await call(getGitopsRepoCert, ON_AGENT)).to.include({ id: "1234", accountId: "sandbox" });
  });

  it("writes a TLS certificate again when its data changes", async () => {
    await context.stack.up(REPO_CERT, "certs", certificates([tls]));
    const bundle = {
      ...tls,
      certData: Buffer.from(Buffer.from(TLS_CERTIFICATE, "base64").toString().repeat(2)).toString("base64"),
    };
    const [{ body }] = await writesOf(() => context.stack.up(REPO_CERT, "certs", certificates([bundle])));
    expect(body).to.deep.equal({ certificates: { items: [bundle] }, upsert: true });
  });

  it("deletes each of its own entries, and no other of the same server", async () => {
    await context.need(REPO_CERT, certificates([hostKey(HOST_KEY)]));
    await context.stack.up(REPO_CERT, "certs", certificates([tls, hostKey(OTHER_HOST_KEY, "[git.example.com]:22")]));
    await context.stack.destroy();
    expect(await listed()).to.deep.equal([HOST_KEY_FINGERPRINT]);
  });

  it("leaves a key that the agent trusted before", async () => {
    await context.need(REPO_CERT, certificates([hostKey(HOST_KEY)]));
    await context.stack.up(REPO_CERT, "certs", certificates([hostKey(HOST_KEY), tls], { upsert: true }));
    await context.stack.destroy();
    expect(await listed()).to.deep.equal([HOST_KEY_FINGERPRINT]);
  });

  it("does not overwrite someone else's key in an update", async () => {
    await context.need(REPO_CERT, certificates([hostKey(HOST_KEY)]));
    await context.stack.up(REPO_CERT, "certs", certificates([tls]));
    const { message } = await rejection(
      context.stack.up(REPO_CERT, "certs", certificates([tls, hostKey(OTHER_HOST_KEY)])),
    );
    expect(message).to.include("already has the ssh-ed25519 of git.example.com");
    expect(await listed()).to.include(HOST_KEY_FINGERPRINT);
  });

  it("puts back a host key that was swapped", async () => {
    await context.stack.up(REPO_CERT, "certs", certificates([hostKey(HOST_KEY)]));
    await new TestStack(context.config).up(
      REPO_CERT,
      "swap",
      certificates([hostKey(OTHER_HOST_KEY)], { upsert: true }),
    );
    await context.stack.refresh("certs");
    await context.stack.up(REPO_CERT, "certs", certificates([hostKey(HOST_KEY)]));
    expect(await listed()).to.deep.equal([HOST_KEY_FINGERPRINT]);
  });

  it("refuses a server's name that a delete would take for a pattern", async () => {
    const { message } = await rejection(
      context.stack.preview(REPO_CERT, "certs", certificates([hostKey(HOST_KEY, "*")])),
    );
    expect(message).to.include("items[0].serverName");
  });
});
