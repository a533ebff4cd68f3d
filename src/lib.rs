//! Puddle Vignette.
