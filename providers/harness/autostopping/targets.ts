// The objects that an input may name, for its `references`.
import type { Reference } from "../../core";

export const RULE_TYPES = /^autostopping\.Rule/;

export const RULE: Reference = { type: RULE_TYPES };
export const LOAD_BALANCER: Reference = { type: /^autostopping\.(Aws|Azure|Gcp)/ };
