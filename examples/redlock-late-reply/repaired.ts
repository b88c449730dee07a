import Redlock from "redlock-4";
import { lateReply } from "./scenario.ts";

export default lateReply(Redlock);
