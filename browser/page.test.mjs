// The page of `strategic show --format html`, in Chromium. STRATEGIC names the command, and CHROMIUM
// the browser, if they are not the debug build and the `chromium` on the path.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const command = resolve(process.env.STRATEGIC ?? "target/debug/strategic");
const folder = mkdtempSync(join(tmpdir(), "strategic-"));
const onPath = process.env.PATH.split(delimiter).map((it) => join(it, "chromium")).find(existsSync);
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? onPath });
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

const strategic = (...words) => execFileSync(command, words, { cwd: folder, encoding: "utf8" });

/** Opens the page of a new proof. The test fails if the page asks for anything or logs an error. */
async function open(t, prove, options = {}) {
  const { records } = JSON.parse(strategic("prove", ...prove, "-o", "p.ron", "--json"));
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
  return { page, records: Number(records) };
}

const status = (page) => page.getByRole("status").textContent();
const played = (page) => page.locator(".played span").allTextContents();

test("kayles-prime:13 is played to its end by clicking on skittles", async (t) => {
  const { page } = await open(t, ["kayles-prime:13"]);
  const { moves: plays } = JSON.parse(strategic("show", "p.ron", "--json"));
  while (await page.locator(".shape.open").count()) await page.locator(".shape.open").last().click();
  assert.deepEqual((await played(page)).map((move) => move.slice(2)), plays.at(-1));
  assert.match(await status(page), /P has no move, and loses/);
  assert.equal(await page.locator(".shape.standing").count(), 0);
});

test("the buttons, the keys and the link go back and forward", async (t) => {
  const { page } = await open(t, ["nim:2,3,5"]);
  await page.locator(".choices button").nth(1).click();
  const once = await played(page);
  await page.locator(".choices button").last().focus();
  await page.keyboard.press("Enter");
  const [twice, link] = [await played(page), page.url()];
  assert.deepEqual([once.length, twice.length], [3, 5]);
  for (const [key, moves] of [["ArrowLeft", once], ["Home", ["S h3=1"]], ["ArrowRight", once], ["ArrowRight", twice]]) {
    await page.keyboard.press(key);
    assert.deepEqual(await played(page), moves, key);
  }
  await page.getByRole("button", { name: "Back" }).click();
  assert.deepEqual(await played(page), once);
  await page.goto("about:blank");
  await page.goto(link);
  assert.deepEqual(await played(page), twice);
  await page.goto(link.replace(/#.*/, "#play=1.99&player=x"));
  await page.waitForURL(/#play=1$/);
});

test("the tree folds, gives sizes, and leads to a play", async (t) => {
  const { page, records } = await open(t, ["nim:2,3,5"]);
  const rows = page.locator(".tree li");
  assert.equal(await rows.first().locator(".size").textContent(), `${records} records`);
  assert.equal(await rows.count(), 2 + 6);
  await page.getByRole("button", { name: "Unfold" }).first().click();
  assert.equal(await rows.count(), 2 + 6 + 1);
  await page.getByRole("button", { name: "P h2=0" }).click();
  assert.equal((await played(page))[1], "P h2=0");
  await page.getByRole("button", { name: "Fold", exact: true }).first().click();
  assert.equal(await rows.count(), 1);
});

for (const game of ["nim:1,2,3", "node-kayles:petersen:5,2", "cram:3x4", "chomp:3x3", "connect4:4x4:1234", "tic-tac-toe", "clobber:2x4", "nogo:2x3", "toads-and-frogs:TT..FF", "snort:cycle:6 + col:path:3", "hackenbush:0-1L,1-2R,1-3R,2-3L,0-4L,0-4R", "nim:2,2 + kayles-prime:4 * cram:2x2"]) {
  test(`${game} is drawn on a phone, with a shape for each move`, async (t) => {
    const { page } = await open(t, [game, "--form", "graph"], { viewport: { width: 360, height: 700 }, colorScheme: "dark" });
    const moves = new Set(await page.locator(".shape.open title").allTextContents());
    assert.deepEqual([...moves].sort(), (await page.locator(".choices button").allTextContents()).sort());
    while (await page.locator(".shape.open").count()) await page.locator(".shape.open").first().click();
    assert.match(await status(page), /has no move|is over/);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  });
}

test("a draw has both strategies, and may go round a cycle", async (t) => {
  const { page } = await open(t, [`@${resolve("examples/standoff.ron")}`]);
  await page.getByRole("button", { name: "second player's" }).click();
  await page.locator(".choices button", { hasText: "wait" }).click();
  assert.match(await status(page), /has repeated/);
  await page.reload();
  assert.deepEqual(await played(page), ["P wait", "S wait"]);
});

test("a nimbers proof shows parts, values and witnesses", async (t) => {
  const { page } = await open(t, ["cram:2x2 + nim:3 + node-kayles:path:5", "--form", "nimbers"]);
  assert.equal(await status(page), "The start has nimber 0.");
  assert.deepEqual(await page.locator(".part :is(button, p)").allTextContents(), ["nimber 0: why?", "nimber 3, as heaps", "nimber 3: why?"]);
  await page.getByRole("button", { name: "nimber 3: why?" }).click();
  await page.reload();
  assert.equal(await status(page), "This part has nimber 3.");
  const reached = (await page.locator(".witness > p").allTextContents()).map((text) => text.match(/nimber (\d)/)[1]);
  assert.deepEqual(reached, ["0", "1", "2"]);
  await page.keyboard.press("ArrowLeft");
  assert.equal(await status(page), "The start has nimber 0.");
});

test("a proof that rules out a nimber leads to the part that has only a Not", async (t) => {
  const { page } = await open(t, ["nim:3 + cram:3x4", "--is-nimber", "3"]);
  assert.equal(await status(page), "The start does not have nimber 3.");
  assert.deepEqual(await page.locator(".part :is(button, p)").allTextContents(), ["nimber 3, as heaps", "not nimber 0: why?"]);
  await page.getByRole("button", { name: "not nimber 0: why?" }).click();
  assert.equal(await status(page), "This part does not have nimber 0.");
});

test("a theorem proof shows the start and states the theorem", async (t) => {
  const { page } = await open(t, ["wythoff:9223372036854775807,5"]);
  assert.match(await page.locator("h1").textContent(), /the first player wins/);
  assert.match(await page.locator("main").textContent(), /9223372036854775807.*By Wythoff's theorem/s);
});

test("a values proof shows the start and states its value", async (t) => {
  const { page } = await open(t, ["domineering:3x2", "--form", "values"]);
  assert.match(await page.locator("main").textContent(), /The value is \{1\/2\|-2\}/);
});

test("hostile labels stay text", async (t) => {
  const label = `=</script><img src=x onerror="alert(1)"><!-- \\ "q" {{}}`;
  const text = JSON.stringify(label);
  writeFileSync(join(folder, "g.ron"), `(start: ${text}, positions: {${text}: (moves: [(${text}, "b")]), "b": (moves: [("x", "c")]), "c": ()})`);
  const { page } = await open(t, ["@g.ron"]);
  assert.equal(await page.locator("pre").textContent(), label);
  assert.equal(await page.locator(".choices button").textContent(), label);
  assert.equal(await page.locator("img").count(), 0);
});

test("a proof of 100,000 records makes few elements", async (t) => {
  const { page, records } = await open(t, ["subtraction:1:100000", "--form", "tree"]);
  assert.equal(records, 100000);
  await page.keyboard.press("ArrowRight");
  assert.equal((await played(page)).length, 2);
  assert.ok((await page.locator("*").count()) < 1000);
});

test("a play of a game with points ends with its own total", async (t) => {
  const coins = [4, 7, 2, 9, 5, 2];
  const { page } = await open(t, [`@${resolve("examples/coins.lua")}:${coins}`, "--form", "graph"]);
  while (await page.locator(".choices button").count()) await page.locator(".choices button").last().click();
  const gains = (await played(page)).map((move) => (move[0] === "S" ? 1 : -1) * (move.endsWith("left") ? coins.shift() : coins.pop()));
  assert.equal(gains.length, 6);
  assert.match(await status(page), new RegExp(`S scores ${gains.reduce((sum, gain) => sum + gain)}\\.`));
});
