import { readFile } from "node:fs/promises";
import { openRoom, RoomClient } from "../tooling/room-client.ts";
import { test as base, expect, expectAccessible, watchForProblems } from "./fixtures.ts";

const PROJECTOR = { viewport: { width: 1280, height: 720 } };
const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };
const UNLOCKED = { lesson: "unlocked", variant: "default" };

const button = (page, name) => page.getByRole("button", { name, exact: typeof name === "string" });
const keyringOf = (code, secret) => JSON.stringify({ version: 1, secrets: { [code]: secret }, places: {} });

/** Lets a test cut a page's network and bring it back. Sockets are closed, and requests fail. */
async function cuttable(page) {
  const sockets = [];
  let isCut = false;
  await page.routeWebSocket(/./, (socket) => {
    if (isCut) return socket.close();
    sockets.push(socket, socket.connectToServer());
  });
  await page.route("**", (route) => (isCut ? route.abort() : route.continue()));
  return Object.assign(page, {
    async cut() {
      isCut = true;
      for (const socket of sockets.splice(0)) await socket.close();
      await expect(page.locator("[data-online=false]")).toBeVisible();
    },
    mend() {
      isCut = false;
    },
  });
}

const test = base.extend({
  async room({ browser, server }, use) {
    const { code, secret } = await openRoom(server.url);
    const [contexts, clients, problems] = [[], [], []];
    async function connect(greeting) {
      const client = new RoomClient(server.url);
      clients.push(client);
      expect(await client.ask(greeting(client))).toBe("done");
      return client;
    }
    async function open(path, options) {
      contexts.push(await browser.newContext(options));
      const page = await cuttable(await contexts.at(-1).newPage());
      watchForProblems(page, problems);
      await page.goto(server.url + path);
      return page;
    }
    await use({
      code,
      secret,
      teacher: await connect(() => ({ type: "teach", code, secret })),
      join: (name) => connect(({ token }) => ({ type: "join", code, token, name })),
      desk(view = "", key = secret) {
        const localStorage = [{ name: "racelab.rooms", value: keyringOf(code, key) }];
        const storageState = { cookies: [], origins: [{ origin: server.url, localStorage }] };
        return open(`/workshop/${code}${view}`, { ...PROJECTOR, storageState });
      },
      async phone(name) {
        const phone = await open(`/r/${code}`, PHONE);
        await phone.getByLabel("Your nickname").fill(name);
        await button(phone, "Join").tap();
        await expect(phone.locator(".phone")).toBeVisible();
        return phone;
      },
    });
    for (const context of contexts) await context.close();
    for (const client of clients) client.socket.terminate();
    expect(problems.filter((problem) => !/Failed to load resource|WebSocket/.test(problem))).toEqual([]);
  },
});

test("a double press takes one step, a late vote is reported, and a cut-off phone catches up", async ({
  room,
}) => {
  const { teacher } = room;
  const [screen, phone] = [await room.desk("/present"), await room.phone("Ada")];
  await screen.locator(".next").dblclick({ delay: 80 });
  await screen.keyboard.press("PageDown");
  await button(phone, "0").tap();
  await expect(screen.locator(".next:enabled")).toHaveText(/reveal/);
  expect(teacher.parts.stage.result).toBeUndefined();

  await phone.cut();
  await button(phone, "900").tap();
  await screen.keyboard.press("PageDown");
  await teacher.until(({ stage }) => stage.result);
  phone.mend();
  await expect(phone.getByRole("alert")).toContainText("Your guess of 900 arrived after the race had run");
  await expect(phone.getByText("You guessed 0.")).toBeVisible();
  await button(phone, "Close").tap();
  await expect(phone.locator(".chart-box")).toBeInViewport({ ratio: 1 });

  await teacher.ask({ type: "deal", ...UNLOCKED, threads: 2 });
  await screen.locator(".seat").first().getByRole("button", { name: /Send/ }).dblclick({ delay: 80 });
  await expect(button(phone, /^Send SET/)).toBeEnabled();
  await expect(screen.locator(".next:enabled")).toHaveText("Send for T2");
  expect(teacher.parts.stage.seats[0].sent).toBe(1);

  // The phone hears that the challenge has begun, and loses its network before it can fetch the screen.
  await phone.route("**/assets/**", (route) => route.abort());
  const failed = phone.waitForEvent("requestfailed");
  await teacher.ask({ type: "challenge", lesson: "unlocked" });
  await failed;
  await phone.cut();
  await phone.unroute("**/assets/**");
  phone.mend();
  await expect(phone.locator(".thread-card")).toHaveCount(2);
});

test("a mistyped key gives way to the right one, and the desk rides out an outage", async ({ room }) => {
  const { code, secret, teacher } = room;
  const desk = await room.desk("", "x".repeat(32));
  for (const key of ["y".repeat(32), secret]) {
    await desk.getByLabel("Teacher’s key").fill(`${code}.${key}`);
    await button(desk, "Go to the desk").click();
    if (key !== secret) await expect(desk.getByRole("alert")).toContainText("This key opens no room");
  }
  const learner = await room.join("007");
  const hasMoves = (count) => learner.until(() => learner.trace?.schedule.length === count);
  const move = (thread) => desk.locator(".thread-card").nth(thread).locator(".thread-next").click();
  await teacher.ask({ type: "deal", ...UNLOCKED, threads: 2 });
  await teacher.ask({ type: "tap", activity: teacher.parts.stage.activity, thread: 0, sent: 0 });
  await expect(desk.locator(".trace")).toBeVisible();
  await button(desk, "Follow me").click();
  await expect(button(desk, "Steer by hand")).toHaveAttribute("aria-pressed", "false");
  await button(desk, "Steer by hand").click();
  await move(0);
  await hasMoves(1);

  await desk.cut();
  await move(1);
  await expect(desk.locator(".step-board")).toHaveAttribute("data-moves", "2");
  await button(desk, /Export/).click();
  await expect(button(desk, /when the server is back/)).toBeVisible();
  const download = desk.waitForEvent("download");
  desk.mend();
  await hasMoves(2);
  expect(await readFile(await (await download).path(), "utf8")).toContain(`"'007","joined"`);
  await expect(desk.getByRole("alert")).toHaveCount(0);

  await desk.reload();
  await move(0);
  await hasMoves(3);
  await teacher.ask({ type: "steer", ...UNLOCKED, schedule: learner.trace.schedule.slice(0, 1) });
  await expect(desk.locator(".step-board")).toHaveAttribute("data-moves", "1");

  // Moves that are still unsent must not pull back a class that has moved on.
  await desk.cut();
  await move(1);
  await expect(desk.locator(".step-board")).toHaveAttribute("data-moves", "2");
  await teacher.ask({ type: "poll", ...UNLOCKED });
  desk.mend();
  await button(desk, "Reveal without any votes").click();
  await learner.until(({ stage }) => stage.result);
});

test("a phone that follows a search races nothing unasked, and has a way back", async ({ room }) => {
  const phone = await room.phone("Ada");
  await room.teacher.ask({ type: "follow", ...UNLOCKED, slide: { kind: "search", faults: {} } });
  await expect(button(phone, /100/).first()).toBeVisible();
  await expect(phone.getByLabel("Jitter")).toBeVisible();
  await expect(phone.locator(".explore").getByRole("button", { name: /Cancel/ })).toHaveCount(0);
  await expect(phone.locator(".explore p.notice")).toHaveCount(0);
  await phone.getByLabel("Crash").selectOption("1");
  await button(phone, "Follow the teacher again").tap();
  await expect(phone.getByLabel("Crash")).toHaveValue("0");
});

test("a full hall and twenty seats fit a 1280 by 720 projector", async ({ room }) => {
  const screen = await room.desk("/present");
  for (let index = 10; index < 40; index++) await room.join(`Christopher Robin ${index}`);
  await expect(screen.getByText("30 joined")).toBeVisible();
  const named = await screen.locator(".names li:visible").count();
  await expect(screen.getByText(`and ${30 - named} more`)).toBeInViewport({ ratio: 1 });

  await room.teacher.until(({ roster }) => roster.learners.filter(({ present }) => present).length === 30);
  await room.teacher.ask({ type: "deal", lesson: "set-nx-lock", threads: 20 });
  await expect(button(screen, "Send for T20")).toBeInViewport({ ratio: 1 });
  await expect(screen.locator(".chart-box svg.chart")).toBeInViewport({ ratio: 0.99 });
  const isCut = (name) => name.scrollWidth > name.clientWidth;
  expect(await screen.locator(".seat bdi").first().evaluate(isCut)).toBe(false);
  await expectAccessible(screen);
});
