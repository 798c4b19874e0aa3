// Opens pages of `strategic show --format html` in Chromium. STRATEGIC names the command, and CHROMIUM
// the browser, if they are not the debug build and the `chromium` on the path.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const command = resolve(process.env.STRATEGIC ?? "target/debug/strategic");
export const folder = mkdtempSync(join(tmpdir(), "strategic-"));
const onPath = process.env.PATH.split(delimiter).map((it) => join(it, "chromium")).find(existsSync);
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? onPath });
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

export const PHONE = { viewport: { width: 390, height: 700 }, hasTouch: true, colorScheme: "dark" };

export const strategic = (...words) => execFileSync(command, words, { cwd: folder, encoding: "utf8", stdio: "pipe" });

/** Opens the page of `p.ron`. The test fails if the page asks for anything or logs an error. */
export async function show(t, options = {}) {
  strategic("show", "p.ron", "-o", "p.html");
  const url = pathToFileURL(join(folder, "p.html")).href;
  const page = await browser.newPage(options);
  const troubles = [];
  page.on("request", (request) => request.url().split("#")[0] === url || troubles.push(request.url()));
  page.on("console", (message) => message.type() === "error" && troubles.push(message.text()));
  page.on("pageerror", (error) => troubles.push(error.message));
  t.after(async () => {
    await page.close();
    assert.deepEqual(troubles, []);
  });
  await page.goto(url);
  return page;
}

/** The same for a new proof. */
export async function open(t, prove, options = {}) {
  const { records } = JSON.parse(strategic("prove", ...prove, "-o", "p.ron", "--json"));
  return { page: await show(t, options), records: Number(records) };
}

export const status = (page) => page.getByRole("status").textContent();
export const played = (page) => page.locator(".played span").allTextContents();
export const choices = (page) => page.locator(".choices button");
/** The places on the picture that can be picked next. */
export const spots = (page) => page.locator(".stage .open[tabindex]");
export const isTooWide = (page) => page.evaluate(() => document.documentElement.scrollWidth > innerWidth);
