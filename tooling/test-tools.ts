/**
 * The tests use a real redis-server and real browsers. This gets whichever is missing, or says how to.
 * With the argument "other-browsers" it also gets what `npm run test:browsers` needs.
 */
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { chromium } from "@playwright/test";
import { chromiumPath } from "./chromium.ts";

const succeeds = (command: string, stdio: "ignore" | "inherit" = "ignore") =>
  spawnSync(command, { shell: true, stdio }).status === 0;

const sudo = process.getuid?.() === 0 ? "" : "sudo ";
const hasApt = succeeds("apt-get --version");
const mayUseApt = () => hasApt && (!sudo || succeeds("sudo -n true"));
const apt = (name: string) =>
  `${sudo}apt-get update && ${sudo}env DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends ${name}`;

interface Tool {
  readonly name: string;
  readonly isPresent: () => boolean;
  /** The command that installs it, and whether this user can run that without a password. */
  readonly source: () => { readonly command: string; readonly allowed: boolean };
}

const TOOLS: readonly Tool[] = [
  {
    name: "redis-server",
    isPresent: () => succeeds("redis-server --version"),
    source: () =>
      hasApt
        ? { command: apt("redis-server"), allowed: mayUseApt() }
        : { command: "brew install redis", allowed: succeeds("brew --version") },
  },
  {
    name: "Chromium",
    isPresent: () => chromiumPath() !== undefined || existsSync(chromium.executablePath()),
    // Ubuntu's package is only a stub for a snap.
    source: () =>
      succeeds("grep -qx ID=debian /etc/os-release")
        ? { command: apt("chromium"), allowed: mayUseApt() }
        : { command: "npx playwright install chromium", allowed: true },
  },
];

const fromDebian = (program: string, packages = program): Tool => ({
  name: program,
  isPresent: () => succeeds(`command -v ${program}`),
  source: () => ({ command: apt(packages), allowed: mayUseApt() }),
});

const OTHER_BROWSERS = [
  fromDebian("firefox-esr"),
  // WebKit loads some of its recommended packages at run time, such as graphics drivers.
  fromDebian("WebKitWebDriver", "--install-recommends webkit2gtk-driver"),
  fromDebian("xvfb-run", "xvfb"),
  fromDebian("xauth"),
];

/** For the example programs. Go fetches the newer release that their go.mod asks for, if it is 1.21 or later. */
const OTHER_LANGUAGES = [
  fromDebian("javac", "default-jdk-headless"),
  fromDebian("mvn", "maven"),
  { ...fromDebian("python3", "python3-venv"), isPresent: () => succeeds("python3 -c 'import ensurepip'") },
  fromDebian("go", "golang-go"),
];

const wanted = [
  ...TOOLS,
  ...(process.argv.includes("other-browsers") ? OTHER_BROWSERS : []),
  ...(process.argv.includes("other-languages") ? OTHER_LANGUAGES : []),
];
for (const { name, source, isPresent } of wanted) {
  if (isPresent()) continue;
  const { command, allowed } = source();
  if (allowed) console.log(`The tests need ${name}. Installing it with: ${command}`);
  if (allowed && succeeds(command, "inherit") && isPresent()) continue;
  console.error(`The tests need ${name}. Install it with:\n  ${command}`);
  process.exitCode = 1;
}
