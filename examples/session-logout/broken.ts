import { logout } from "./scenario.ts";

export default logout((redis, session) => redis.set("session", session, "EX", 3600));
