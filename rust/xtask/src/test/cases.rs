//! Lists the GDScript tests. It reads the text, so that a file that does not compile still
//! has tests to fail.

use std::collections::HashSet;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use walkdir::WalkDir;

/// An engine set-up that a file can ask for in its `VARIANTS`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Variant {
    /// Also its feature tag in `tests/project.godot`.
    pub name: &'static str,
    pub fps: u32,
}

pub const PLAIN: Variant = variant("plain", 60);
pub const VARIANTS: [Variant; 5] =
    [PLAIN, variant("fps30", 30), variant("fps144", 144), variant("threaded", 60), variant("interpolated", 60)];

const fn variant(name: &'static str, fps: u32) -> Variant {
    Variant { name, fps }
}

pub struct Case {
    /// `cases/folder/test_file.gd::test_method`
    pub id: String,
    pub variants: Vec<Variant>,
}

pub fn find(project: &Path, filter: &str) -> Result<Vec<Case>> {
    find_in(project, "cases", filter)
}

pub fn find_in(project: &Path, folder: &str, filter: &str) -> Result<Vec<Case>> {
    let mut cases = Vec::new();
    for entry in WalkDir::new(project.join(folder)).sort_by_file_name() {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy();
        if name.starts_with("test_") && name.ends_with(".gd") {
            let path = entry.path().strip_prefix(project)?;
            let path = path.to_string_lossy().replace('\\', "/");
            let found = with_ancestors(project, entry.path()).and_then(|text| parse(&path, &text));
            cases.extend(found.with_context(|| format!("tests/{path}"))?);
        }
    }
    cases.retain(|case| format!("tests/{}", case.id).contains(filter));
    Ok(cases)
}

/// A script's text, then that of the scripts it extends by path, whose tests it inherits.
fn with_ancestors(project: &Path, script: &Path) -> Result<String> {
    let mut text = String::new();
    let mut seen = HashSet::new();
    let mut next = Some(script.to_owned());
    while let Some(script) = next {
        let source = fs::read_to_string(&script);
        let source = source.with_context(|| format!("cannot read {}", script.display()))?;
        ensure!(seen.insert(script.canonicalize()?), "it extends itself");
        let parent = source.lines().find_map(|line| line.strip_prefix("extends \"")?.split('"').next());
        next = parent.map(|parent| match parent.strip_prefix("res://") {
            Some(inner) => project.join(inner),
            None => script.with_file_name(parent),
        });
        text += &source;
        text.push('\n');
    }
    Ok(text)
}

fn parse(path: &str, source: &str) -> Result<Vec<Case>> {
    let mut variants = vec![PLAIN];
    let list = source.split_once("\nconst VARIANTS").and_then(|(_, rest)| rest.split_once('=')?.1.split(']').next());
    for name in list.unwrap_or("").split(['"', '\'']).skip(1).step_by(2) {
        let known = VARIANTS.into_iter().find(|variant| variant.name == name);
        variants.push(known.with_context(|| {
            let names = VARIANTS.map(|variant| variant.name)[1..].join(", ");
            format!("VARIANTS has \"{name}\"; choose from {names}")
        })?);
    }
    let mut seen = HashSet::new();
    let cases: Vec<_> = source
        .lines()
        .filter_map(|line| line.strip_prefix("func test_")?.split('(').next())
        .filter(|name| seen.insert(*name))
        .map(|name| Case { id: format!("{path}::test_{}", name.trim()), variants: variants.clone() })
        .collect();
    ensure!(!cases.is_empty(), "it has no test_* method");
    Ok(cases)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn methods_and_variants_are_read_from_the_text() -> Result<()> {
        let source = "extends TestCase\nconst VARIANTS: Array[String] = [\n\t\"fps30\",\n]\n\
                      func test_a():\n#func test_b():\nfunc helper():\nfunc test_c() -> void:\n";
        let cases = parse("f.gd", source)?;
        let ids: Vec<_> = cases.iter().map(|case| case.id.as_str()).collect();
        assert_eq!(ids, ["f.gd::test_a", "f.gd::test_c"]);
        assert_eq!(cases[0].variants, [PLAIN, variant("fps30", 30)]);
        Ok(())
    }

    #[test]
    fn tests_and_variants_are_inherited() -> Result<()> {
        let project = tempfile::tempdir()?;
        let folder = project.path().join("cases");
        fs::create_dir(&folder)?;
        let base = "extends TestCase\nconst VARIANTS = [\"fps30\"]\nfunc test_a():\nfunc test_b():";
        fs::write(folder.join("base.gd"), base)?;
        fs::write(folder.join("middle.gd"), "extends \"res://cases/base.gd\"")?;
        let leaf = "extends \"middle.gd\"\nfunc test_b():";
        fs::write(folder.join("test_leaf.gd"), leaf)?;
        let cases = find(project.path(), "")?;
        assert_eq!(cases.len(), 2);
        assert_eq!(cases[1].id, "cases/test_leaf.gd::test_a");
        assert_eq!(cases[1].variants.len(), 2);
        Ok(())
    }

    #[test]
    fn an_unknown_variant_or_an_empty_file_is_an_error() {
        assert!(parse("f.gd", "\nconst VARIANTS = [\"fps31\"]\nfunc test_a():").is_err());
        assert!(parse("f.gd", "extends TestCase\n").is_err());
    }
}
