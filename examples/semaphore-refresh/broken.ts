import { uploads } from "./scenario.ts";

// 0 turns the background refresh off.
export default uploads(0);
