import type { Translate } from "../../engine/text/catalog.ts";
import { en } from "./messages.en.ts";
import { zh } from "./messages.zh.ts";

export const messages = { en, zh };

export type Say = Translate<keyof typeof en>;
