import { STABLE, getOwn, list, listOfOne, mapValues, object, pick, set, string, type Values } from "../../core";
import { orgKind } from "../kind";
import { addOns } from "./addOns";
import { clouds } from "./clouds";
import { status } from "./status";

interface Spec {
  provider: Record<string, { networking?: Values } | undefined>;
}

const firewallRule = object({
  /** The addresses to let in, with a mask, such as `203.0.113.0/24`. */
  sourceCidr: string({ required: true, wire: "sourceCIDR" }),
  /** Whose they are. */
  description: string(),
});

/** A managed Kubernetes cluster, with its nodes on one cloud. A write does not wait for the cluster to be ready. */
export const mk8s = orgKind({
  type: "Mk8s",
  kind: "mk8s",
  inputs: {
    /** The Kubernetes version, such as `1.34.2`. */
    version: string({ required: true, wire: "spec.version" }),
    /** Who may reach the Kubernetes API. Without it, Control Plane lets every address in. */
    firewalls: set(firewallRule, { wire: "spec.firewall" }),
    ...clouds,
    /** What Control Plane installs in the cluster. */
    addOns,
  },
  outputs: {
    /** The generated name that stands for the cluster in host names. */
    alias: string(STABLE),
    /** Its endpoints when it was last read, as a list of one. A new cluster may have none yet. */
    statuses: list(status, {
      ...listOfOne,
      changesWith: ["addOns", "tritonProvider.loadBalancer"],
      readFrom: "status",
    }),
  },
  listed: { unsupported: onUnknownCloud },
  holds: "the cluster, with all that runs and is stored in it",
  exactlyOne: [Object.keys(clouds) as (keyof typeof clouds)[]],

  override: (family) => ({
    update: (context) => family.update({ ...context, merged: withAddressRanges(context.merged, context.live) }),
  }),
});

function onUnknownCloud({ spec }: Values): string | false {
  const known = Object.values(clouds).map(({ wire }) => wire);
  const other = Object.keys(getOwn(spec, "provider") ?? {}).find((name) => !known.includes(`spec.provider.${name}`));
  return other !== undefined && `An Mk8s cannot have its nodes on ${JSON.stringify(other)}.`;
}

/**
 * Without `networking` the server would go back to its default ranges, and then refuse that as a change.
 * https://github.com/controlplane-com/ai-plugin/blob/5b3309e/plugins/cpln/skills/mk8s-byok/SKILL.md?plain=1#L54
 */
function withAddressRanges(cluster: Values, live: Values): Values {
  const spec = cluster.spec as Spec;
  const provider = mapValues(spec.provider, (cloud, name) => {
    const current = (live.spec as Spec).provider[name]?.networking;
    return cloud && current ? { networking: pick(current, "serviceNetwork", "podNetwork"), ...cloud } : cloud;
  });
  return { ...cluster, spec: { ...spec, provider } };
}
