//! Real C and C++ programs against the header and the shared library, natively and under Valgrind.
#![cfg(target_os = "linux")]

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

fn library() -> PathBuf {
    env::current_exe().unwrap().with_file_name("libpuddle_vignette.so")
}

/// Returns what it printed, which for the library is nothing.
#[track_caller]
fn run(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    let printed = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    assert!(output.status.success(), "{command:?}: {}\n{printed}", output.status);
    printed
}

fn compile(name: &str, standard: &str, link: &Path) -> PathBuf {
    let (is_cpp, triple) = (standard.contains("++"), format!("{}-unknown-linux-gnu", env::consts::ARCH));
    let program = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{name}-{standard}"));
    let mut build = cc::Build::new();
    build.cargo_metadata(false).target(&triple).host(&triple).opt_level(1).cpp(is_cpp).std(standard).include("include");
    let mut compiler = build.warnings_into_errors(true).flag("-pedantic").get_compiler().to_command();
    run(compiler.arg(format!("tests/c/{name}.c")).arg(link).arg("-o").arg(&program));
    program
}

fn valgrind(program: &Path, leaks: &str) -> Command {
    let mut valgrind = Command::new("valgrind");
    valgrind.args(["--quiet", "--error-exitcode=1", "--fair-sched=yes", leaks]).arg(program);
    valgrind
}

#[test]
fn the_header_serves_c99_and_cpp17() {
    for standard in ["c99", "c++17"] {
        let program = compile("api", standard, &library());
        assert_eq!(run(&mut Command::new(&program)), "");
        run(valgrind(&program, "--leak-check=full").env("VALGRIND_OPTS", "--errors-for-leak-kinds=definite"));
    }
}

#[test]
fn a_forked_child_can_draw() {
    let program = compile("fork", "c99", &library());
    assert_eq!(run(&mut Command::new(&program)), "");
    // A child abandons its parent's pool on purpose.
    run(&mut valgrind(&program, "--leak-check=no"));
}

#[test]
fn the_library_can_be_unloaded() {
    let program = compile("unload", "c99", Path::new("-ldl"));
    assert_eq!(run(Command::new(&program).arg(library()).arg("40")), "");
    run(valgrind(&program, "--leak-check=no").arg(library()).arg("4"));
}

#[test]
fn only_pv_symbols_are_exported() {
    let symbols = run(Command::new("nm").args(["--dynamic", "--defined-only", "--just-symbols"]).arg(library()));
    let header = include_str!("../include/puddle_vignette.h");
    assert!(symbols.lines().count() > 10);
    assert!(symbols.lines().all(|name| name.starts_with("pv_") && header.contains(&format!("{name}("))), "{symbols}");
}
