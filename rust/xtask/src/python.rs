//! Tools that come as Python packages, each set in an environment of its own under `target`.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::{process, root};

/// A program of the set that `tools/requirements/SET.txt` lists. It installs the set when that is new.
pub fn tool(set: &str, program: &str) -> Result<PathBuf> {
    let (list, home) = (root().join(format!("tools/requirements/{set}.txt")), root().join("target/python").join(set));
    let (python, programs) =
        if cfg!(windows) { ("python", home.join("Scripts")) } else { ("python3", home.join("bin")) };
    let (wanted, stamp) = (fs::read(&list)?, home.join("installed.txt"));
    if fs::read(&stamp).ok().as_ref() != Some(&wanted) {
        eprintln!("Installing {} into {}", list.display(), home.display());
        let is_made = process::succeeds(Command::new(python).args(["-m", "venv"]).arg(&home));
        ensure!(is_made.context("install Python 3")?, "Python cannot make an environment: install its venv module");
        let mut pip = Command::new(programs.join("pip"));
        pip.args(["install", "--quiet", "--disable-pip-version-check", "--requirement"]).arg(&list);
        ensure!(process::succeeds(&mut pip)?, "pip cannot install {}", list.display());
        fs::write(stamp, wanted)?;
    }
    Ok(programs.join(program))
}
