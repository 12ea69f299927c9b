import * as areas from "./areas";
import { createApp } from "./kit/router";

export const app = createApp(Object.values(areas));
