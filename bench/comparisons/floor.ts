import { organization } from "../organization";
import { programOf, type Backing } from "../programs";
import { stackOf } from "../pulumi";
import { inTurns, type Row } from "../results";
import { Workplace, type Cost } from "../workplace";

const SIZE = 200;

/** The organization against as many resources that do nothing, with no latency in the sandbox. */
export async function floor(runs: number): Promise<Row[]> {
  const samples = await inTurns(runs, ["ours", "floor", "bare floor"], (backing) =>
    Workplace.during(0, async (place) => {
      const pulumi = await stackOf(place, "index.js", programOf(organization(SIZE), backing));
      return { up: await pulumi("up --yes --skip-preview"), preview: await pulumi("preview --expect-no-changes") };
    }),
  );

  const row = (step: "up" | "preview", against: Backing, figure: keyof Cost, target?: Row["target"]): Row => ({
    measure: `${step}, ${figure === "seconds" ? `against the ${against}` : figure}`,
    unit: figure === "seconds" ? "s" : figure,
    ours: samples("ours", (costs) => costs[step][figure]),
    theirs: samples(against, (costs) => costs[step][figure]),
    target,
  });
  return [
    row("up", "floor", "seconds", { ratio: 1.5 }),
    row("preview", "floor", "seconds", { ratio: 1.25 }),
    row("preview", "floor", "requests", { under: 1 }),
    row("up", "bare floor", "seconds"),
    row("preview", "bare floor", "seconds"),
  ];
}
