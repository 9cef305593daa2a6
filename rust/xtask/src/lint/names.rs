//! Finds types that share a name, since one name is to mean one thing.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};
use syn::Item;

/// Describes each name that several of some Rust files give a type or a trait at their top level.
pub fn find_shared(files: &[PathBuf]) -> Result<Vec<String>> {
    let mut homes = BTreeMap::<String, Vec<String>>::new();
    for file in files {
        let text = fs::read_to_string(crate::root().join(file))?;
        for name in types_in(&text).with_context(|| format!("cannot parse {}", file.display()))? {
            homes.entry(name).or_default().push(file.display().to_string());
        }
    }
    homes.retain(|_, files| files.len() > 1);
    Ok(homes.into_iter().map(|(name, files)| format!("{name} is defined in {}", files.join(" and "))).collect())
}

fn types_in(text: &str) -> Result<Vec<String>> {
    let name = |item| match item {
        Item::Struct(it) => Some(it.ident.to_string()),
        Item::Enum(it) => Some(it.ident.to_string()),
        Item::Trait(it) => Some(it.ident.to_string()),
        Item::Type(it) => Some(it.ident.to_string()),
        _ => None,
    };
    Ok(syn::parse_file(text)?.items.into_iter().filter_map(name).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_a_file_defines_at_its_top_counts() {
        let text = "use a::B; struct C; enum D { E } trait F { type G; } type H = C; mod tests { struct I; }";
        assert_eq!(types_in(text).unwrap(), ["C", "D", "F", "H"]);
    }

    #[test]
    fn a_name_is_shared_once_it_is_defined_twice() {
        let file = || PathBuf::from("rust/core/src/geometry/pose.rs");
        assert!(find_shared(&[file()]).unwrap().is_empty());
        assert!(find_shared(&[file(), file()]).unwrap()[0].starts_with("Pose is defined in"));
    }
}
