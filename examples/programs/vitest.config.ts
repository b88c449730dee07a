import { defineConfig } from "vitest/config";

/** These need a JDK, Maven, Python and Go, so `npm test` leaves them to `npm run test:programs`. */
export default defineConfig({
  test: { include: ["examples/programs/*.spec.ts"], testTimeout: 600_000, hookTimeout: 600_000 },
});
