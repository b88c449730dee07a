import { slowWork } from "./scenario.ts";

export default slowWork(240);
