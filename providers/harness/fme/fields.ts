import { string, type AutoName } from "../../core";

export const ENVIRONMENT = "fmeEnvironment.FmeEnvironment";
export const TRAFFIC_TYPE = "fmeTrafficType.FmeTrafficType";

/** For an input that says where an object is, and so goes in a path. */
export const inPath = { required: true, minLength: 1, replaceOnChange: true, inBody: false } as const;

/** FME's names start with a letter, and hold letters, digits, hyphens and underscores. */
export const fittingName = (maxLength: number): AutoName => ({
  maxLength,
  fit: (name) => name.replace(/[^\w-]/g, "-").replace(/^(?![a-z])/i, "x"),
});

/** For a flag or a segment. */
export const targetingFields = {
  /** What code and targeting rules call it, and the resource's id. */
  name: string({ minLength: 1, replaceOnChange: true, autoName: fittingName(100) }),
  /** The id of the traffic type whose keys it is about. */
  trafficTypeId: string({ ...inPath, references: TRAFFIC_TYPE }),
};

export const environmentField = {
  /** The id of its FME environment, in that project. */
  environmentId: string({ ...inPath, references: ENVIRONMENT }),
};
