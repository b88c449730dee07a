/**
 * The worker's entry. It holds nothing that another part imports, because WebKit runs a worker's entry a second
 * time when it is imported, and every call would then be answered twice.
 */
import "../parts/load-part.ts";
import { onDelay } from "../parts/download.ts";
import { notify } from "./notice.ts";

onDelay((url, delay) => notify({ notice: "delay", url, delay }));
import("./engine.worker.ts").then(() => notify({ notice: "ready" }), reportError);
