import Redlock from "redlock-4";
import { longWait } from "./scenario.ts";

export default longWait(Redlock);
