/** The little that the pass needs of a browser, for Firefox over WebDriver BiDi and for WebKit over WebDriver. */
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import puppeteer from "puppeteer-core";
import { Builder, By } from "selenium-webdriver";
import { waitForServer } from "selenium-webdriver/http/util.js";
import { freePort } from "../../tooling/redis-server.ts";

export interface Browser {
  open(url: string): Promise<unknown>;
  /** Runs a function in the page. It and its argument are sent as text. */
  evaluate<T>(script: (argument?: never) => T, argument?: unknown): Promise<T>;
  /** A real click on the first element that an XPath finds. */
  click(xpath: string): Promise<unknown>;
  /** Real key presses, into whatever has the focus. */
  type(text: string): Promise<unknown>;
  screenshot(): Promise<Uint8Array>;
  close(): Promise<unknown>;
}

const SIZE = { width: 1366, height: 768 };

async function startFirefox(): Promise<Browser> {
  const executablePath = execFileSync("sh", ["-c", "command -v firefox-esr"]);
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: String(executablePath).trim(),
    defaultViewport: SIZE,
  });
  const page = await browser.newPage();
  return {
    open: (url) => page.goto(url),
    evaluate: (script, argument) => page.evaluate(script, argument),
    click: (xpath) => page.click(`xpath/${xpath}`),
    type: (text) => page.keyboard.type(text),
    screenshot: () => page.screenshot(),
    close: () => browser.close(),
  };
}

/** WebKitGTK has no headless mode, so it needs a display. */
async function startWebKit(): Promise<Browser> {
  const port = await freePort();
  const server = spawn("WebKitWebDriver", [`--port=${port}`], { stdio: "ignore" });
  await once(server, "spawn");
  const url = `http://127.0.0.1:${port}`;
  await waitForServer(url, 30_000);
  const driver = await new Builder()
    .usingServer(url)
    .withCapabilities({ browserName: "MiniBrowser" })
    .build();
  await driver.manage().window().setRect(SIZE);
  return {
    open: (url) => driver.get(url),
    evaluate: (script, argument) => driver.executeScript(script, argument),
    click: (xpath) => driver.findElement(By.xpath(xpath)).click(),
    type: (text) => driver.switchTo().activeElement().sendKeys(text),
    screenshot: async () => Buffer.from(await driver.takeScreenshot(), "base64"),
    close: () => driver.quit().finally(() => server.kill()),
  };
}

export const BROWSERS = { Firefox: startFirefox, WebKit: startWebKit };
