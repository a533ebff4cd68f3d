//! `tests/browser/effects.js` in Chromium's software Canvas 2D.

use std::process::{self, Command};
use std::{env, fs};

use base64::prelude::*;

use super::{Picture, Scene};

/// No GPU and no network.
const FLAGS: &str = "--headless --dump-dom --disable-gpu --disable-quic --no-first-run --disable-background-networking \
                     --disable-component-update --disable-sync";

pub fn pictures(scenes: &[Scene]) -> Vec<Picture> {
    evaluate("picture", scenes).iter().map(|text| Picture::decode(&BASE64_STANDARD.decode(text).unwrap())).collect()
}

pub fn milliseconds(scenes: &[Scene]) -> Vec<f64> {
    evaluate("milliseconds", scenes).iter().map(|text| text.parse().unwrap()).collect()
}

/// What a function of `stage.js` returns for each scene.
fn evaluate(function: &str, scenes: &[Scene]) -> Vec<String> {
    let folder = env::temp_dir().join(format!("puddle-vignette-{function}-{}", process::id()));
    let (effects, stage) = (include_str!("../browser/effects.js"), include_str!("../browser/stage.js"));
    let json = serde_json::to_string(scenes).unwrap();
    let script = format!("{effects}{stage}document.body.append(new Comment({json}.map({function}).join(' ')))");
    fs::create_dir_all(&folder).unwrap();
    fs::write(folder.join("page.html"), format!("<body><script>{script}</script>")).unwrap();

    // A page that crashes would leave it waiting for ever.
    let mut chromium = Command::new("timeout");
    chromium
        .args(["300", "chromium"])
        .args(FLAGS.split_whitespace())
        .arg(format!("--user-data-dir={}", folder.display()));
    // As root it does not start with its sandbox.
    #[cfg(unix)]
    if std::os::unix::fs::MetadataExt::uid(&folder.metadata().unwrap()) == 0 {
        chromium.arg("--no-sandbox");
    }
    let output = chromium.arg(folder.join("page.html")).output().unwrap();
    fs::remove_dir_all(&folder).unwrap();

    let page = String::from_utf8(output.stdout).unwrap();
    let body = page.split_once("<!--").and_then(|(_, rest)| rest.split_once("-->")).map_or("", |(body, _)| body);
    let results: Vec<_> = body.split_whitespace().map(String::from).collect();
    assert_eq!(results.len(), scenes.len(), "{}", String::from_utf8_lossy(&output.stderr));
    results
}
