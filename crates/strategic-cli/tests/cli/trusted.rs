//! The manual's list of the files that a verdict rests on is true.

use std::fs;

use crate::support::root;

/// `a/{b,c}.rs` stands for `a/b.rs` and `a/c.rs`.
fn expanded(pattern: &str) -> Vec<String> {
    let Some((folder, names)) = pattern.split_once('{') else { return vec![pattern.to_owned()] };
    names.trim_end_matches("}.rs").split(", ").map(|name| format!("{folder}{name}.rs")).collect()
}

#[test]
fn the_listed_files_are_safe_and_portable_and_as_long_as_stated() {
    let manual = fs::read_to_string(root().join("docs/proofs.md")).unwrap();
    let table = manual.split_once("| files | lines |\n").unwrap().1;
    let rows: Vec<_> = table.lines().skip(1).take_while(|line| !line.is_empty()).collect();
    assert!(rows.len() > 10);
    let mut listed = Vec::new();
    for row in rows {
        let [.., name, files, lines, ""] = row.split('|').map(str::trim).collect::<Vec<_>>()[..]
        else {
            panic!("{row}")
        };
        let source = root().join(format!("crates/strategic-{}/src", name.trim_matches('`')));
        let mut found = 0;
        for file in files.split('`').skip(1).step_by(2).flat_map(expanded) {
            let text = fs::read_to_string(source.join(&file)).expect(&file);
            for word in ["unsafe ", "std::arch", "target_feature"] {
                assert!(!text.contains(word), "{file} has `{word}`");
            }
            found += text.lines().count();
            listed.push(source.join(file));
        }
        assert_eq!(found.to_string(), lines.replace(',', ""), "update docs/proofs.md: {row}");
    }
    for folder in ["strategic-proof/src/check", "strategic-games/src"] {
        for module in fs::read_dir(root().join("crates").join(folder)).unwrap() {
            let module = module.unwrap().path();
            let is_listed = listed.iter().any(|file| file.starts_with(&module));
            assert!(is_listed || module.ends_with("view.rs"), "add {module:?} to docs/proofs.md");
        }
    }
}
