import fs from "node:fs";
import path from "node:path";

export const ROOT = path.resolve(__dirname, "../..");
export const manifest = JSON.parse(fs.readFileSync(path.join(ROOT, "package.json"), "utf8"));
export const VENDORS = ["azuredevops", "harness", "cpln", "openstack", "aws"];
