import Redlock from "redlock-5";
import { longWait } from "./scenario.ts";

export default longWait(Redlock);
