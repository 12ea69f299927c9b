/* eslint-disable @typescript-eslint/no-require-imports -- slow to load, and many runs need neither */

export const yamlLibrary = (): typeof import("yaml") => require("yaml");

/** `require` reads one bundled file, where `import()` would read dozens. */
export const axiosLibrary = (): typeof import("axios") => require("axios");
