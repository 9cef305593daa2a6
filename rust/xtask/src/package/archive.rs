//! Writes and reads the zip, which has the Asset Library's layout.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::io::{Cursor, Read, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use walkdir::WalkDir;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::notices;
use crate::platform::{Flavour, PLATFORMS, Platform};
use crate::{addon, root};

pub const VERSION: &str = env!("CARGO_PKG_VERSION");
/// The zip's comment, by which `--merge` knows a package of this version.
const TITLE: &str = concat!("Melee Kit ", env!("CARGO_PKG_VERSION"));
const FOLDER: &str = "addons/melee_kit";
const MANIFEST: &str = "melee_kit.gdextension";

pub type Libraries = BTreeMap<(Platform, Flavour), Vec<u8>>;

pub fn platforms(libraries: &Libraries) -> BTreeSet<Platform> {
    libraries.keys().map(|(platform, _)| *platform).collect()
}

/// The same files give the same zip: it holds no dates.
pub fn write(libraries: &Libraries, path: &Path) -> Result<()> {
    let platforms = platforms(libraries);
    let mut files = files_under(&addon())?;
    files.extend(files_under(&root().join("docs"))?.into_iter().map(|(name, bytes)| (format!("docs/{name}"), bytes)));
    // Godot then neither imports the manual's pictures nor exports them.
    files.insert("docs/.gdignore".into(), Vec::new());
    files.insert(
        "docs/reference/changelog.md".into(),
        b"The [changelog](../../CHANGELOG.md) is beside the README.\n".into(),
    );
    files.extend(libraries.iter().map(|((platform, flavour), bytes)| (platform.library(*flavour), bytes.clone())));
    let manifest = packed_manifest(&fs::read_to_string(addon().join(MANIFEST))?, |path| files.contains_key(path));
    let names: Vec<_> = platforms.iter().map(ToString::to_string).collect();
    let readme = include_str!("readme.md.in").replace("{title}", TITLE).replace("{platforms}", &names.join(", "));
    files.insert(MANIFEST.into(), manifest.into());
    files.insert("README.md".into(), readme.into());
    for name in ["CHANGELOG.md", "LICENSE"] {
        files.insert(name.into(), fs::read(root().join(name))?);
    }
    files.insert("THIRD_PARTY_NOTICES.txt".into(), notices::text(&platforms)?.into());

    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    zip.set_comment(TITLE);
    for (name, bytes) in files {
        let mode = if name.starts_with("bin/") { 0o755 } else { 0o644 };
        zip.start_file(format!("{FOLDER}/{name}"), SimpleFileOptions::default().unix_permissions(mode))?;
        zip.write_all(&bytes)?;
    }
    fs::create_dir_all(path.parent().context("no parent folder")?)?;
    fs::write(path, zip.finish()?.into_inner()).with_context(|| format!("cannot write {}", path.display()))
}

pub fn open(path: &Path) -> Result<ZipArchive<File>> {
    let zip = File::open(path).map_err(Into::into).and_then(ZipArchive::new);
    let zip = zip.with_context(|| format!("cannot read {} as a zip", path.display()))?;
    ensure!(
        zip.comment() == TITLE.as_bytes(),
        "{} is no package of {TITLE}: make it with `cargo xtask package`, from this version",
        path.display()
    );
    Ok(zip)
}

pub fn read_libraries(path: &Path) -> Result<Libraries> {
    let mut zip = open(path)?;
    let mut libraries = Libraries::new();
    for platform in PLATFORMS {
        for &flavour in platform.flavours() {
            if let Some(index) = zip.index_for_name(&format!("{FOLDER}/{}", platform.library(flavour))) {
                let read = zip.by_index(index)?.read_to_end(libraries.entry((platform, flavour)).or_default());
                read.with_context(|| format!("{} is damaged: copy it again", path.display()))?;
            }
        }
    }
    Ok(libraries)
}

fn files_under(folder: &Path) -> Result<BTreeMap<String, Vec<u8>>> {
    let mut files = BTreeMap::new();
    let entries = WalkDir::new(folder).into_iter().filter_entry(|entry| {
        let name = entry.file_name().to_string_lossy();
        name != "bin" && !name.starts_with('.')
    });
    for entry in entries {
        let entry = entry?;
        if entry.file_type().is_file() {
            let name = entry.path().strip_prefix(folder)?.to_string_lossy().replace('\\', "/");
            files.insert(name, fs::read(entry.path())?);
        }
    }
    Ok(files)
}

/// Lists only the packed libraries, so that elsewhere Godot names the platform and not a missing
/// file. It turns reloading off, because gdext can unload only a debug build on Linux.
fn packed_manifest(manifest: &str, is_packed: impl Fn(&str) -> bool) -> String {
    let is_absent = |line: &str| line.split('"').any(|part| part.starts_with("bin/") && !is_packed(part));
    let lines = manifest.lines().filter(|line| !is_absent(line) && !line.starts_with("reloadable"));
    lines.flat_map(|line| [line, "\n"]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::io::read_to_string;

    fn libraries(triple: &str) -> Result<Libraries> {
        let platform = Platform::of(triple)?;
        Ok(platform.flavours().iter().map(|&it| ((platform, it), platform.library(it).into_bytes())).collect())
    }

    #[test]
    fn a_package_holds_the_addon_and_names_only_its_own_platforms() -> Result<()> {
        let folder = tempfile::tempdir()?;
        let path = folder.path().join("new folder/kit.zip");
        let mut packed = libraries("x86_64-pc-windows-msvc")?;
        packed.extend(libraries("aarch64-linux-android")?);
        write(&packed, &path)?;
        assert_eq!(read_libraries(&path)?, packed);

        let mut zip = open(&path)?;
        assert!(zip.file_names().all(|name| name.starts_with("addons/melee_kit/")));
        assert_eq!(zip.file_names().filter(|name| name.contains("/bin/")).count(), 3);
        let scripts: Vec<_> = zip.file_names().filter(|name| name.ends_with(".gd")).collect();
        assert!(!scripts.is_empty() && scripts.iter().all(|name| zip.index_for_name(&format!("{name}.uid")).is_some()));
        let mut text = |name: &str| anyhow::Ok(read_to_string(zip.by_name(&format!("{FOLDER}/{name}"))?)?);
        let manifest = text(MANIFEST)?;
        assert_eq!(manifest.matches("\"bin/").count(), 3);
        assert!(!manifest.contains("reloadable"));
        for file in manifest.split('"').filter(|part| part.contains('/')) {
            text(file)?;
        }
        assert!(text("README.md")?.contains("android arm64, windows x86_64"));
        for page in text("README.md")?.split(['(', ')']).filter(|part| part.ends_with(".md")).chain(["docs/.gdignore"])
        {
            text(page)?;
        }
        assert!(text("LICENSE")?.starts_with("MIT License"));
        assert!(text("THIRD_PARTY_NOTICES.txt")?.contains("parry3d"));
        Ok(())
    }

    #[test]
    fn only_a_package_of_this_version_is_merged() -> Result<()> {
        let folder = tempfile::tempdir()?;
        let [old, text, missing] = ["old.zip", "text.zip", "missing.zip"].map(|name| folder.path().join(name));
        let mut zip = ZipWriter::new(File::create(&old)?);
        zip.set_comment("Melee Kit 0.0.1");
        zip.finish()?;
        fs::write(&text, "hello")?;
        for (path, cause) in [(old, "from this version"), (text, "as a zip"), (missing, "missing.zip")] {
            let error = read_libraries(&path).unwrap_err().to_string();
            assert!(error.contains(cause), "{error}");
        }
        Ok(())
    }
}
