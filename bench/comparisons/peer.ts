import { RESOURCES_PER_PROJECT, organization } from "../organization";
import { programOf } from "../programs";
import { stackOf } from "../pulumi";
import { inTurns, type Row } from "../results";
import { tofuFor } from "../tofu";
import { Workplace, type Cost } from "../workplace";

const SIZE = 200;
const LATENCY_MS = 50;

type Step = "create" | "refresh" | "destroy";

/** Each side plans and then acts, as it does by default. Neither reads everything again before it destroys. */
const COMMANDS: Record<"ours" | "peer", Record<Step, string>> = {
  ours: { create: "up --yes", refresh: "refresh --yes --skip-preview", destroy: "destroy --yes" },
  peer: { create: "apply", refresh: "apply -refresh-only", destroy: "destroy -refresh=false" },
};

/** An organization's whole life, against Microsoft's Terraform provider under OpenTofu. */
export async function peer(runs: number): Promise<Row[] | string> {
  const binary = process.env.AZUREDEVOPS_PROVIDER;
  if (!binary) return "Skipped: set AZUREDEVOPS_PROVIDER to the path of terraform-provider-azuredevops.";
  const resources = organization(SIZE);

  const samples = await inTurns(runs, ["peer", "ours"], (side) =>
    Workplace.during(LATENCY_MS, async (place): Promise<Record<Step, Cost>> => {
      const run =
        side === "peer"
          ? tofuFor(place, binary, resources)
          : await stackOf(place, "index.js", programOf(resources, "ours"));
      const create = await run(COMMANDS[side].create);
      await place.expectProjects(SIZE / RESOURCES_PER_PROJECT);
      const refresh = await run(COMMANDS[side].refresh);
      const destroy = await run(COMMANDS[side].destroy);
      await place.expectProjects(0);
      return { create, refresh, destroy };
    }),
  );

  const row = (step: Step, figure: keyof Cost, ratio?: number): Row => ({
    measure: `${step}, ${figure === "seconds" ? "time" : figure}`,
    unit: figure === "seconds" ? "s" : figure,
    ours: samples("ours", (costs) => costs[step][figure]),
    theirs: samples("peer", (costs) => costs[step][figure]),
    target: ratio === undefined ? undefined : { ratio },
  });
  return [
    row("create", "seconds", 1 / 5),
    row("create", "requests", 1),
    row("refresh", "seconds"),
    row("refresh", "requests"),
    row("destroy", "seconds", 1 / 3),
    row("destroy", "requests"),
  ];
}
