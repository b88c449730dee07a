import { messageOf } from "../../engine/scenario/errors.ts";
import { splitLine } from "../../runtime/quickjs/module.ts";

/** Splits off the "(line N)" that ends an error in edited code. */
export const placed = (error: unknown) => splitLine(messageOf(error));
