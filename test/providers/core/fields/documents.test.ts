import { expect } from "chai";
import { diff, json, yaml } from "../../../../providers";
import { sameValue } from "../../../../providers/core/fields/equality";
import { problemsWith } from "../../../../providers/core/fields/validate";

const differ = (field, a, b) => diff({ field }, { field: a }, { field: b }).changes.length > 0;
const reasonFor = (field, text) => problemsWith(field, text)[0]?.reason;

describe("YAML fields", () => {
  const same = {
    "anchors and merges": ["base: &b {x: 1}\nuse: {<<: *b, y: 2}", "base: {x: 1}\nuse: {x: 1, y: 2}"],
    "a block scalar saved with CRLF": ["run: |\r\n  a\r\n  b\r\n", 'run: "a\\nb\\n"'],
    "quoted expressions and keys": ["timeout: <+input>\n1: on", "'timeout': '<+input>'\n'1': 'on'"],
    "a document marker": ["---\na: 1\n", "a: 1"],
  };
  for (const [name, [a, b]] of Object.entries(same))
    it(`sees no change in ${name}`, () => expect(differ(yaml(), a, b)).to.equal(false));

  const different = [
    ["v: 1.10", "v: 1.1"],
    ["v: 007", "v: 7"],
    ["v: 5", 'v: "5"'],
    ["[a, b]", "[b, a]"],
    ["a: 1\n---\nb: 1", "a: 1\n---\nb: 2"],
    ["v:", 'v: ""'],
  ];
  for (const [a, b] of different)
    it(`tells ${JSON.stringify(a)} from ${JSON.stringify(b)}`, () => expect(differ(yaml(), a, b)).to.equal(true));

  it("knows its own text in a server's echo that quotes every scalar", () => {
    expect(sameValue(yaml(), "v: 1.10\nok: true", 'ok: "true"\nv: "1.10"', {}, true)).to.equal(true);
    expect(sameValue(yaml(), "v: 1.10", 'v: "1.1"', {}, true)).to.equal(false);
  });

  it("takes a server's text that does not parse for a change", () =>
    expect(differ(yaml(), "a: [", "a: []")).to.equal(true));

  it("says where text is wrong, and quotes none of it", () => {
    expect(reasonFor(yaml(), "a: 1\r\nb: hunter2: c\r\n"))
      .to.match(/^is not valid YAML at line 2, column 4/)
      .and.not.include("hunter2");
    expect(reasonFor(yaml(), "a: 1\nb: 2\na: 3")).to.equal("is not valid YAML at line 3, column 1: duplicate key");
    expect(reasonFor(yaml(), "a: *nowhere")).to.include("line 1, column 4: alias without an anchor");
  });

  const laughs = Array.from(
    { length: 12 },
    (_, level) => `l${level + 1}: &l${level + 1} [${Array(9).fill(`*l${level}`)}]`,
  );
  const tooMuch = {
    "longer than the limit": "a: " + "x".repeat(2 ** 21),
    "nests deeper": "[".repeat(1_000_000),
    "aliases that expand": ["l0: &l0 ha", ...laughs].join("\n"),
    "expand past the limit": `a: &a ${"x".repeat(1_000_000)}\nb: [${Array(100).fill("*a")}]`,
    "deeper than the limit": "&self [*self]",
  };
  for (const [reason, text] of Object.entries(tooMuch))
    it(`refuses with "${reason}"`, () => expect(reasonFor(yaml(), text)).to.include(reason));

  it("takes a large real document", () => {
    const steps = Array.from({ length: 3000 }, (_, index) => `  s${index}: { <<: *common, name: "step ${index}" }`);
    expect(reasonFor(yaml(), ["common: &common { timeout: 10m }", "steps:", ...steps].join("\n"))).to.equal(undefined);
  });
});

describe("JSON fields", () => {
  it("tells apart integers too long for a double", () => {
    expect(differ(json(), '{"id":12345678901234567890}', '{"id":12345678901234567891}')).to.equal(true);
    expect(differ(json(), '{"id":12345678901234567890}', '{ "id": 12345678901234567890 }')).to.equal(false);
  });

  it("says where text is wrong, and quotes none of it", () => {
    expect(reasonFor(json(), '{\n"key": "hunter2",\n}')).to.equal("is not valid JSON at line 3, column 1");
    expect(reasonFor(json(), "hunter2")).to.equal("is not valid JSON");
  });

  it("refuses deep nesting", () =>
    expect(reasonFor(json(), "[".repeat(101) + "]".repeat(101))).to.include("nests deeper"));
});
