import { expect } from "chai";
import { ROWS, managerOf } from "../../scripts/install/matrix";
import { manifest } from "./support";

const CHOICES = {
  from: ["tarball", "git"],
  manager: ["npm", "pnpm"],
  module: ["commonjs", "module"],
  resolution: ["node", "nodenext"],
  sdk: [manifest.peerDependencies["@pulumi/pulumi"].slice(1), "3.248.0", "latest"],
};

describe("the install check's rows", () => {
  it("meet every pair of choices", () => {
    const rows = ROWS.map((row) => ({ ...row, manager: managerOf(row) }));
    const choices = Object.entries(CHOICES).flatMap(([key, values]) => values.map((value) => [key, value]));
    const unmet = choices.flatMap(([key, value]) =>
      choices
        .filter(([otherKey]) => key < otherKey)
        .filter(([otherKey, other]) => !rows.some((row) => row[key] === value && row[otherKey] === other))
        .map(([, other]) => `${value} with ${other}`),
    );
    expect(unmet).to.deep.equal([]);
  });
});
