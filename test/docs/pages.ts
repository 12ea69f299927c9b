import fs from "node:fs";
import path from "node:path";

export const ROOT = path.resolve(__dirname, "../..");

const FENCE = /^```(\w*)\n(.*?)^```$/gms;

/** The README and the manual, by their paths from the root. */
export const PAGES = [
  "README.md",
  ...fs
    .readdirSync(path.join(ROOT, "docs"), { recursive: true, encoding: "utf8" })
    .filter((file) => file.endsWith(".md"))
    .map((file) => path.join("docs", file)),
];

export const textOf = (page: string) => fs.readFileSync(path.resolve(ROOT, page), "utf8").replaceAll("\r\n", "\n");

export const proseOf = (page: string) => textOf(page).replace(FENCE, "");

export const snippetsOf = (page: string, language: string) =>
  [...textOf(page).matchAll(FENCE)].filter(([, tag]) => tag === language).map(([, , code]) => code);

/** A page's shell commands, without their comments. */
export const commandsOf = (page: string) =>
  snippetsOf(page, "sh")
    .flatMap((snippet) => snippet.split(/\n| && /))
    .map((line) => line.replace(/(^|\s)#.*/, "").trim())
    .filter(Boolean);
