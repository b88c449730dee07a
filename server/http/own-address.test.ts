import { expect, test } from "vitest";
import { refusalOf } from "./own-address.ts";

const LOCAL = { host: "127.0.0.1" };
const LAN = { host: "0.0.0.0" };
const PROXIED = { host: "127.0.0.1", publicUrl: new URL("https://lab.example") };

test.each([
  [LOCAL, "localhost:3000", undefined, true],
  [LOCAL, "[::1]:3000", "http://[::1]:3000", true],
  [LOCAL, "localhost:3000", "http://localhost:4000", false],
  [LOCAL, "localhost:3000", "null", false],
  [LOCAL, "127.0.0.1.other.example", undefined, false],
  [LOCAL, "192.168.1.5:3000", undefined, false],
  [LOCAL, undefined, undefined, false],
  [LAN, "192.168.1.5:3000", "http://192.168.1.5:3000", true],
  [LAN, "192.168.1.5:3000", "http://other.example", false],
  [LAN, "other.example:3000", "http://other.example:3000", false],
  [PROXIED, "lab.example", "https://lab.example", true],
  [PROXIED, "127.0.0.1:3000", "https://lab.example", true],
  [PROXIED, "lab.example", "https://other.example", false],
])("listening as %j, Host %s with Origin %s is allowed: %s", (address, host, origin, allowed) => {
  expect(refusalOf({ host, origin }, address) === undefined).toBe(allowed);
});
