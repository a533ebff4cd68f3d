//! Puddle Vignette as a GDExtension.
//!
//! `nodes` and `styles` are what Godot sees: their doc comments become the editor's help, and their names are saved in
//! scenes, so none may change. Just before a frame is drawn, a node works out its `view`, has the `library` draw into
//! the image of its `overlay`, and reports its `problems`.

mod library;
mod nodes;
mod overlay;
mod problems;
mod styles;
mod view;

use godot::init::{ExtensionLibrary, InitStage, gdextension};

struct Extension;

#[gdextension(entry_symbol = puddle_vignette_godot_init)]
unsafe impl ExtensionLibrary for Extension {
    fn on_stage_deinit(stage: InitStage) {
        if stage == InitStage::Scene {
            library::Renderer::shared().dispose();
        }
    }
}
