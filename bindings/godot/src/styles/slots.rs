//! Gives each style of a layer a slot of its renderer, and keeps the slot up to date.

use std::cell::Cell;

use godot::classes::image::Format;
use godot::classes::{Image, Texture2D, ViewportTexture};
use godot::prelude::*;
use puddle_vignette::ffi::{PV_STYLE_SLOTS, PvPuddleStyle};

use super::WarpPuddleStyle;
use crate::library::{RawStyle, Renderer, Result};
use crate::problems::Problems;

/// A style that a frame needs. `None` is the default look.
pub struct Wanted {
    pub style: Option<Gd<WarpPuddleStyle>>,
    pub is_in_view: bool,
}

#[derive(Default)]
pub struct Slots {
    slots: Vec<Slot>,
    /// Grows with every change to a slot.
    pub revision: u64,
}

/// Each setting is kept with what came of it, so that an error lasts as long as its cause.
struct Slot {
    owner: Option<InstanceId>,
    style: Option<(PvPuddleStyle, Result)>,
    picture: Option<(Option<Watched>, Result)>,
}

impl Slots {
    /// Returns the slot of each style. They must all differ.
    pub fn assign(&mut self, renderer: &Renderer, wanted: &[Wanted], problems: &mut Problems) -> Vec<u32> {
        let owners: Vec<_> = wanted.iter().map(|wanted| wanted.style.as_ref().map(Gd::instance_id)).collect();
        let (mut indices, mut has_newcomer) = (Vec::new(), false);
        for (wanted, &owner) in wanted.iter().zip(&owners) {
            let held = self.slots.iter().position(|slot| slot.owner == owner);
            let Some(index) = held.or_else(|| self.claim(owner, &owners)) else {
                let advice = "share one resource among the pools that look alike";
                problems.check("styles", Err(format!("a layer has room for {PV_STYLE_SLOTS} styles; {advice}")));
                indices.push(indices.first().copied().unwrap_or(0));
                continue;
            };
            has_newcomer |= held.is_none();
            self.revision += u64::from(self.slots[index].update(renderer, index as u32, wanted, problems));
            indices.push(index as u32);
        }
        // In the frame that brings a style, and not in the one where its first puddle comes into view.
        if has_newcomer {
            problems.check("nebula", renderer.prepare());
        }
        indices
    }

    /// A style keeps its slot while there is room, so that going back to it paints no nebula.
    fn claim(&mut self, owner: Option<InstanceId>, in_use: &[Option<InstanceId>]) -> Option<usize> {
        let slot = Slot { owner, style: None, picture: None };
        let freed = self.slots.iter().position(|slot| slot.owner.is_some_and(|id| !id.lookup_validity()));
        if freed.is_none() && self.slots.len() < PV_STYLE_SLOTS as usize {
            self.slots.push(slot);
            return Some(self.slots.len() - 1);
        }
        let index = freed.or_else(|| self.slots.iter().position(|slot| !in_use.contains(&slot.owner)))?;
        self.slots[index] = slot;
        Some(index)
    }
}

impl Slot {
    /// Returns whether anything changed.
    fn update(&mut self, renderer: &Renderer, index: u32, wanted: &Wanted, problems: &mut Problems) -> bool {
        let raw = WarpPuddleStyle::raw_or_classic(wanted.style.as_ref());
        let was_restyled = self.style.take_if(|(last, _)| !last.is_same(&raw)).is_some() || self.style.is_none();
        let (_, outcome) = self.style.get_or_insert_with(|| (raw, renderer.set_puddle_style(index, &raw)));
        problems.check("style", outcome.clone());

        let texture = wanted.style.as_ref().and_then(|style| style.bind().picture.clone());
        let is_stale = self.picture.as_ref().is_none_or(|(watched, _)| match watched {
            Some(watched) => Some(&watched.texture) != texture.as_ref() || watched.take_change(wanted.is_in_view),
            None => texture.is_some(),
        });
        if is_stale {
            let watched = self.picture.take().and_then(|(watched, _)| watched);
            let watched =
                watched.filter(|it| Some(&it.texture) == texture.as_ref()).or_else(|| texture.map(Watched::new));
            let outcome = renderer.set_picture(index, watched.as_ref().and_then(Watched::read).as_ref());
            self.picture = Some((watched, outcome));
        }
        if let Some((_, outcome)) = &self.picture {
            problems.check("picture", outcome.clone());
        }
        was_restyled || is_stale
    }
}

/// A texture, and whether it has changed.
struct Watched {
    texture: Gd<Texture2D>,
    /// A viewport's texture changes with every frame, and does not say so.
    is_live: bool,
    flag: Gd<WarpPuddleChangeFlag>,
}

#[derive(GodotClass)]
#[class(tool, init, internal, base = RefCounted)]
struct WarpPuddleChangeFlag {
    is_raised: Cell<bool>,
}

#[godot_api]
impl WarpPuddleChangeFlag {
    #[func]
    fn raise(&self) {
        self.is_raised.set(true);
    }
}

impl Watched {
    fn new(mut texture: Gd<Texture2D>) -> Self {
        let flag = WarpPuddleChangeFlag::new_gd();
        texture.connect("changed", &flag.callable("raise"));
        Self { is_live: texture.clone().try_cast::<ViewportTexture>().is_ok(), texture, flag }
    }

    fn take_change(&self, is_in_view: bool) -> bool {
        self.flag.bind().is_raised.take() || (self.is_live && is_in_view)
    }

    /// `None` while the texture has no pixels, as when noise is still being made.
    fn read(&self) -> Option<Gd<Image>> {
        let original = self.texture.get_image().filter(|image| !image.is_empty())?;
        let mut image = Image::new_gd();
        image.copy_from(&original);
        if image.is_compressed() {
            image.decompress();
        }
        image.convert(Format::RGBA8);
        (image.get_format() == Format::RGBA8).then_some(image)
    }
}
