import { uploads } from "./scenario.ts";

export default uploads(240);
