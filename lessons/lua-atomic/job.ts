export { default } from "../retry-twice/job.ts";
