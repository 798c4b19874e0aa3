// The reasons in a `nimbers`, a `values` or a `theorem` proof.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { PHONE, folder, isTooWide, open, show, status, strategic } from "./support.mjs";

const parts = (page) => page.locator(".part button");

async function why(t, prove, options) {
  const { page } = await open(t, prove, options);
  await page.getByRole("button", { name: "Why?", exact: true }).click();
  return page;
}

/** Every claim in the page, with its texts spelled out. */
const claims = (page) => page.evaluate(() => {
  const [{ claims }, { texts, moves }] = JSON.parse(document.getElementById("proof").textContent);
  return claims.map(([, says, because, groups]) => ({
    says: texts[says],
    because: texts[because],
    rows: groups.flatMap(([heading, rows]) => rows.map(([move, says, cards]) => ({
      heading: texts[heading],
      label: move === null ? null : texts[moves[move].label],
      says: texts[says],
      cards: cards.map(([, worth, claim, , arrival]) => ({ worth: texts[worth], claim, arrival: texts[arrival] })),
    }))),
  }));
});

test("a nimbers proof shows parts, and heaps have their reasons too", async (t) => {
  const page = await why(t, ["cram:2x2 + nim:3 + node-kayles:path:5", "--form", "nimbers"]);
  assert.equal(await status(page), "The start has nimber 0.");
  assert.deepEqual(await parts(page).allTextContents(), ["nimber 0: why?", "nimber 3: why?", "nimber 3: why?"]);
  for (const part of [1, 2]) {
    await parts(page).nth(part).click();
    await page.reload();
    assert.equal(await status(page), "This part has nimber 3.");
    const reached = (await page.locator(".reason > p").allTextContents()).map((text) => text.match(/nimber (\d)/)[1]);
    assert.deepEqual(reached.slice(0, 3), ["0", "1", "2"]);
    await page.keyboard.press("ArrowLeft");
    assert.equal(await status(page), "The start has nimber 0.");
  }
});

test("every move of cram:4x5 is there, and a symmetry or an earlier fact is named", async (t) => {
  const page = await why(t, ["cram:4x5", "--form", "nimbers"], PHONE);
  assert.equal(await page.locator(".reason").count(), 4 * 4 + 3 * 5);
  assert.equal(await isTooWide(page), false);
  await page.locator(".part", { hasText: "by symmetry, from an earlier fact" }).first().getByRole("button").click();
  assert.match(await page.locator(".arrival").textContent(), /reflected/);
  const { y } = await page.locator(".arrival").boundingBox();
  assert.ok(y >= 0 && y < PHONE.viewport.height, `${y}`);
  while (await parts(page).count()) await parts(page).first().click();
  assert.match(await page.locator("main").textContent(), /No move is left|There is no move|By a theorem/);
});

for (const game of ["cram:4x5", "node-kayles:grid:3x5", "kayles-prime:14 + grundy:9", "chomp:3x4 * nim:2,3"]) {
  test(`each reason for the nimber of ${game} follows from those below it`, async (t) => {
    const all = await claims((await open(t, [game, "--form", "nimbers"])).page);
    for (const { says, rows } of all) {
      const [, verb, nimber] = says.match(/(has|does not have) nimber (\d+)/);
      const reached = rows.map(({ cards }) => {
        for (const { worth, claim } of cards) assert.ok(all[claim].says.endsWith(`${worth.replace("not", "does not have").replace(/^nimber/, "has nimber")}.`));
        const sum = cards.reduce((sum, { worth }) => sum ^ worth.match(/\d+/)[0], 0);
        const open = cards.filter(({ worth }) => worth.startsWith("not")).length;
        assert.ok(open === 0 || (open === 1 && sum === Number(nimber)));
        return open ? undefined : sum;
      });
      if (verb !== "has" || rows[0]?.label === null) assert.deepEqual(reached, [Number(nimber)]);
      else for (let n = 0; n <= nimber; n++) assert.equal(reached.includes(n), n < nimber);
    }
  });
}

test("a proof that rules out a nimber leads to the part that has only a Not", async (t) => {
  const { page } = await open(t, ["nim:3 + cram:3x4", "--is-nimber", "3"]);
  assert.equal(await status(page), "The start does not have nimber 3.");
  assert.deepEqual(await parts(page).allTextContents(), ["nimber 3: why?", "not nimber 0: why?"]);
  await parts(page).last().click();
  assert.equal(await status(page), "This part does not have nimber 0.");
});

test("without the rules, the facts that the proof lists can still be followed", async (t) => {
  strategic("prove", "cram:3x3", "--form", "nimbers", "-o", "p.ron");
  writeFileSync(join(folder, "p.ron"), readFileSync(join(folder, "p.ron"), "utf8").replace("cram:3x3", "my game"));
  const page = await show(t);
  assert.match(await page.locator("h1").textContent(), /unchecked/);
  await parts(page).first().click();
  await parts(page).first().click();
  assert.equal(await status(page), "This part does not have nimber 0.");
});

test("a theorem proof shows the start and states the theorem", async (t) => {
  const page = await why(t, ["wythoff:9223372036854775807,5"]);
  assert.match(await page.locator("h1").textContent(), /the first player wins/);
  assert.match(await page.locator("main").textContent(), /9223372036854775807.*By Wythoff's theorem/s);
});

test("a values proof gives each side's options, as Winning Ways has them for Domineering", async (t) => {
  const page = await why(t, ["domineering:2x3", "--form", "values"]);
  assert.equal(await status(page), "The start has the value {2|-1/2}, so the first player wins.");
  const rows = await page.locator(".reason > p").allTextContents();
  assert.deepEqual(rows.slice(0, 4), ["a1-a2 reaches {1|-1}.", "b1-b2 reaches 2, which is 1 + 1.", "c1-c2 reaches {1|-1}.", "a1-b1 reaches -1/2."]);
  await parts(page).nth(1).click();
  assert.equal(await status(page), "This part has the value 1.");
});

test("each value in a sum with a negative agrees with the claim that it leads to", async (t) => {
  const all = await claims((await open(t, ["neg(domineering:3x3) + clobber:2x2 + nim:2", "--form", "values"])).page);
  const cards = all.flatMap(({ rows }) => rows.flatMap((row) => row.cards));
  assert.ok(cards.some(({ arrival }) => arrival.includes("swapped")));
  for (const { worth, claim, arrival } of cards) {
    const [own, proved] = [worth.match(/^value (\S+?)(, negated.*)?$/)[1], all[claim].says.match(/value (\S+)\.$/)[1]];
    if (own === proved && !arrival.includes("swapped")) continue;
    assert.equal(JSON.parse(strategic("value", `${own} + ${proved}`, "--json")).canonical, "0");
    assert.match(arrival, /swapped/);
  }
});
