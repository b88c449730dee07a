import { slowWork } from "./scenario.ts";

// 0 turns the background refresh off.
export default slowWork(0);
