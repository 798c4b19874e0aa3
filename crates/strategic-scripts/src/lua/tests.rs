//! The quick way gives just what the sandbox does, or declines.

use std::sync::Arc;

use strategic_core::searching::searching;

use super::*;

fn script(top: &str, body: &str) -> Script {
    let source = format!(
        "{top} return {{ start = 1, moves = function() return {{}} end, canonical = function(p) {body} end }}"
    );
    Script::new(&source, &Arguments::default(), "test", false)
        .unwrap_or_else(|it| panic!("{}", it.cause))
}

/// The text of what `body` returns, unless that is an error, and whether the quick way gave it too.
#[track_caller]
fn both(top: &str, body: &str) -> (Option<String>, bool) {
    let script = script(top, body);
    let State { sandbox, quick, interned, answer } = &mut *script.state();
    let (start, mut slow) = (interned.bytes(0), Vec::new());
    let said = sandbox.call(Some((Hook::Canonical, start))).ok();
    let slow = said.and_then(|said| value::position(&said, &mut slow).ok()).map(|()| slow);
    // From the second call on, the memory has been restored.
    let calls = (0..3).map(|_| {
        quick.call(sandbox, Hook::Canonical, start, false, answer).then(|| answer.clone())
    });
    let given: Vec<_> = calls.flatten().map(Some).collect();
    assert!(given.iter().all(|given| *given == slow), "{body}");
    (slow.map(|bytes| bytes::text(&bytes)), given.len() == 3)
}

#[test]
fn what_a_call_writes_is_gone_by_the_next() {
    let top = "local n, t = 0, { 1 } g = 5 local function up() n = n + 1 return n end";
    let body = "t[#t + 1], g, string.x, math.pi = up(), g + 1, (string.x or 0) + 1, math.pi // 1 + 1 \
                for i = 1, 3000 do t['k' .. i] = nil _G['k' .. i] = i end \
                return { n, t, g, ('').x, math.pi }";
    assert_eq!(both(top, body), (Some("{1, {1, 1}, 6, 1, 4}".to_owned()), true));
}

#[test]
fn values_are_written_alike() {
    for (body, text) in [
        (
            "return { 2^3, -0.0, math.mininteger, '', true, {} }",
            r#"{8, 0, -9223372036854775808, "", true, {}}"#,
        ),
        (
            "return { 7, b = { y = 1, x = 2 }, a = false, ['c d'] = 1 }",
            r#"{7, a = false, b = {x = 2, y = 1}, ["c d"] = 1}"#,
        ),
        ("local t = {} t[3], t[1], t[2] = 3, 1, 2 return t", "{1, 2, 3}"),
        (
            "return setmetatable({ 1 }, { __index = { 5, 6 }, __len = function() return 2 end })",
            "{1}",
        ),
    ] {
        assert_eq!(both("", body), (Some(text.to_owned()), true));
    }
    for bad in [
        "nil",
        "0.5",
        "-2.0^63",
        "0/0",
        "{ 1, nil, 3 }",
        "{ [0] = 1 }",
        "{ [1.5] = 1 }",
        "{ [true] = 1 }",
        "{ x = print }",
    ] {
        assert_eq!(both("", &format!("return {bad}")), (None, false), "{bad}");
    }
}

#[test]
fn native_functions_act_as_their_lua_versions_on_any_table() {
    let tables = [
        "{}",
        "{ 3, 1, 2, 1 }",
        "{ 'b', 'a', 'B', '' }",
        "{ 2, 1.0, 1, 0.5 }",
        "{ 1, 2, nil, 4, [0] = 9, [8] = 8 }",
        "{ 1, 'a', x = 1, [true] = 2 }",
        "{ y = 1, x = 2 }",
        "setmetatable({ 2, 1 }, { __len = function() return 1 end })",
        "(function() local t = {} for i = 1, 300 do t[i] = i * 7 % 31 end return t end)()",
        "'text'",
        "7",
    ];
    let uses = [
        "#t",
        "rawlen(t)",
        "table.insert(t, 5)",
        "table.insert(t, 1, 5)",
        "table.remove(t)",
        "table.remove(t, 1)",
        "table.sort(t)",
        "table.unpack(t)",
        "table.concat(t)",
        "table.concat(t, '-')",
        "table.concat(t, '-', 2)",
        "('%s heap %5.1f%%p'):format(t, 1)",
        "('%-5p'):format('a')",
    ];
    let top = "local function dump(t) if type(t) ~= 'table' then return tostring(t) end \
               local s = '' for k, v in pairs(t) do s = s .. tostring(k) .. '=' .. tostring(v) .. ' ' end return s end";
    let mut quick = 0;
    for (table, usage) in itertools::iproduct!(tables, uses) {
        let (slow, is_quick) = both(
            top,
            &format!(
                "local t = {table} local r = table.pack({usage}) return {{ dump(r), dump(t) }}"
            ),
        );
        assert_eq!(slow.is_some(), is_quick, "{usage} of {table}");
        quick += usize::from(is_quick);
    }
    assert!(quick > 100, "{quick}");
}

#[test]
fn what_only_the_sandbox_may_judge_is_declined() {
    for (body, text) in [
        ("return select(2, pcall(error, 'caught'))", Some("caught")),
        ("return #('x'):rep(20 << 20)", Some("20971520")),
        ("for _ = 1, 5e6 do end return 1", Some("1")),
        ("local function f() return 1 + f() end return (pcall(f))", None),
        (
            "local t = setmetatable({}, { __index = function(t, i) return t[i + 1] end }) return t[1]",
            None,
        ),
        ("while true do pcall(function() for _ = 1, 1e9 do end end) end", None),
    ] {
        assert_eq!(both("", body), (text.map(str::to_owned), false), "{body}");
    }
}

#[test]
fn outside_a_search_nothing_of_the_quick_way_is_used() {
    let script = script("", "return p");
    let is_quick = || script.state().interned.said[0].is_quick;
    let searched = searching(&Default::default(), || script.moves(0));
    assert!(is_quick());
    let checked = script.moves(0);
    assert!(!is_quick() && !Arc::ptr_eq(&searched, &checked));
}
