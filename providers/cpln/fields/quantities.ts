import type { StringOptions } from "../../core";

export const CPU_FORM = {
  pattern: [/^\d+(m|\.\d{1,3})?$/, "be cores, such as 0.5, or millicores, such as 500m"],
} satisfies StringOptions;

/**
 * The server converts no units, but puts the case of a suffix right.
 * https://github.com/controlplane-com/libs-go/blob/f8f9184/pkg/schema/gvc/validate.go (memNormalizeCustom)
 */
export const MEMORY = {
  pattern: [/^\d+(\.\d{1,3})?([kMG]i?)?$/i, "be an amount such as 512Mi or 2Gi"],
  ignoreCase: true,
} satisfies StringOptions;

const BYTES: Record<string, number> = { k: 1e3, m: 1e6, g: 1e9, ki: 2 ** 10, mi: 2 ** 20, gi: 2 ** 30 };

export const millicores = (cpu: string): number => Math.round(parseFloat(cpu) * (cpu.endsWith("m") ? 1 : 1000));

export const mebibytes = (memory: string): number =>
  (parseFloat(memory) * (BYTES[memory.replace(/^[\d.]+/, "").toLowerCase()] ?? 1)) / 2 ** 20;
