import { openBackend } from "./backends/open.ts";
import { Runner } from "./runner/runner.ts";

/** Opens the backend that `--redis` or REDIS_URL names, for as long as `use` takes. */
export async function withRunner<T>(
  choice: string | undefined,
  use: (runner: Runner) => Promise<T>,
  dataDir?: string,
): Promise<T> {
  const backend = await openBackend(choice, { dataDir });
  const runner = new Runner(backend);
  try {
    return await use(runner);
  } finally {
    await runner.close();
    await backend.close();
  }
}
