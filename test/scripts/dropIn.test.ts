import { writeFileSync } from "node:fs";
import { expect } from "chai";
import { compileErrors } from "../../scripts/dropIn/compile";
import { bridgedPackageIn, examplesOf, switched } from "../../scripts/dropIn/examples";
import { useScratch } from "../support/scratch";

const IMPORT = 'import * as shop from "@acme/shop";';

const documented = (...examples: string[][]) =>
  ["/**", ...examples.flatMap((lines) => ["```typescript", ...lines, "```"]).map((line) => ` * ${line}`), " */"].join(
    "\n",
  );

describe("the drop-in check", () => {
  const scratch = useScratch();

  it("takes each example that needs no other provider once, and changes only its import", () => {
    const comment = documented(
      [IMPORT, 'import * as other from "@acme/other";'],
      [IMPORT, 'shop.getCart("**&#47;a");'],
    );
    writeFileSync(scratch("package.json"), '{ "name": "@acme/shop" }');
    writeFileSync(scratch("getCart.d.ts"), `${comment}\nfunction getCart();\n${comment}\nfunction getCartOutput();`);

    const bridged = bridgedPackageIn(scratch(""));
    expect(examplesOf(bridged).map((example) => switched(example, bridged))).to.deep.equal([
      { name: "getCart.2", code: 'import * as shop from "pulumi-direct/shop";\nshop.getCart("**/a");\n' },
    ]);
  });

  it("reports the examples that a package's types refuse, and no others", () => {
    writeFileSync(scratch("index.d.ts"), "export declare function getCart(args: { id: string }): void;");
    const examples = Object.entries({ sound: '{ id: "a" }', mistyped: "{ id: 1 }", broken: "{" }).map(
      ([name, args]) => ({ name, code: `${IMPORT} shop.getCart(${args});` }),
    );
    const errors = compileErrors(examples, { "@acme/shop": scratch("") });
    expect([...errors.keys()].map(({ name }) => name)).to.deep.equal(["mistyped", "broken"]);
  });
});
