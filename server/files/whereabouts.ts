import { Session } from "node:inspector";
import { isMainThread, type Worker } from "node:worker_threads";
import { WHEREABOUTS } from "./job.ts";

const PATIENCE_MS = 500;

/** Asks a worker that is stuck where it is. Only the inspector can interrupt it, and only from the main thread. */
export async function whereabouts(worker: Worker): Promise<string | undefined> {
  if (!isMainThread) return undefined;
  const session = new Session();
  const question = { id: 1, method: "Runtime.evaluate", params: { expression: `${WHEREABOUTS}()` } };
  session.connect();
  const answer = await new Promise<string | undefined>((resolve) => {
    setTimeout(() => resolve(undefined), PATIENCE_MS).unref();
    session.on("NodeWorker.attachedToWorker", ({ params: { sessionId, workerInfo } }) => {
      if (workerInfo.workerId !== String(worker.threadId)) return;
      session.post("NodeWorker.sendMessageToWorker", { sessionId, message: JSON.stringify(question) });
    });
    session.on("NodeWorker.receivedMessageFromWorker", ({ params }) =>
      resolve(JSON.parse(params.message).result?.result?.value),
    );
    session.post("NodeWorker.enable", { waitForDebuggerOnStart: false });
  });
  session.disconnect();
  return answer;
}
