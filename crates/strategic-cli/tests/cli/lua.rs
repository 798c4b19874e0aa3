//! Games as scripts: their answers, their errors, and the sandbox.

use serde_json::{Value, json};

use crate::support::{Folder, Run, assert_says, run};

fn solve(script: &str) -> Run {
    Folder::new().write("g.lua", script).run("solve @g.lua --json")
}

/// A script whose `moves` runs `body`, on line 3, at the position 7.
fn running(body: &str) -> String {
    format!(
        "return {{ start = 8, moves = function(p)\nif p == 8 then return {{ {{ move = 1, to = 7 }} }} end\n{body}\nend }}"
    )
}

/// The text of an expression, as the label of a move.
fn evaluated(body: &str) -> Value {
    let moves = "function(p) return p == 1 and { { move = f(), to = 0 } } or {} end";
    solve(&format!("local function f() {body} end return {{ start = 1, moves = {moves} }}")).line()
        ["best_move"]
        .take()
}

#[test]
fn the_examples_have_the_nimbers_of_the_built_in_games() {
    let folder = Folder::with_examples();
    let nimbers =
        |table: &str| folder.run(&format!("table {table} --json")).exits(0).column("nimber");
    assert_eq!(nimbers("@wythoff.lua:{n},7 0..12"), nimbers("wythoff:{n},7 0..12"));
    assert_eq!(nimbers("@kayles.lua:{n} 0..15"), nimbers("kayles:{n} 0..15"));
    assert_eq!(nimbers("@kayles.lua:{n} 99..100"), nimbers("kayles:{n} 99..100"));
    assert_eq!(nimbers("'@kayles.lua:{n} + nim:2' 5"), nimbers("'kayles:{n} + nim:2' 5"));
    for game in ["squares.lua", "wythoff.lua", "kayles.lua:6", "standoff.ron", "cake.efg"] {
        assert_eq!(folder.run(&format!("check @{game} --json")).line()["valid"], true);
    }
}

#[test]
fn a_proof_outlives_its_file_and_is_about_those_rules_alone() {
    for (file, outcome) in [("wythoff.lua", "loss"), ("standoff.ron", "draw"), ("cake.efg", "loss")]
    {
        let folder = Folder::with_examples();
        folder.run(&format!("prove @{file} -o p.ron")).exits(0);
        folder.write("copy", format!("\u{feff}{}\n\n", folder.read(file)).replace('\n', "\r\n"));
        std::fs::remove_file(folder.path(file)).unwrap();
        let valid = folder.run("verify p.ron --json").line();
        assert_eq!((&valid["outcome"], &valid["trusted"]), (&json!(outcome), &json!(["moves"])));
        folder.run("verify p.ron --game @copy").exits(0);
        folder.run("verify p.ron --game @squares.lua").exits(1);
    }
}

#[test]
fn an_error_has_its_line_and_position_and_is_no_answer() {
    for (body, cause) in [
        ("error('oops')", "oops"),
        ("error({})", "the script raised a table"),
        ("return p.x.y", "attempt to index"),
        ("table.insert(nil, 1)", "attempt to get length of a nil value"),
        ("io.open('x')", "`io` is not available"),
        ("os.execute('true')", "`os` is not available"),
        ("require('x')", "`require` is not available"),
        ("load('return 1')", "`load` is not available"),
        ("math.random()", "`math.random` is not available"),
        ("('').dump(print)", "`string.dump` is not available"),
        ("('%p'):format({})", "`%p` is not available"),
        ("setmetatable({}, { __gc = print })", "`__gc` is not available"),
        ("for _ in pairs({ [{}] = 1 }) do end", "no place in the order"),
        ("local function f() return 1 + f() end f()", ""),
        ("('a'):rep(9999):find('.-.-.-.-b')", "may take too long"),
        ("table.concat({}, '', 1, 1 << 60)", "too many items"),
        ("('a'):rep(1e6):gsub('', ('%0'):rep(1e6))", "may take too long"),
        ("while true do end", "50000000 instructions"),
        (
            "while true do xpcall(table.move, function() while true do end end, {}, 1, 1 << 60, 2) end",
            "50000000 instructions",
        ),
    ] {
        let refusal = solve(&running(&format!("do end; {body}"))).refusal(2);
        assert_says(&refusal, "`moves` failed at the position 7: ");
        assert_says(&refusal, cause);
        assert!(cause.is_empty() || refusal.contains("g.lua, line 3: "), "{refusal}");
    }
    for (body, cause) in [
        ("local s = 'x' while true do pcall(function() s = s .. s end) end", "64 MiB"),
        (
            "local move = { move = 1, to = ('x'):rep(1e6) } local t = {} for i = 1, 1e5 do t[i] = move end return t",
            "over 32 MiB",
        ),
        ("", "an array of moves, not nil"),
        ("return { move = 1, to = 2 }", "not a table with other keys"),
        ("return { [2] = { move = 1, to = 2 } }", "not a table with other keys"),
        ("return { { to = 2 } }", "in move 1, `move` must be a string"),
        ("return { { move = '\\255', to = 2 } }", "not UTF-8"),
        ("return { { move = 1, to = 0.5 } }", "not 0.5"),
        ("return { { move = 1, to = { [2] = 1 } } }", "just the keys 1 to n"),
        ("local t = {} t[1] = t return { { move = 1, to = t } }", "nested over 64 deep"),
        ("local t = {} for _ = 1, 60 do t = { t, t } end return { { move = 1, to = t } }", "bytes"),
    ] {
        assert_says(&solve(&running(body)).refusal(2), cause);
    }
}

#[test]
fn a_script_that_is_no_game_is_refused() {
    for (script, cause) in [
        ("\nreturn {\n  start = = 1 }", "g.lua, line 3, column 3"),
        ("\u{1b}Lua", "unexpected symbol"),
        ("", "the script returns nil"),
        ("return { start = 1 }", "`moves` must be a function"),
        ("return { moves = print }", "in `start`"),
        ("return { start = 1, moves = print, scores = print }", "has `scores`, and not `score`"),
        ("return { start = 1, moves = print, parts = print, impartial = false }", "`parts` needs"),
    ] {
        assert_says(&solve(script).refusal(2), cause);
    }
    assert_says(&run("solve game.lua").refusal(2), "`@game.lua`");
}

#[test]
fn a_position_has_at_most_1024_parts() {
    let script = |parts: usize| {
        format!(
            "return {{ start = 1, moves = function() return {{}} end,
             parts = function(p) local t = {{}} for i = 1, p * {parts} do t[i] = 0 end return t end }}"
        )
    };
    assert_eq!(solve(&script(1024)).line()["nimber"], 0);
    assert_says(&solve(&script(1025)).refusal(2), "over 1024 parts");
}

#[test]
fn a_hook_may_be_inherited() {
    let script =
        "local base = { score = function() return 0 end, moves = function() return {} end }
        return setmetatable({ start = 0, scores = {} }, { __index = base })";
    assert_eq!(solve(script).line()["outcome"], "draw");
}

#[test]
fn a_script_keeps_no_state() {
    let script = "local calls = 0
        return { start = 3, moves = function(p)
          calls, count, string.count = calls + 1, (count or 0) + 1, (('').count or 0) + 1
          local shared = getmetatable('') or getmetatable(_G) or getmetatable(string)
          assert(calls == 1 and count == 1 and string.count == 1 and not shared and not globals)
          return p > 0 and { { move = 'go', to = p - 1.0 } } or {}
        end }";
    assert_eq!(solve(script).line()["outcome"], "win");
}

#[test]
fn the_libraries_act_as_luas_but_in_a_fixed_order() {
    for (body, text) in [
        (
            "local s = '' for k in pairs({ b = 1, 7, a = 1, [-1] = 1, [true] = 1 }) do s = s .. tostring(k) end return s",
            "true-11ab",
        ),
        (
            "local s = '' for k in next, { z = 1, y = 1, 1 } do s = s .. k end return s .. tostring(next({}))",
            "1yznil",
        ),
        (
            "local t = { 'b1', 'a2', 'b3', 'a4', 'c0' } table.sort(t, function(x, y) return x:sub(1, 1) < y:sub(1, 1) end) return table.concat(t)",
            "a2a4b1b3c0",
        ),
        (
            "local t = { 1, 2 } table.insert(t, 3) table.insert(t, 1, 0) return table.remove(t, 2) .. table.remove(t) .. table.concat(t, '-') .. tostring(table.remove({}))",
            "130-2nil",
        ),
        (
            "return table.concat(table.move({ 1, 2, 3 }, 1, 2, 2)) .. table.concat(table.move({ 1, 2, 3 }, 2, 3, 1))",
            "112233",
        ),
        (
            "return ('%s %s %5.1f%%'):format({}, print, 1) .. (''):rep(1 << 60)",
            "table function   1.0%",
        ),
        (
            "local a, b = ('3,-4'):match('(%d+),(%-?%d+)') return a + b .. ('ab'):gsub('a', 'x')",
            "-1xb",
        ),
        (
            "local m = { __tostring = function() return 'x' end } local t = setmetatable({}, m) return tostring(t) .. tostring(getmetatable(t) == m)",
            "xtrue",
        ),
        (
            "function string:twice() return self .. self end return ('a'):twice() .. select(2, xpcall(error, string.upper, 'b'))",
            "aaB",
        ),
        (
            "local t = { x = 1, y = 1 } t.x = nil t[2], t[4] = 1, 1 return#t .. -#{ 1, 2, 3 } .. 2^#'#' .. [=[]]#]=] .. '\\'#\\\\' --[[ ' ]] .. #'ab' -- \"\n .. #{}",
            "0-32.0]]#'#\\20",
        ),
        (
            "local C = {} function C:new() local o = setmetatable({}, self) self.__index = self return o end function C:get() return 'x' end return C:new():get()",
            "x",
        ),
        (
            "return select(6, (('a'):rep(50) .. ' b c d 1 2'):match('^(%S+) (%S+) (%S+) (%S+) (%d+) (%d+)$')) .. (' '):rep(500):match('^%s*(.-)%s*$')",
            "2",
        ),
    ] {
        assert_eq!(evaluated(body), text, "{body}");
    }
}

#[test]
fn a_hostile_script_in_a_proof_is_stopped() {
    for (body, cause) in [
        ("io.open('x')", "not available"),
        ("while true do end", "instructions"),
        ("local s = ('x'):rep(1e9)", "64 MiB"),
    ] {
        let proof = crate::support::proof(
            &format!("lua:\"{}\"", running(body)),
            "Win",
            r#"tree: [(1, S, "1")]"#,
        );
        let run = Folder::new().pipe(&proof, "verify - --json").exits(2);
        assert_says(&run.stderr, cause);
        assert_eq!(run.column("valid"), json!([null]));
    }
}

#[test]
fn a_false_hook_needs_trust_and_is_found() {
    let moves = "function(n) return n > 0 and { { move = 'take', to = n - 1 } } or {} end";
    let hooks = [("parts", "n == 5 and {} or { n }"), ("canonical", "n == 2 and 3 or n")];
    for (hook, body) in hooks {
        let folder = Folder::new();
        folder.write("g.lua", format!("return {{ start = 5, impartial = true, moves = {moves}, {hook} = function(n) return {body} end }}"));
        let found = folder.run("check @g.lua --json").exits(1);
        assert_eq!(found.column("valid"), json!([false]));
        assert_says(&found.stderr, &format!("`{hook}` breaks its law"));
    }
    let folder = Folder::with_examples();
    folder.write(
        "g.lua",
        format!("return {{ start = 5, moves = {moves}, parts = function() return {{}} end }}"),
    );
    for (game, hook) in [
        ("@g.lua", "parts"),
        ("@wythoff.lua", "canonical"),
        ("'after(nim:1 + @g.lua; 1:h1=0)'", "parts"),
    ] {
        folder.run(&format!("prove {game} --form nimbers -o p.ron")).exits(0);
        let doubted = folder.run("verify p.ron --json").exits(1);
        assert_eq!(doubted.column("valid"), json!([false]));
        assert_says(&doubted.stderr, &format!("`{hook}`"));
        assert_says(&folder.run("show p.ron").refusal(1), "--trust-hooks");
        folder.run("verify p.ron --trust-hooks").exits(0);
    }
}
