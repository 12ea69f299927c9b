import type { NumberOptions } from "../../core";

// The platform keeps these for itself.
// https://github.com/controlplane-com/libs-go/blob/5ac72bb/pkg/schema/domain/validate.go (portRule)
const RESERVED_PORTS = [8012, 8022, 9090, 9091, 15000, 15001, 15006, 15020, 15021, 15090, 41000];

/** A port that a container may use. */
export const PORT_RULES = {
  min: 80,
  max: 65535,
  validate: (port) => RESERVED_PORTS.includes(port) && "is a port that Control Plane keeps for itself",
} satisfies NumberOptions;
