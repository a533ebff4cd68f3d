//! Writes the C# declarations of `src/ffi` to the file that is named as the argument.

use std::{env, error::Error, fs, path::Path};

/// The Unity players that link plug-ins into the executable.
const STATICALLY_LINKED: &str = "(UNITY_IOS || UNITY_WEBGL || UNITY_ANDROID) && !UNITY_EDITOR";

fn main() -> Result<(), Box<dyn Error>> {
    let output = env::args_os().nth(1).ok_or("usage: csharp-generator OUTPUT.cs")?;
    let ffi = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../src/ffi");
    let mut sources = fs::read_dir(ffi)?.map(|entry| Ok(entry?.path())).collect::<std::io::Result<Vec<_>>>()?;
    sources.retain(|path| path.extension().is_some_and(|extension| extension == "rs"));
    sources.sort();

    sources
        .iter()
        .fold(csbindgen::Builder::new(), csbindgen::Builder::input_extern_file)
        .csharp_namespace("PuddleVignette.Interop")
        .csharp_dll_name("puddle_vignette")
        .csharp_dll_name_if(STATICALLY_LINKED, "__Internal")
        .csharp_generate_const_filter(|name| name.starts_with("PV_") && !name.starts_with("PV_VERSION"))
        .generate_csharp_file(&output)?;

    // The header is the manual. Without its comments, these declarations go stale only when the ABI changes.
    let generated = fs::read_to_string(&output)?;
    let code = generated.lines().filter(|line| !line.trim().is_empty() && !line.trim().starts_with("///"));
    Ok(fs::write(output, code.flat_map(|line| [line, "\n"]).collect::<String>())?)
}
