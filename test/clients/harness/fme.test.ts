import { expect } from "chai";
import fc from "fast-check";
import { MAX_KEYS_PER_UPLOAD, SegmentKeys } from "../../../clients/harness/fme";
import { byMarker, untilShortPage } from "../../../clients/harness/fme/paging";
import { HttpClient, path } from "../../../clients/http";
import { serve } from "../../support/server";

const named = (count: number) => Array.from({ length: count }, (_, index) => ({ name: `n${index}` }));

describe("FME's client", () => {
  it("reads all of a bare list, whether or not the server pages it", async () => {
    for (const [count, pages] of [
      [120, true],
      [100, true],
      [50, false],
      [70, false],
    ] as const) {
      const { url } = await serve((request) => {
        const offset = Number(new URL(request.url, "http://127.0.0.1").searchParams.get("offset"));
        return [200, pages ? named(count).slice(offset, offset + 50) : named(count)];
      });
      expect(await untilShortPage(new HttpClient({ baseUrl: url }), path`/list`)).to.deep.equal(named(count));
    }
  });

  it("follows markers, under each key that the items have had", async () => {
    const pages = [
      { items: [1], nextMarker: "a" },
      { items: [], data: [2], nextMarker: "b" },
      { objects: [3], nextMarker: null },
    ];
    const { url, seen } = await serve(() => [200, pages.shift()]);
    expect(await byMarker(new HttpClient({ baseUrl: url }), path`/list`, {}, "after")).to.deep.equal([1, 2, 3]);
    expect(seen.map((one) => one.url)).to.deep.equal(["/list", "/list?after=a", "/list?after=b"]);
  });

  it("changes a segment's keys within the limit of an upload, and never drops one that stays", async () => {
    const range = fc
      .tuple(fc.nat(3_000), fc.nat(25_000))
      .map(([from, length]) => Array.from({ length }, (_, index) => `k${from + index}`));
    const law = fc.asyncProperty(range, range, async (from, to) => {
      let members = new Set(from);
      const staying = to.filter((key) => members.has(key));
      async function put(at, { keys }, options) {
        expect(keys.length).to.be.at.most(MAX_KEYS_PER_UPLOAD);
        if (options?.query.replace) members = new Set();
        for (const key of keys) members[String(at).endsWith("/removeKeys") ? "delete" : "add"](key);
        expect(staying.every((key) => members.has(key))).to.equal(true);
      }
      await new SegmentKeys({ put } as never, { environmentId: "e", segmentName: "s" }).change(from, to);
      expect(members.size === to.length && to.every((key) => members.has(key))).to.equal(true);
    });
    await fc.assert(law, { seed: 1, numRuns: 15 });
  });
});
