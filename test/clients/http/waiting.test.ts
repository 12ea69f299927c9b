import { randomUUID } from "node:crypto";
import { mock } from "node:test";
import { expect } from "chai";
import fc from "fast-check";
import { Memo, poll, pollUpTo, sleep, withLock, withProcessLock, withSharedLock } from "../../../operation";
import { Renewable, allPages } from "../../../clients/http";
import { announcing } from "../../../operation/log";
import { withOperation } from "../../../operation/context";
import { Secrets } from "../../../operation/secrets";
import { rejection } from "../../support/rejection";

describe("polling", () => {
  it("looks at once, and goes on until there is a result", async () => {
    let looks = 0;
    const result = poll("three", async () => ++looks === 3 && "there");
    expect(looks).to.equal(1);
    expect(await result).to.equal("there");
  });

  it("names what it waited for when time is up", async () => {
    const error = await rejection(
      withOperation({ timeoutMs: 200, advice: { timeout: "Allow more." } }, () =>
        poll("the project", async () => false),
      ),
    );
    expect(error.message).to.equal("timed out waiting for the project. Allow more.");
  });

  it("can be bounded by looks", async () => {
    let looks = 0;
    expect(await pollUpTo(3, "nothing", async () => void looks++)).to.equal(undefined);
    expect(looks).to.equal(3);
  });

  it("says what a long wait is for, and stops saying so when it ends", async () => {
    const lines = [];
    mock.timers.enable({ apis: ["setTimeout", "Date"] });
    try {
      await withOperation({ label: "cpln Gvc", report: (line) => lines.push(line) }, () =>
        announcing(
          () => "the rollout",
          async () => [9_000, 1_000, 30_000].forEach((ms) => mock.timers.tick(ms)),
        ),
      );
      mock.timers.tick(60_000);
    } finally {
      mock.timers.reset();
    }
    expect(lines).to.deep.equal([
      "cpln Gvc: still waiting for the rollout (10s)",
      "cpln Gvc: still waiting for the rollout (40s)",
    ]);
  });
});

describe("paging", () => {
  it("gives every page's items in order", async () => {
    const items = await allPages<number, number>(async (page = 0) => ({
      items: [page],
      next: page < 2 ? page + 1 : undefined,
    }));
    expect(items).to.deep.equal([0, 1, 2]);
  });

  const endless = {
    circle: async () => ({ items: [], next: "again" }),
    "more than 10000 pages": async (page = 0) => ({ items: [], next: page + 1 }),
    "does not hold the list": async () => ({}),
  };
  for (const [reason, fetchPage] of Object.entries(endless)) {
    it(`refuses with "${reason}"`, async () => {
      expect((await rejection(allPages(fetchPage as never))).message).to.include(reason);
    });
  }
});

describe("turns", () => {
  it("run one at a time under a key, past a failure, and beside other keys", async () => {
    const log = [];
    const job =
      (name, fails = false) =>
      async () => {
        log.push(`${name} starts`);
        await new Promise(setImmediate);
        log.push(`${name} ends`);
        if (fails) throw new Error(name);
      };
    await Promise.allSettled([
      withProcessLock("k", job("a", true)),
      withProcessLock("k", job("b")),
      withProcessLock("other", job("c")),
    ]);
    expect(log.indexOf("b starts")).to.be.above(log.indexOf("a ends"));
    expect(log.indexOf("c starts")).to.be.below(log.indexOf("a ends"));
  });
});

describe("a shared turn", () => {
  function steps() {
    const [key, events] = [randomUUID(), []];
    const step = (lock, name, ms = 0) =>
      lock(key, async () => {
        events.push(`${name} begins`);
        await sleep(ms);
        events.push(`${name} ends`);
        if (name === "failing") throw new Error(name);
      });
    return { events, step };
  }

  it("is held until all who share it have ended, though the first fails", async () => {
    const { events, step } = steps();
    await Promise.allSettled([
      step(withSharedLock, "failing"),
      step(withLock, "alone"),
      step(withSharedLock, "b", 100),
    ]);
    expect(events).to.deep.equal([
      "failing begins",
      "b begins",
      "failing ends",
      "b ends",
      "alone begins",
      "alone ends",
    ]);
  });

  it("is not joined by a step with a time limit of its own", async () => {
    const { events, step } = steps();
    await Promise.all([
      step(withSharedLock, "a", 20),
      withOperation({ timeoutMs: 30_000 }, () => step(withSharedLock, "b")),
    ]);
    expect(events).to.deep.equal(["a begins", "a ends", "b begins", "b ends"]);
  });
});

describe("masking", () => {
  it("hides a secret as it is, in JSON, in a URL and in base64", () => {
    const secretText = fc.string({ minLength: 8, unit: "grapheme" }).map((text) => `Z${text}"\n9`);
    fc.assert(
      fc.property(secretText, (secret) => {
        const secrets = new Secrets();
        secrets.add({ nested: [secret] });
        const spellings = [
          secret,
          JSON.stringify(secret).slice(1, -1),
          encodeURIComponent(secret),
          Buffer.from(secret).toString("base64"),
        ];
        expect(secrets.mask(spellings.join(" | "))).to.equal("[secret] | [secret] | [secret] | [secret]");
      }),
      { seed: 1 },
    );
  });
});

describe("a renewable credential", () => {
  const counting = (lifetimeMs: number) => {
    let issued = 0;
    return new Renewable(async () => ({ value: ++issued, renewAt: Date.now() + lifetimeMs }));
  };

  it("is obtained once for calls that overlap, and kept until it is due", async () => {
    const [lasting, due] = [counting(60_000), counting(0)];
    expect([...(await Promise.all([lasting.get(), lasting.get()])), await lasting.get()]).to.eql([1, 1, 1]);
    expect([...(await Promise.all([due.get(), due.get()])), await due.get()]).to.eql([1, 1, 2]);
  });

  it("is renewed once when several calls were refused with it", async () => {
    const token = counting(60_000);
    const refused = await token.get();
    for (let call = 0; call < 2; call++) {
      token.forget((held) => held === refused);
      expect(await token.get()).to.equal(2);
    }
  });

  it("is asked for again after a failure", async () => {
    let tries = 0;
    const token = new Renewable(async () => {
      if (++tries === 1) throw new Error("no sign-in");
      return { value: "t", renewAt: Infinity };
    });
    expect((await rejection(token.get())).message).to.equal("no sign-in");
    expect(await token.get()).to.equal("t");
  });
});

describe("a memo", () => {
  const counter = () => {
    let calls = 0;
    return async () => ++calls;
  };

  it("keeps a result, but not a failure", async () => {
    const [memo, count] = [new Memo(), counter()];
    await rejection(memo.get("key", () => Promise.reject(new Error("down"))));
    expect([await memo.get("key", count), await memo.get("key", count), await memo.get("other", count)]).to.deep.equal([
      1, 1, 2,
    ]);
  });

  it("gives fresh calls only work that began after them, and shares that", async () => {
    const memo = new Memo<number>();
    let begun = 0;
    const work = async () => {
      const number = ++begun;
      await sleep(5);
      if (number === 1) throw new Error("the first fails");
      return number;
    };
    const results = await Promise.all([1, 2, 3].map(() => memo.fresh("key", work).catch(() => "failed")));
    expect(results).to.deep.equal(["failed", 2, 2]);
  });

  it("shares what may change only among calls that overlap", async () => {
    const [memo, count] = [new Memo(), counter()];
    expect(await Promise.all([memo.share("key", count), memo.share("key", count)])).to.deep.equal([1, 1]);
    expect(await memo.share("key", count)).to.equal(2);
  });
});
