#!/usr/bin/env node
/** Each command loads its own code when it runs, so that a search does not wait for a web server's. */
import { Command, CommanderError } from "commander";
import { InputError } from "../../engine/scenario/errors.ts";
import { description, version } from "../../package.json";
import { webUrl, wholeNumber } from "./options.ts";
import { EXIT_CODES } from "./output.ts";

const program = new Command("racelab").description(description).version(version).exitOverride();

program
  .command("serve")
  .description("serve the page")
  .option("--port <number>", "the port, or 0 for any free one", wholeNumber(0, 65_535), 3000)
  .option("--host <address>", "the address to listen on; 0.0.0.0 opens it to your network", "127.0.0.1")
  .option(
    "--public-url <url>",
    "the URL that browsers use, behind a proxy or under a name of its own",
    webUrl,
  )
  .option("--trust-proxy <addresses>", "believe X-Forwarded-For from these addresses or ranges")
  .action(async (options) => (await import("./serve.ts")).serve(options));

program
  .command("lessons")
  .description("list the lessons and their variants")
  .option("--json", "print one JSON value")
  .action(async (options) => (await import("./lessons.ts")).listLessons(options));

program.parseAsync().catch((error: unknown) => {
  if (error instanceof CommanderError && error.exitCode === 0) return;
  if (!(error instanceof CommanderError))
    console.error(error instanceof InputError ? `error: ${error.message}` : error);
  process.exitCode = EXIT_CODES["bad-input"];
});
