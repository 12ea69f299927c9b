import { stackOf } from "../pulumi";
import { inTurns, type Row } from "../results";
import { Workplace } from "../workplace";

/** Harness has the most types to check, and the most code to load. */
const PROGRAMS = {
  ours: `
    import * as harness from "pulumi-direct/harness";
    new harness.platform.Organization("shop", { identifier: "shop" });`,
  floor: `
    import * as pulumi from "@pulumi/pulumi";
    class Nothing extends pulumi.dynamic.Resource {}
    new Nothing({ create: async () => ({ id: "1" }) }, "shop", {});`,
};

/** What `pulumi new typescript` writes, less the options that only shape its output. */
const TSCONFIG = {
  compilerOptions: { strict: true, target: "es2020", module: "commonjs", moduleResolution: "node" },
  files: ["index.ts"],
};

/** The preview of a TypeScript program with one resource, which is nearly all type checking and loading. */
export async function startUp(runs: number): Promise<Row[]> {
  const samples = await inTurns(runs, ["ours", "floor"], (side) =>
    Workplace.during(0, async (place) => {
      place.write("tsconfig.json", JSON.stringify(TSCONFIG));
      return (await stackOf(place, "index.ts", PROGRAMS[side]))("preview");
    }),
  );
  const [ours = [], theirs = []] = (["ours", "floor"] as const).map((side) => samples(side, (cost) => cost.seconds));
  return [{ measure: "preview", unit: "s", ours, theirs, target: { ratio: 1.25 } }];
}
