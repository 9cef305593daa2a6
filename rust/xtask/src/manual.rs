//! `cargo xtask manual`.

use std::process::Command;

use anyhow::Result;

use crate::{process, python, root};

/// Fails on a dead link, or a page that the contents leave out.
pub fn build(serves: bool) -> Result<bool> {
    let mut mkdocs = Command::new(python::tool("manual", "mkdocs")?);
    mkdocs.current_dir(root()).env("NO_MKDOCS_2_WARNING", "1");
    process::succeeds(mkdocs.args(if serves { ["serve", "--open"] } else { ["build", "--strict"] }))
}
