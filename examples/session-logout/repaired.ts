import { logout } from "./scenario.ts";

// XX writes only over a session that is still there.
export default logout((redis, session) => redis.set("session", session, "EX", 3600, "XX"));
