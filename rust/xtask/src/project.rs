//! Gets the Godot projects ready to run: links, rigs and imports.

use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, io};

use anyhow::{Context, Result, ensure};
use walkdir::WalkDir;

use crate::godot::{Godot, log};
use crate::{process, root};

const IMPORT_LIMIT: Duration = Duration::from_secs(300);
const EXTENSION: &str = "res://addons/melee_kit/melee_kit.gdextension";

pub struct Project {
    pub folder: PathBuf,
    /// Folders of the repository that appear at the project's top under their own last name.
    links: &'static [&'static str],
    has_rigs: bool,
}

impl Project {
    pub fn demo() -> Self {
        Self { folder: root().join("godot_project"), links: &["addons"], has_rigs: false }
    }

    pub fn tests() -> Self {
        Self {
            folder: root().join("tests"),
            links: &["addons", "godot_project/assets", "godot_project/demo"],
            has_rigs: true,
        }
    }

    /// A project under `target` in which Godot's editor build loads the release library.
    pub fn bench() -> Result<Self> {
        let (folder, addon) = (root().join("target/bench"), root().join("addons/melee_kit"));
        let copy = folder.join("addons/melee_kit");
        fs::create_dir_all(&copy)?;
        for entry in fs::read_dir(&addon)?.flatten().filter(|entry| entry.path().is_dir()) {
            link(&entry.path(), &copy.join(entry.file_name()))?;
        }
        let manifest = fs::read_to_string(addon.join("melee_kit.gdextension"))?.replace("-editor/", "-release/");
        let settings = fs::read_to_string(root().join("tests/project.godot"))?;
        for (path, text) in [(copy.join("melee_kit.gdextension"), manifest), (folder.join("project.godot"), settings)] {
            if fs::read_to_string(&path).ok().as_ref() != Some(&text) {
                fs::write(path, text)?;
            }
        }
        Ok(Self { folder, links: &["tests/bench/net", "tests/bench/speed", "tests/harness"], has_rigs: false })
    }

    /// A new project for the editor's tests, which save and reimport files and replace the library.
    pub fn editor_tests(folder: &Path) -> Result<Self> {
        for file in ["project.godot", "export_presets.cfg"] {
            fs::copy(root().join("tests/editor").join(format!("{file}.in")), folder.join(file))?;
        }
        copy_changed(&root().join("addons"), &folder.join("addons"))?;
        Ok(Self { folder: folder.to_owned(), links: &["tests/harness", "tests/editor"], has_rigs: false })
    }

    /// A new project with one level, and no addon yet.
    pub fn package_tests(folder: &Path) -> Result<Self> {
        copy_changed(&root().join("tests/package"), folder)?;
        fs::remove_file(folder.join(".gdignore"))?;
        fs::rename(folder.join("project.godot.in"), folder.join("project.godot"))?;
        Ok(Self { folder: folder.to_owned(), links: &[], has_rigs: false })
    }

    /// Returns what Godot complained of while importing. Safe to call from several processes.
    pub fn prepare(&self, godot: &Godot) -> Result<Vec<String>> {
        let settings = self.folder.join("project.godot");
        ensure!(settings.exists(), "{} is missing", settings.display());
        let cache = self.folder.join(".godot");
        fs::create_dir_all(&cache)?;
        let lock = File::create(cache.join("xtask.lock"))?;
        lock.lock()?;

        for source in self.links.iter().map(|source| root().join(source)) {
            let place = self.folder.join(source.file_name().unwrap_or_default());
            if source.exists() {
                link(&source, &place).with_context(|| format!("cannot link {}", place.display()))?;
            }
        }
        let rigs = env::var_os("MELEE_KIT_RIGS").filter(|path| self.has_rigs && !path.is_empty());
        if let Some(rigs) = rigs {
            copy_changed(Path::new(&rigs), &self.folder.join("third_party"))
                .with_context(|| format!("cannot copy {}: check MELEE_KIT_RIGS", rigs.display()))?;
        }

        let stamp = cache.join("xtask.imported");
        if fs::read_to_string(&stamp).ok() == Some(self.fingerprint(godot)?) {
            return Ok(Vec::new());
        }
        // A first import that has to discover the extension aborts (godot#111048).
        let extensions = cache.join("extension_list.cfg");
        if !extensions.exists() {
            fs::write(extensions, format!("{EXTENSION}\n"))?;
        }
        let before = self.fingerprint(godot)?;
        let mut command = godot.command(self);
        command.args(["--headless", "--import"]);
        let problems = log::problems(&process::capture(command, IMPORT_LIMIT, |_| None)?);
        fs::write(stamp, if problems.is_empty() { &before } else { "" })?;
        Ok(problems)
    }

    /// Changes whenever an import could have something to do.
    fn fingerprint(&self, godot: &Godot) -> Result<String> {
        let mut hasher = DefaultHasher::new();
        godot.hash(&mut hasher);
        let entries = WalkDir::new(&self.folder)
            .follow_links(true)
            .sort_by_file_name()
            .into_iter()
            .filter_entry(|entry| entry.file_name() != ".godot" && entry.file_name() != "bin");
        for entry in entries.flatten().filter(|e| e.file_type().is_file()) {
            let path = entry.path();
            path.hash(&mut hasher);
            match path.extension().and_then(|extension| extension.to_str()) {
                // Of a script, the import records only the class.
                Some("gd") => fs::read_to_string(path)?
                    .lines()
                    .filter(|line| line.starts_with("class_name") || line.starts_with("extends"))
                    .for_each(|line| line.hash(&mut hasher)),
                // Both projects rewrite the same ones, so their times mean nothing.
                Some("import") => fs::read(path)?.hash(&mut hasher),
                _ => entry.metadata()?.modified()?.hash(&mut hasher),
            }
        }
        Ok(format!("{:x}", hasher.finish()))
    }
}

fn link(source: &Path, place: &Path) -> Result<()> {
    if place.canonicalize().ok() == Some(source.canonicalize()?) {
        return Ok(());
    }
    if place.is_symlink() {
        fs::remove_file(place).or_else(|_| fs::remove_dir(place))?;
    }
    ensure!(!place.exists(), "something else is there: move it away");
    // A junction, unlike a symbolic link, needs no special rights.
    #[cfg(windows)]
    junction::create(source, place)?;
    #[cfg(unix)]
    std::os::unix::fs::symlink(source, place)?;
    Ok(())
}

/// Leaves equal files alone, so that they are not imported again.
fn copy_changed(from: &Path, to: &Path) -> io::Result<()> {
    let entries = fs::read_dir(from)?;
    fs::create_dir_all(to)?;
    for entry in entries {
        let entry = entry?;
        let (source, copy) = (entry.path(), to.join(entry.file_name()));
        if source.is_dir() {
            copy_changed(&source, &copy)?;
        } else {
            let bytes = fs::read(source)?;
            if fs::read(&copy).ok().as_ref() != Some(&bytes) {
                fs::write(copy, bytes)?;
            }
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_link_follows_a_moved_repository_but_never_replaces_a_folder() -> Result<()> {
        let folder = tempfile::tempdir()?;
        let [old, new, place] = ["old", "new", "place"].map(|name| folder.path().join(name));
        fs::create_dir(&old)?;
        fs::write(old.join("file"), "kept")?;
        link(&old, &place)?;
        fs::rename(&old, &new)?;
        link(&new, &place)?;
        assert_eq!(fs::read_to_string(place.join("file"))?, "kept");

        fs::create_dir(&old)?;
        assert!(link(&old, &new).is_err());
        assert!(new.join("file").exists());
        Ok(())
    }
}
