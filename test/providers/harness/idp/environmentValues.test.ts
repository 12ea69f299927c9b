import { expect } from "chai";
import fc from "fast-check";
import { environmentValues } from "../../../../providers/harness/idp/environmentValues";

describe("An environment's overrides", () => {
  const field = environmentValues({ config: {}, entities: {} }, {});

  it("mean the same as sent and as Harness shows them", () => {
    const leaf = fc.oneof(fc.string(), fc.integer(), fc.boolean(), fc.constantFrom("1.10", "true", "null"));
    const maps = fc.dictionary(fc.stringMatching(/^[a-z]+$/), fc.oneof(leaf, fc.array(leaf)));
    fc.assert(
      fc.property(maps, (config) => {
        const [sent, shown] = [JSON.stringify({ config }), String(field.decode({ config }, {}))];
        expect(field.normalize(shown, {})).to.deep.equal(field.normalize(sent, {}));
      }),
      { seed: 1, numRuns: 30 },
    );
  });

  it("tell a number from its text", () => {
    expect(field.normalize("config: {size: 5}", {})).not.to.deep.equal(field.normalize('config: {size: "5"}', {}));
  });
});
