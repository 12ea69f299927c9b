import { sameIgnoringCase, string } from "../core";

const GUID = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/i;

export const isGuid = (text: string): boolean => GUID.test(text);

/** Azure DevOps compares names and ids without regard to case. */
export const sameName = sameIgnoringCase;

/** Options for a field that holds an id. */
export const guid = { ignoreCase: true, pattern: [GUID, "be an id (a GUID), not a name"] } as const;

export const notBlank = { pattern: [/\S/, "not be blank"] } as const;

/** Options for the name of a project or a repository, which is part of its URL. */
export const urlName = {
  ...notBlank,
  ignoreCase: true,
  maxLength: 64,
  autoName: { maxLength: 64 },
} as const;

export const inProject = {
  /** The id of the project that it belongs to. */
  projectId: string({ ...guid, required: true, replaceOnChange: true, inBody: false }),
};
