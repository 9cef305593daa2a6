//! Downloads Godot into a cache: Debian's build on Debian, the official one elsewhere.

use std::env::consts::{ARCH, OS};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

use anyhow::{Context, Result, bail, ensure};
use sha2::{Digest, Sha512};

use crate::{process, root};

const RELEASE_URL: &str = "https://github.com/godotengine/godot-builds/releases/download/4.6.3-stable";

struct Release<'a> {
    archive: &'a str,
    sha512: &'a str,
    /// The editor's path inside the archive.
    program: &'a str,
}

pub fn fetch() -> Result<PathBuf> {
    let system = fs::read_to_string("/etc/os-release").unwrap_or_default();
    if system.lines().any(|line| line == "ID=debian") {
        return debian();
    }
    download(Command::new("curl"), RELEASE_URL, &official(OS, ARCH)?, &cache()?)
}

fn debian() -> Result<PathBuf> {
    let path = process::output(Command::new("bash").arg(root().join("tools/debian-godot")));
    Ok(path.context("tools/debian-godot failed")?.into())
}

fn official(os: &str, arch: &str) -> Result<Release<'static>> {
    Ok(match (os, arch) {
        ("linux", "x86_64") => Release {
            archive: "Godot_v4.6.3-stable_linux.x86_64.zip",
            sha512: "a035258da32b77f966a5376f9fa29c30a6adde826a85ba918e1605bd1fc9823eba7d85f1dd5e748956bd2ba72827c0025ffa11bb82aec91128c407a2e723c99c",
            program: "Godot_v4.6.3-stable_linux.x86_64",
        },
        ("linux", "aarch64") => Release {
            archive: "Godot_v4.6.3-stable_linux.arm64.zip",
            sha512: "447381de9ccc68aa02f37e279322289f7ddf88ce9b839ed88a97c73e01cdcda46e026897e5d88722e08491f71b3d74f72dfeb22ec7e3add6fd3e9bfbbdad6751",
            program: "Godot_v4.6.3-stable_linux.arm64",
        },
        ("windows", "x86_64") => Release {
            archive: "Godot_v4.6.3-stable_win64.exe.zip",
            sha512: "d44ea7ef5bab754cacd49d581b6062836b2eea12a82e1d183aebfad9cd8c7db2bd82513337bd657d6d2d5c04d46239c0570b029faf1343e81e8a2fa7b85dd83b",
            program: "Godot_v4.6.3-stable_win64_console.exe",
        },
        ("macos", _) => Release {
            archive: "Godot_v4.6.3-stable_macos.universal.zip",
            sha512: "0155bbc8dcf179edab4ef08e3dbbd4480d7434ab1990cb3fb25517d453b1b65787c7fe6dfc8824b15ff25e1fdcec59e8584f765054106894fee00311868c3964",
            program: "Godot.app/Contents/MacOS/Godot",
        },
        _ => bail!("no release is pinned for {os} on {arch}"),
    })
}

fn cache() -> Result<PathBuf> {
    let variable = |name| env::var_os(name).filter(|value| !value.is_empty());
    let base = (variable("XDG_CACHE_HOME").or_else(|| variable("LOCALAPPDATA")))
        .map(PathBuf::from)
        .or_else(|| Some(env::home_dir()?.join(".cache")))
        .context("there is no home folder: set XDG_CACHE_HOME")?;
    Ok(base.join("melee-kit"))
}

/// The release's folder appears only once it is checked and whole.
fn download(mut curl: Command, base_url: &str, release: &Release, cache: &Path) -> Result<PathBuf> {
    fs::create_dir_all(cache)?;
    let lock = fs::File::create(cache.join("lock"))?;
    lock.lock()?;
    let home = cache.join(release.archive.trim_end_matches(".zip"));
    let program = home.join(release.program);
    if program.exists() {
        return Ok(program);
    }

    let url = format!("{base_url}/{}", release.archive);
    eprintln!("Downloading {url}");
    let staging = tempfile::tempdir_in(cache)?;
    let archive = staging.path().join(release.archive);
    curl.args(["--fail", "--location", "--progress-bar", "--output"]);
    ensure!(process::succeeds(curl.arg(&archive).arg(&url))?, "cannot download {url}");
    let bytes = fs::read(archive)?;
    let sum = format!("{:x}", Sha512::digest(&bytes));
    ensure!(sum == release.sha512, "{url} has the SHA-512 checksum {sum}, not the pinned {}", release.sha512);

    let unpacked = staging.path().join("unpacked");
    zip::ZipArchive::new(io::Cursor::new(bytes))?.extract(&unpacked)?;
    ensure!(unpacked.join(release.program).exists(), "{url} holds no {}", release.program);
    if home.exists() {
        fs::remove_dir_all(&home)?;
    }
    fs::rename(unpacked, home)?;
    Ok(program)
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::io::{BufRead, BufReader, Write};
    use std::net::TcpListener;
    use std::thread;

    const PROGRAM: &str = "Godot.app/Contents/MacOS/Godot";

    fn archive(program: &str) -> Vec<u8> {
        let mut zip = zip::ZipWriter::new(io::Cursor::new(Vec::new()));
        let options = zip::write::SimpleFileOptions::default().unix_permissions(0o755);
        zip.start_file(program, options).unwrap();
        zip.write_all(b"engine").unwrap();
        zip.finish().unwrap().into_inner()
    }

    /// Serves `body` on loopback behind a redirect, as a release host does. Returns the base URL.
    fn serve(status: &'static str, body: Vec<u8>) -> String {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("http://{}/release", listener.local_addr().unwrap());
        thread::spawn(move || {
            for mut stream in listener.incoming().flatten() {
                let lines = BufReader::new(&stream).lines().map_while(Result::ok);
                let request: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
                let (head, body) = match request[0].split(' ').nth(1) {
                    Some("/release/godot.zip") => ("302 Found\r\nLocation: /file", &[][..]),
                    Some("/file") => (status, &body[..]),
                    _ => ("404 Not Found", &[][..]),
                };
                let head = format!("HTTP/1.1 {head}\r\nContent-Length: {}\r\nConnection: close\r\n\r\n", body.len());
                stream.write_all(&[head.as_bytes(), body].concat()).unwrap();
            }
        });
        url
    }

    fn get(url: &str, pinned: &[u8], cache: &Path) -> Result<PathBuf> {
        let mut curl = Command::new("curl");
        curl.args(["--disable", "--silent", "--noproxy", "*"]);
        let release =
            Release { archive: "godot.zip", sha512: &format!("{:x}", Sha512::digest(pinned)), program: PROGRAM };
        download(curl, url, &release, cache)
    }

    #[test]
    fn a_release_is_unpacked_and_then_comes_from_the_cache() -> Result<()> {
        let (cache, zip) = (tempfile::tempdir()?, archive(PROGRAM));
        let program = get(&serve("200 OK", zip.clone()), &zip, cache.path())?;
        assert_eq!(fs::read(&program)?, b"engine");
        #[cfg(unix)]
        assert_ne!(std::os::unix::fs::MetadataExt::mode(&program.metadata()?) & 0o100, 0);
        let broken = serve("500 Internal Server Error", Vec::new());
        assert_eq!(get(&broken, &zip, cache.path())?, program);
        Ok(())
    }

    #[test]
    fn a_bad_download_names_its_cause_and_leaves_nothing_behind() -> Result<()> {
        let (good, other) = (archive(PROGRAM), archive("other"));
        for (status, served, pinned, cause) in [
            ("200 OK", &other, &good, "checksum"),
            ("404 Not Found", &good, &good, "cannot download"),
            ("200 OK", &other, &other, "holds no"),
        ] {
            let cache = tempfile::tempdir()?;
            let error = get(&serve(status, served.clone()), pinned, cache.path()).unwrap_err();
            assert!(error.to_string().contains(cause), "{error}");
            assert_eq!(fs::read_dir(cache.path())?.count(), 1, "only the lock");
        }
        Ok(())
    }

    #[test]
    fn a_system_without_a_pin_is_named() {
        let error = official("freebsd", "x86_64").err().unwrap();
        assert!(error.to_string().contains("freebsd"));
    }
}
