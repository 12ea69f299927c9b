import { readFileSync } from "node:fs";
import { expect } from "chai";
import { startSandbox } from "../../sandbox/server";
import { useScratch } from "../support/scratch";

describe("the sandbox's server", () => {
  let sandbox;
  afterEach(() => sandbox.close());
  const scratch = useScratch();

  const headers = { authorization: "Bearer sandbox-token", "content-type": "application/json" };
  const post = (body) => fetch(`${sandbox.url}/org/acme/gvc`, { method: "POST", headers, body });

  it("has each of many parallel writes in the state file before it answers", async () => {
    const state = scratch("state.json");
    sandbox = await startSandbox({ state });
    const create = async (_, index) => {
      expect((await post(JSON.stringify({ name: `shop-${index}` }))).status).to.equal(201);
      expect(readFileSync(state, "utf8")).to.include(`"shop-${index}"`);
    };
    await Promise.all(Array.from({ length: 20 }, create));
  });

  it("takes a body of 32 MiB, and refuses one more byte", async () => {
    sandbox = await startSandbox();
    const body = '{"name":"shop"}'.padEnd(32 * 2 ** 20);
    const refusal = await post(body + " ");
    expect([refusal.status, await refusal.text()]).to.deep.equal([413, "The body is over the limit of 32 MiB\n"]);
    expect((await post(body)).status).to.equal(201);
  });

  it("reports a failure of its own, answers 500 and serves on", async () => {
    const failures = [new Error("the listener failed")];
    sandbox = await startSandbox({ onRequest: () => (failures[0] ? Promise.reject(failures.pop()) : undefined) });
    const [reported, { error }] = [[], console];
    console.error = (failure) => reported.push(failure.message);
    const failed = await post('{"name":"one"}').finally(() => (console.error = error));
    expect([failed.status, reported]).to.deep.equal([500, ["the listener failed"]]);
    expect((await post('{"name":"two"}')).status).to.equal(201);
  });
});
