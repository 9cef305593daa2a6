//! Checks that a library has its entry, and needs nothing that a player may lack.

use anyhow::{Result, bail, ensure};
use goblin::Object;
use goblin::mach::Mach;
use goblin::mach::load_command::CommandVariant;

use crate::platform::Platform;
use crate::toolchain::GLIBC;

const ENTRY: &str = "gdext_rust_init";

/// How the names of each system's own libraries begin.
fn system_libraries(os: &str) -> &'static [&'static str] {
    match os {
        "linux" => &["libc.so.6", "libm.so.6", "libdl.so.2", "libpthread.so.0", "libgcc_s.so.1", "ld-linux"],
        "android" => &["libc.so", "libm.so", "libdl.so", "liblog.so"],
        "windows" => {
            &["kernel32.", "ntdll.", "api-ms-win-", "bcryptprimitives.", "msvcrt.", "userenv.", "ws2_32.", "advapi32."]
        }
        _ => &["/usr/lib/", "/system/library/"],
    }
}

fn glibc_version(name: &str) -> Option<Vec<u32>> {
    name.strip_prefix("GLIBC_")?.split('.').map(|part| part.parse().ok()).collect()
}

/// Takes one architecture, and says what it needs. One that `is_native` may need this machine's glibc.
pub fn check(bytes: &[u8], platform: Platform, is_native: bool) -> Result<String> {
    if platform.os == "web" {
        ensure!(bytes.windows(8).take(16).any(|it| it == b"dylink.0"), "it is no side module");
        ensure!(bytes.windows(ENTRY.len()).any(|it| it == ENTRY.as_bytes()), "it does not export {ENTRY}");
        return Ok("a web template with extension support".into());
    }
    let (mut needs, has_entry, glibc) = match Object::parse(bytes)? {
        Object::Elf(elf) => {
            let mut exports = elf.dynsyms.iter().filter(|it| !it.is_import());
            let has_entry = exports.any(|it| elf.dynstrtab.get_at(it.st_name) == Some(ENTRY));
            let newest = elf.dynstrtab.to_vec()?.into_iter().filter(|it| glibc_version(it).is_some());
            (elf.libraries, has_entry, newest.max_by_key(|it| glibc_version(it)))
        }
        Object::PE(pe) => (pe.libraries, pe.exports.iter().any(|it| it.name == Some(ENTRY)), None),
        Object::Mach(Mach::Binary(mach)) => {
            let is_signed = mach.load_commands.iter().any(|it| matches!(it.command, CommandVariant::CodeSignature(_)));
            ensure!(is_signed || platform.os == "ios", "it is not signed");
            // The first is its own name.
            (mach.libs[1..].to_vec(), mach.exports()?.iter().any(|it| it.name == format!("_{ENTRY}")), None)
        }
        _ => bail!("it is no library of {platform}"),
    };
    ensure!(has_entry, "it does not export {ENTRY}");
    needs.sort_unstable();
    needs.dedup();
    for name in &needs {
        let is_system = system_libraries(platform.os).iter().any(|it| name.to_lowercase().starts_with(it));
        ensure!(is_system, "it needs {name}, which a player may lack: link that in");
    }
    let is_old_enough = |name: &str| glibc_version(name) <= glibc_version(&format!("GLIBC_{GLIBC}"));
    ensure!(
        is_native || glibc.is_none_or(is_old_enough),
        "it needs {}, which is newer than {GLIBC}",
        glibc.unwrap_or("")
    );
    needs.extend(glibc);
    Ok(needs.join(", "))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_has_no_entry_or_is_no_library_is_refused() -> Result<()> {
        let program = std::fs::read(std::env::current_exe()?)?;
        let web = Platform::of(crate::platform::WEB)?;
        for (bytes, platform) in [(&program[..], Platform::host()?), (b"\0asm\x01\0\0\0\0\x0f\x08dylink.0", web)] {
            let error = check(bytes, platform, true).unwrap_err().to_string();
            assert!(error.contains(ENTRY) || error.contains("signed"), "{error}");
        }
        assert!(check(ENTRY.as_bytes(), web, true).is_err());
        assert!(glibc_version("GLIBC_2.9") < glibc_version("GLIBC_2.28"));
        Ok(())
    }
}
