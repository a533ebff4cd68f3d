//! Every sentence of the header that can be checked within one process.
#![allow(unsafe_code, clippy::undocumented_unsafe_blocks)]

#[path = "../support/mod.rs"]
mod support;

mod errors;
mod extremes;
mod growth;
mod properties;
mod puddles;
mod styles;
mod targets;
mod text;
mod threads;
mod vignette;
