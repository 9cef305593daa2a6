//! Finds top-level modules of a crate that import each other in a circle.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use proc_macro2::{TokenStream, TokenTree};
use syn::parse::{ParseStream, Parser};
use syn::visit::{self, Visit};
use syn::{ItemMod, Macro, Token, UseTree};
use walkdir::WalkDir;

/// Stands for every module, in `use crate::*`.
const ALL: &str = "*";

/// For each top-level module, the names that it takes from the crate's root, each with the first file that does.
#[derive(Default)]
struct Imports(BTreeMap<String, BTreeMap<String, PathBuf>>);

/// Describes the shortest circle through each module under `sources`, a crate's `src` folder.
pub fn find(sources: &Path) -> Result<Vec<String>> {
    let mut imports = Imports::default();
    for entry in WalkDir::new(sources).sort_by_file_name() {
        let path = entry?.into_path();
        let file = path.strip_prefix(sources)?;
        if file.extension().is_some_and(|extension| extension == "rs") && file != Path::new("lib.rs") {
            imports
                .read(file, &fs::read_to_string(&path)?)
                .with_context(|| format!("cannot parse {}", path.display()))?;
        }
    }
    let mut seen = BTreeSet::new();
    let circles = imports.0.keys().filter_map(|module| imports.shortest_circle(module));
    let distinct = circles.filter(|circle| seen.insert(BTreeSet::from_iter(circle.iter().copied())));
    Ok(distinct.map(|circle| imports.describe(&circle)).collect())
}

impl Imports {
    fn read(&mut self, file: &Path, text: &str) -> Result<()> {
        let mut module: Vec<_> = file.with_extension("").iter().map(|it| it.to_string_lossy().into_owned()).collect();
        module.pop_if(|last| last == "mod");
        let own = module.first().context("it is in no module")?.clone();
        let mut reader = Reader { depth: module.len(), names: BTreeSet::new() };
        reader.visit_file(&syn::parse_file(text)?);
        let known = self.0.entry(own).or_default();
        for name in reader.names {
            known.entry(name).or_insert_with(|| file.to_owned());
        }
        Ok(())
    }

    /// A file of one module that names another.
    fn link(&self, from: &str, to: &str) -> Option<&PathBuf> {
        let names = self.0.get(from).filter(|_| from != to)?;
        names.get(to).or(names.get(ALL))
    }

    /// It begins and ends with `start`.
    fn shortest_circle<'a>(&'a self, start: &'a str) -> Option<Vec<&'a str>> {
        let (mut ways, mut reached) = (VecDeque::from([vec![start]]), BTreeSet::new());
        while let Some(way) = ways.pop_front() {
            let last = *way.last()?;
            for next in self.0.keys().filter(|next| self.link(last, next).is_some() && reached.insert(*next)) {
                let longer = [&way[..], &[next.as_str()]].concat();
                if next == start {
                    return Some(longer);
                }
                ways.push_back(longer);
            }
        }
        None
    }

    fn describe(&self, circle: &[&str]) -> String {
        let cause = |pair: &[&str]| Some(format!("\n    {} names {}", self.link(pair[0], pair[1])?.display(), pair[1]));
        circle.join(" -> ") + &circle.windows(2).filter_map(cause).collect::<String>()
    }
}

/// Collects the names that one file takes from the crate's root.
struct Reader {
    /// How many modules down from the root the reading is.
    depth: usize,
    names: BTreeSet<String>,
}

impl Reader {
    fn note(&mut self, path: &[String]) {
        let path = if path.first().is_some_and(|first| first == "self") { &path[1..] } else { path };
        let climbs = path.iter().take_while(|part| *part == "super").count();
        let name = match path.first().map(String::as_str) {
            Some("crate") => path.get(1),
            _ => path.get(climbs).filter(|_| climbs == self.depth),
        };
        self.names.extend(name.cloned());
    }

    fn note_tree(&mut self, before: &[String], tree: &UseTree) {
        let with = |last: String| [before, &[last]].concat();
        match tree {
            UseTree::Path(it) => self.note_tree(&with(it.ident.to_string()), &it.tree),
            UseTree::Group(it) => it.items.iter().for_each(|tree| self.note_tree(before, tree)),
            UseTree::Name(it) => self.note(&with(it.ident.to_string())),
            UseTree::Rename(it) => self.note(&with(it.ident.to_string())),
            UseTree::Glob(_) => self.note(&with(ALL.into())),
        }
    }

    /// A macro's input has no grammar, so a path is sought at each of its tokens.
    fn scan(&mut self, tokens: TokenStream) {
        let each = |input: ParseStream| {
            while !input.is_empty() {
                let may_climb = input.peek(Token![crate]) || input.peek(Token![super]);
                if may_climb && input.fork().parse::<UseTree>().is_ok() {
                    self.note_tree(&[], &input.parse()?);
                } else if may_climb && input.fork().parse::<syn::Path>().is_ok() {
                    self.visit_path(&input.parse()?);
                } else if let TokenTree::Group(group) = input.parse()? {
                    self.scan(group.stream());
                }
            }
            Ok(())
        };
        each.parse2(tokens).expect("any token is a token tree");
    }
}

impl Visit<'_> for Reader {
    fn visit_item_mod(&mut self, inline: &ItemMod) {
        self.depth += 1;
        visit::visit_item_mod(self, inline);
        self.depth -= 1;
    }

    fn visit_use_tree(&mut self, tree: &UseTree) {
        self.note_tree(&[], tree);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        self.note(&path.segments.iter().map(|segment| segment.ident.to_string()).collect::<Vec<_>>());
        visit::visit_path(self, path);
    }

    fn visit_macro(&mut self, call: &Macro) {
        self.visit_path(&call.path);
        self.scan(call.tokens.clone());
    }

    fn visit_meta_list(&mut self, attribute: &syn::MetaList) {
        self.scan(attribute.tokens.clone());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn circles(files: &[(&str, &str)]) -> Result<Vec<String>> {
        let folder = tempfile::tempdir()?;
        for (file, text) in files {
            let path = folder.path().join(file);
            fs::create_dir_all(path.parent().unwrap())?;
            fs::write(path, text)?;
        }
        Ok(find(folder.path())?.iter().map(|circle| circle.replace('\\', "/")).collect())
    }

    /// Whether a file of `a` imports `b`.
    fn closes_a_circle(file: &str, text: &str) -> bool {
        !circles(&[("b.rs", "use crate::a::A;"), (file, text)]).unwrap().is_empty()
    }

    #[test]
    fn a_circle_is_told_once_with_the_files_that_make_it() {
        let files = [
            ("a/mod.rs", ""),
            ("a/one.rs", "use crate::b::B;"),
            ("b.rs", "use crate::c::C;"),
            ("c/mod.rs", "use crate::{a::A, d};"),
            ("d.rs", ""),
        ];
        let told = "a -> b -> c -> a\n    a/one.rs names b\n    b.rs names c\n    c/mod.rs names a";
        assert_eq!(circles(&files).unwrap(), [told]);
    }

    #[test]
    fn imports_in_one_direction_and_anything_in_the_root_pass() {
        let files = [
            ("lib.rs", "pub use crate::{a::A, b::B}; pub type Id = u64;"),
            ("a.rs", "use crate::{Id, b, c};"),
            ("b.rs", "use crate::{Id, b::B, c};"),
            ("c.rs", "use crate::Id;"),
        ];
        assert!(circles(&files).unwrap().is_empty());
    }

    #[test]
    fn every_way_to_name_another_module_counts() {
        for (file, text) in [
            ("a.rs", "use crate::{c, b::{B, C}};"),
            ("a.rs", "pub use crate::b as other;"),
            ("a.rs", "use {std::fs, crate::b::*};"),
            ("a.rs", "use crate::*;"),
            ("a.rs", "fn f() { crate::b::g() }"),
            ("a.rs", "struct A(Vec<crate::b::B>);"),
            ("a.rs", "fn f() { crate::b::shout!() }"),
            ("a.rs", "fn f() { assert!(g([crate::b::g::<u8>()])) }"),
            ("a.rs", "macro_rules! m { () => { use $crate::{c, b}; } }"),
            ("a.rs", "struct A { #[init(val = crate::b::B)] field: u8 }"),
            ("a.rs", "use super::b;"),
            ("a/mod.rs", "use super::b::B;"),
            ("a/one.rs", "use super::{A, super::b};"),
            ("a/one/two.rs", "type T = super::super::super::b::B;"),
            ("a/mod.rs", "mod tests { use super::super::b; }"),
        ] {
            assert!(closes_a_circle(file, text), "{file}: {text}");
        }
    }

    #[test]
    fn what_stays_in_its_folder_or_is_no_code_does_not_count() {
        for (file, text) in [
            ("a/one.rs", "use super::b;"),
            ("a/one/two.rs", "fn f() { assert!(super::super::b::g()) }"),
            ("a/mod.rs", "mod b; use self::b::B; use b::C; pub(super) fn f() {} pub(crate) fn g() {}"),
            ("a.rs", "mod tests { use super::*; use super::b; }"),
            ("a.rs", "/// See crate::b::B.\nconst TEXT: &str = \"crate::b\"; // crate::b"),
            ("a.rs", "use other_crate::b;"),
        ] {
            assert!(!closes_a_circle(file, text), "{file}: {text}");
        }
    }

    #[test]
    fn a_file_that_cannot_be_parsed_is_named() {
        assert!(circles(&[("broken.rs", "fn (")]).unwrap_err().to_string().contains("broken.rs"));
    }
}
