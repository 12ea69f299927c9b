import { Hono } from "hono";
import { atEveryScope, type Env } from "../core/request";
import { getTemplate, listTemplates } from "./reads";
import {
  chooseStable,
  createTemplate,
  deleteTemplate,
  importTemplate,
  moveTemplate,
  repointTemplate,
  updateTemplate,
} from "./writes";

const VERSION = "/templates/:template/versions/:version";

export const templateRoutes = new Hono<Env>()
  .on("GET", atEveryScope("/templates"), listTemplates)
  .on("POST", atEveryScope("/templates"), createTemplate)
  .on("POST", atEveryScope("/templates/move-config/:template"), moveTemplate)
  .on("PUT", atEveryScope("/templates/git-metadata/:template"), repointTemplate)
  .on("POST", atEveryScope("/templates/:template/import"), importTemplate)
  .on("GET", ["/templates/:template", VERSION].flatMap(atEveryScope), getTemplate)
  .on("PUT", atEveryScope(VERSION), updateTemplate)
  .on("PUT", atEveryScope(`${VERSION}/stable`), chooseStable)
  .on("DELETE", atEveryScope(VERSION), deleteTemplate);
