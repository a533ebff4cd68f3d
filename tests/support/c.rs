//! Builds and runs C programs against the shared library, with the platform's own compiler.
//!
//! Include it by its path. It is not in `mod.rs`, since cargo gives an example no folder to build in.
#![allow(dead_code)]

use std::env::{self, consts};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

/// The shared library of this build, which cargo leaves beside the test and puts on its programs' search path.
pub fn library() -> PathBuf {
    env::current_exe().unwrap().with_file_name(format!("{}puddle_vignette{}", consts::DLL_PREFIX, consts::DLL_SUFFIX))
}

/// Returns all that the command printed. It must succeed.
#[track_caller]
pub fn run(command: &mut Command) -> String {
    // A command's own `Debug` would print the environment too, and with it any secret of a CI.
    let line = format!("{:?} {:?}", command.get_program(), command.get_args().collect::<Vec<_>>());
    let output = command.output().unwrap_or_else(|error| panic!("{line}: {error}"));
    let printed = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    assert!(output.status.success(), "{line}: {}\n{printed}", output.status);
    printed
}

/// Builds a program that is linked to the library. Tests run side by side, so each needs a `name` of its own.
pub fn compile(name: &str, standard: &str, sources: &[&str]) -> PathBuf {
    let library = if cfg!(target_env = "msvc") { library().with_extension("dll.lib") } else { library() };
    compile_with(name, standard, sources, &[library.to_str().unwrap()])
}

/// The same, linked only to `libraries`.
pub fn compile_with(name: &str, standard: &str, sources: &[&str], libraries: &[&str]) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    let program = folder.join(name).with_extension(consts::EXE_EXTENSION);
    fs::create_dir_all(&folder).unwrap();

    // Outside a build script, cc has to be told what cargo would have told it.
    let host = run(Command::new("rustc").args(["--print", "host-tuple"]));
    let mut build = cc::Build::new();
    build.cargo_metadata(false).target(host.trim()).host(host.trim()).opt_level(1).debug(false).out_dir(&folder);
    build.cpp(standard.contains("++")).std(standard).include("include");

    let mut compiler = build.get_compiler().to_command();
    if cfg!(target_env = "msvc") {
        compiler.args([format!("/Fo{}\\", folder.display()), format!("/Fe{}", program.display())]);
    } else {
        // Fused multiply-adds would hand the library other numbers on Arm. MSVC makes none unless asked to.
        compiler.args(["-Wall", "-Wextra", "-Werror", "-pedantic", "-ffp-contract=off", "-o"]).arg(&program);
    }
    run(compiler.args(sources).args(libraries));
    program
}
