//! Real C and C++ programs against the header and the shared library, natively and under Valgrind.

#[path = "support/c.rs"]
mod c;

use std::process::Command;

#[test]
fn the_header_serves_c() {
    // MSVC has no C99 mode.
    let standard = if cfg!(target_env = "msvc") { "c11" } else { "c99" };
    assert_eq!(c::run(&mut Command::new(c::compile("api", standard, &["tests/c/api.c"]))), "");
}

#[cfg(target_os = "linux")]
mod linux {
    use std::path::PathBuf;

    use super::*;

    fn fork(name: &str) -> PathBuf {
        c::compile(name, "c99", &["tests/c/fork.c"])
    }

    fn unload(name: &str) -> PathBuf {
        c::compile_with(name, "c99", &["tests/c/unload.c"], &["-ldl"])
    }

    fn valgrind(options: &[&str], program: PathBuf) -> Command {
        let mut valgrind = Command::new("valgrind");
        valgrind.args(["--quiet", "--error-exitcode=1", "--fair-sched=yes"]).args(options).arg(program);
        valgrind
    }

    #[test]
    fn a_forked_child_can_draw() {
        assert_eq!(c::run(&mut Command::new(fork("fork"))), "");
    }

    #[test]
    fn the_library_can_be_unloaded() {
        assert_eq!(c::run(Command::new(unload("unload")).arg(c::library()).arg("40")), "");
    }

    #[test]
    fn only_pv_symbols_are_exported() {
        let symbols =
            c::run(Command::new("nm").args(["--dynamic", "--defined-only", "--format=posix"]).arg(c::library()));
        let names: Vec<_> = symbols.lines().filter_map(|line| line.split(' ').next()).collect();
        let header = include_str!("../include/puddle_vignette.h");
        assert!(names.len() > 10);
        assert!(names.iter().all(|name| name.starts_with("pv_") && header.contains(&format!("{name}("))), "{symbols}");
    }

    #[test]
    #[ignore = "needs Valgrind and a C++ compiler: scripts/test core runs it"]
    fn c_and_cpp_programs_are_clean_under_valgrind() {
        // The thread pool holds a tagged pointer, which Valgrind takes for a possible leak.
        let leaks = ["--leak-check=full", "--errors-for-leak-kinds=definite", "--show-leak-kinds=definite"];
        for standard in ["c99", "c++17"] {
            let program = c::compile(&format!("api-{standard}"), standard, &["tests/c/api.c"]);
            assert_eq!(c::run(&mut valgrind(&leaks, program)), "");
        }
    }

    #[test]
    #[ignore = "needs Valgrind: scripts/test core runs it"]
    fn forking_and_unloading_are_clean_under_valgrind() {
        // A child abandons its parent's pool on purpose.
        c::run(&mut valgrind(&["--leak-check=no"], fork("fork-valgrind")));
        c::run(valgrind(&["--leak-check=no"], unload("unload-valgrind")).arg(c::library()).arg("4"));
    }
}
