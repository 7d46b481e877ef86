//! Runs a command line in bash, with the built binary on the path.

use std::path::Path;
use std::process::{Command, Stdio};

pub struct Ran {
    pub status: i32,
    pub out: String,
    pub err: String,
}

/// The command runs in the project's root. `$DATA` is the test data, and `$SCRATCH` an empty folder.
pub fn run(command: &str) -> Ran {
    let (root, scratch) = (Path::new(env!("CARGO_MANIFEST_DIR")), tempfile::tempdir().unwrap());
    let build = Path::new(env!("CARGO_BIN_EXE_permlog")).parent().unwrap();
    let output = Command::new("bash")
        .args(["-c", command])
        .current_dir(root)
        .env("PATH", format!("{}:{}", build.display(), std::env::var("PATH").unwrap()))
        .env("DATA", root.join("tests/data"))
        .envs(["SCRATCH", "XDG_CACHE_HOME"].map(|name| (name, scratch.path())))
        .env("LC_ALL", "C.UTF-8")
        .stdin(Stdio::null())
        .output()
        .unwrap();
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    Ran { status: output.status.code().unwrap_or(-1), out: text(&output.stdout), err: text(&output.stderr) }
}
