import Redlock from "redlock-5";
import { lateReply } from "./scenario.ts";

export default lateReply(Redlock);
