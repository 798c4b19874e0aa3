// Playing against a proof.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { test } from "node:test";
import { PHONE, choices, folder, isTooWide, open, played, spots, status, strategic } from "./support.mjs";

const control = (page, name) => page.locator(".toolbar").getByRole("button", { name });
const crosses = (within) => within.locator('path[d^="M-8 -8"]');

/** Picks places on the picture, each by `press`, until a move has been made. */
async function move(page, press) {
  const before = (await played(page)).length;
  for (let presses = 0; (await played(page)).length === before; presses++) {
    assert.ok(presses < 5, "no move takes so many presses");
    await press((await spots(page).count()) ? spots(page).last() : page.locator(".stage .picked[tabindex]").last(), page);
  }
}

test("the page gives the rules, says what to click, explains the move, and draws the start", async (t) => {
  const { page } = await open(t, ["nim:2,3,5"]);
  assert.match(await page.locator(".rules").textContent(), /Take any number of counters from one heap.*no move loses/s);
  assert.match(await page.locator(".prompt").textContent(), /^Click a counter/);
  assert.equal(await status(page), "S opens with h3=1, which takes 4 from heap 3. Your move.");
  assert.match(await page.locator("figure").textContent(), /h1=2h2=3h3=5This is the start/);
  assert.equal(await crosses(page.locator("figure")).count(), 4);
});

test("kayles-prime:13 is played to its end by clicking on skittles", async (t) => {
  const { page } = await open(t, ["kayles-prime:13"]);
  const { moves: plays } = JSON.parse(strategic("show", "p.ron", "--json"));
  while (await spots(page).count()) await spots(page).last().click();
  assert.deepEqual((await played(page)).map((it) => it.slice(2)), plays.at(-1));
  assert.match(await status(page), /P has no move, and loses/);
});

test("a move is shown before it is made: under the pointer, under the focus, and at a first tap", async (t) => {
  const { page } = await open(t, ["nim:4,4"], PHONE);
  const preview = crosses(page.locator(".preview"));
  await spots(page).nth(1).hover();
  assert.equal(await preview.count(), 3);
  await page.mouse.move(0, 0);
  assert.equal(await preview.count(), 0);
  await control(page, "Restart").focus();
  await page.keyboard.press("Tab");
  assert.equal(await preview.count(), 4);
  await page.locator(".stage [tabindex]").nth(2).tap();
  assert.deepEqual([await preview.count(), await played(page)], [2, []]);
  await page.locator(".stage .picked").tap();
  assert.deepEqual(await played(page), ["P h1=2", "S h2=2"]);
});

test("a move by its button leaves no other move shown", async (t) => {
  for (const press of ["click", "tap"]) {
    const { page } = await open(t, ["nim:7,11,13"], PHONE);
    await choices(page).last()[press]();
    assert.equal(await page.locator(".preview > *").count(), 0);
  }
});

const PRESSES = {
  mouse: (spot) => spot.click(),
  touch: (spot) => spot.tap(),
  keyboard: (spot) => spot.press("Enter"),
};

const GAMES = ["nim:1,2,3", "kayles:7", "grundy:9", "wythoff:3,5", "node-kayles:petersen:5,2", "arc-kayles:cycle:6", "cram:3x4", "domineering:3x4", "chomp:3x3", "connect4:4x4:1234", "tic-tac-toe", "magic-sum", "counting:1,2:7", "simple:2,3", "clobber:2x4", "nogo:2x3", "amazons:X../.../..O", "toads-and-frogs:TT..FF", "snort:cycle:6 + col:path:3", "hackenbush:0-1L,1-2R,1-3R,2-3L,0-4L,0-4R", "nim:2,2 + kayles-prime:4 * cram:2x2"];

for (const game of GAMES) {
  test(`${game} is played on its picture by mouse, touch and keyboard, and fits a phone`, async (t) => {
    const { page } = await open(t, [game, "--form", "graph"], PHONE);
    const plays = [];
    for (const press of Object.values(PRESSES)) {
      while (await choices(page).count()) await move(page, press);
      assert.match(await status(page), /has no move|is over/);
      assert.equal(await isTooWide(page), false);
      plays.push(await played(page));
      await control(page, "Restart").click();
    }
    assert.deepEqual(plays, [plays[0], plays[0], plays[0]]);
  });
}

test("an amazon moves, and may shoot back at the cell that it has left", async (t) => {
  const { page } = await open(t, ["amazons:X../###/O..", "--form", "graph"]);
  for (const cell of [0, 2, 0]) await page.locator(`.stage [tabindex][transform="translate(${47 + 42 * cell} 47)"]`).click();
  assert.equal((await played(page))[0], "P a1-c1/a1");
});

test("dominoes stay on the board, and covered cells are told from free ones", async (t) => {
  for (const colorScheme of ["light", "dark"]) {
    const { page } = await open(t, ["domineering:..../..../...#", "--form", "graph"], { colorScheme });
    await move(page, PRESSES.mouse);
    assert.equal(await page.locator(".stage .trace").count(), (await played(page)).length);
    await control(page, "Restart").click();
    const fills = await page.locator(".stage [data-spot] rect").evaluateAll((all) => all.map((it) => getComputedStyle(it).fill));
    const luminance = (fill) => fill.match(/\d+/g).reduce((sum, it, i) => sum + [0.2126, 0.7152, 0.0722][i] * ((it / 255 + 0.055) / 1.055) ** 2.4, 0.05);
    const [dark, light, ...others] = [...new Set(fills)].map(luminance).sort();
    assert.ok(light / dark > 3 && !others.length, `${light / dark}`);
  }
});

test("Chomp's poison is marked, and cannot be picked", async (t) => {
  const { page } = await open(t, ["chomp:2x3"]);
  assert.equal(await page.locator(".stage g:not([data-spot])", { hasText: "poison" }).count(), 1);
});

test("in classic Kayles, the skittles that are clicked are those shown as taken", async (t) => {
  const { page } = await open(t, ["kayles:6,6", "--form", "graph"]);
  const skittles = page.locator(".stage [data-spot]");
  const places = await Promise.all([3, 4].map((it) => skittles.nth(it).getAttribute("transform")));
  for (const skittle of [3, 4]) await skittles.nth(skittle).click();
  assert.equal((await played(page))[0], "P h1=1,3");
  const taken = crosses(page.locator("figure").first());
  assert.deepEqual(await taken.evaluateAll((all) => all.map((it) => it.parentElement.getAttribute("transform"))), places);
});

test("a sequence says that its first game is over", async (t) => {
  const { page } = await open(t, ["nim:1,1 * nim:2,2"]);
  assert.match(await page.locator(".rules").textContent(), /G \* H.*one after another/);
  await choices(page).first().click();
  assert.match(await status(page), /ends game 1/);
  assert.match(await page.locator(".stage").textContent(), /game 1 is over/);
});

test("the buttons, the keys and the link go back and forward", async (t) => {
  const { page } = await open(t, ["nim:2,3,5"]);
  await choices(page).nth(1).click();
  const once = await played(page);
  await choices(page).last().press("Enter");
  const [twice, link] = [await played(page), page.url()];
  assert.deepEqual([once.length, twice.length], [3, 5]);
  for (const [key, moves] of [["ArrowLeft", once], ["Home", ["S h3=1"]], ["ArrowRight", once], ["ArrowRight", twice]]) {
    await page.keyboard.press(key);
    assert.deepEqual(await played(page), moves, key);
  }
  await control(page, "Back").click();
  assert.deepEqual(await played(page), once);
  await page.goto("about:blank");
  await page.goto(link);
  assert.deepEqual(await played(page), twice);
  await page.goto(link.replace(/#.*/, "#play=1.99"));
  await page.waitForURL(/#play=1$/);
});

test("Back stays under the pointer, and a double click makes one move", async (t) => {
  for (const options of [{}, PHONE]) {
    const { page } = await open(t, ["kayles:9,9", "--form", "graph"], options);
    const place = () => control(page, "Back").evaluate((it) => [it.offsetLeft, it.offsetTop]);
    const first = await place();
    await choices(page).first().dblclick();
    assert.equal((await played(page)).length, 2);
    await choices(page).nth(3).click();
    assert.deepEqual(await place(), first);
    await control(page, "Back").dblclick();
    assert.deepEqual(await played(page), []);
  }
  const { page } = await open(t, ["nim:5,5"]);
  await spots(page).nth(4).dblclick();
  assert.deepEqual(await played(page), ["P h1=4", "S h2=4"]);
});

test("the browser's Back goes back a move, also after the page's own", async (t) => {
  const { page } = await open(t, ["nim:6,6", "--form", "graph"]);
  const reaches = (moves) => page.waitForFunction((it) => document.querySelectorAll(".played li").length === it, moves);
  for (let round = 0; round < 5; round++) await choices(page).last().click();
  await page.evaluate(() => history.back());
  await reaches(8);
  await page.evaluate(() => history.forward());
  await reaches(10);
  await control(page, "Back").click();
  await control(page, "Back").click();
  await page.evaluate(() => history.back());
  await reaches(4);
});

test("the tree folds, gives sizes, and leads to a play", async (t) => {
  const { page, records } = await open(t, ["nim:2,3,5"]);
  const rows = page.locator(".tree li");
  assert.equal(await rows.first().locator(".size").textContent(), `${records} moves`);
  assert.equal(await rows.count(), 2 + 6);
  await page.getByRole("button", { name: "Unfold" }).first().click();
  assert.equal(await rows.count(), 2 + 6 + 1);
  await page.getByRole("button", { name: "P h2=0" }).click();
  assert.equal((await played(page))[1], "P h2=0");
  await page.getByRole("button", { name: "Fold", exact: true }).first().click();
  assert.equal(await rows.count(), 1);
});

test("on a phone the tree's rows fit, and a tap on one brings the picture into view", async (t) => {
  const { page } = await open(t, ["cram:4x5", "--form", "tree"], PHONE);
  for (let round = 0; round < 3; round++) await choices(page).last().click();
  const isClear = (rows) => rows.every((row) => {
    const [, text, size] = [...row.children].map((it) => it.getBoundingClientRect());
    return text.right <= size.left + 1 && row.scrollWidth <= row.parentElement.clientWidth;
  });
  assert.ok(await page.locator(".tree li:has(.size)").evaluateAll(isClear));
  await page.locator(".tree li > button:not(.fold)").last().tap();
  const { y, height } = await page.locator(".stage").boundingBox();
  assert.ok(y >= 0 && y + height <= PHONE.viewport.height, `${y}`);
});

test("a draw has both strategies, each keeps its play, and a play may go round a cycle", async (t) => {
  const { page } = await open(t, [`@${resolve("examples/standoff.ron")}`]);
  assert.match(await page.locator("h1").textContent(), /^ron #[0-9a-f]{16} \(/);
  await page.getByRole("button", { name: "Play first" }).click();
  await choices(page).filter({ hasText: "wait" }).click();
  assert.match(await status(page), /has repeated/);
  await page.getByRole("button", { name: "Play first" }).click();
  await page.reload();
  assert.deepEqual(await played(page), ["P wait", "S wait"]);
});

for (const prove of [["kayles-prime:30"], ["nim:7,11,13"], ["cram:4x4", "--form", "nimbers"], ["cram:4x5", "--form", "nimbers"], ["domineering:4x4", "--form", "values"], ["neg(clobber:2x3) + nim:3", "--form", "values"], ["misere(nim:4,5,6)", "--form", "theorem"]]) {
  test(`a proof of ${prove.join(" ")}, which lists no plays, beats any play`, async (t) => {
    const { page } = await open(t, prove);
    for (const stride of [0, 3, 7]) {
      for (let count; (count = await choices(page).count()); ) await choices(page).nth(stride % count).click();
      assert.match(await status(page), /P has no move, and loses|S has no move, and wins/);
      await page.keyboard.press("Home");
    }
  });
}

test("a page that cannot hold the plays says so", async (t) => {
  const { page } = await open(t, ["wythoff:9223372036854775807,5000"]);
  assert.match(await status(page), /S opens with .* The page stops here/);
});

test("hostile labels stay text", async (t) => {
  const label = `=</script><img src=x onerror="alert(1)"><!-- \\ "q" {{}}`;
  const text = JSON.stringify(label);
  writeFileSync(join(folder, "g.ron"), `(start: ${text}, positions: {${text}: (moves: [(${text}, "b")]), "b": (moves: [("x", "c")]), "c": ()})`);
  const { page } = await open(t, ["@g.ron"]);
  assert.equal(await page.locator(".stage").textContent(), label);
  assert.equal(await choices(page).textContent(), label);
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
  while (await choices(page).count()) await choices(page).last().click();
  const gains = (await played(page)).map((it) => (it[0] === "S" ? 1 : -1) * (it.endsWith("left") ? coins.shift() : coins.pop()));
  assert.equal(gains.length, 6);
  assert.match(await status(page), new RegExp(`S scores ${gains.reduce((sum, gain) => sum + gain)}\\.`));
});

test("the reader keeps a code secret, and the proof finds it", async (t) => {
  const { page } = await open(t, ["mastermind:3x3"], PHONE);
  const [secret, count] = ["322", (code, colour) => [...code].filter((it) => it === colour).length];
  const answer = (guess) => {
    const placed = [...guess].filter((colour, place) => colour === secret[place]).length;
    const shared = [..."123"].reduce((sum, colour) => sum + Math.min(count(guess, colour), count(secret, colour)), 0);
    return guess === secret ? "won" : `${placed},${shared - placed}`;
  };
  assert.match(await page.locator("main").textContent(), /keep the secret/);
  for (let round = 1; await choices(page).count(); round++) {
    assert.ok(round <= 4);
    await choices(page).getByText(answer((await played(page)).at(-1).slice(2)), { exact: true }).click();
  }
  assert.match(await status(page), /narrowed it down to 322/);
  assert.equal(await isTooWide(page), false);
});
