//! The styles and their defaults. The header describes each field.

use crate::canvas::Color;

#[derive(Clone, Copy, Debug)]
pub struct VignetteStyle {
    pub dither: bool,
    pub color: Color,
    pub center_x: f32,
    pub center_y: f32,
    pub inner_radius: f32,
    pub outer_radius: f32,
    pub roundness: f32,
    pub smoothness: f32,
}

impl VignetteStyle {
    pub const DEFAULT: Self = Self {
        dither: false,
        color: Color::BLACK,
        center_x: 0.5,
        center_y: 0.5,
        inner_radius: 0.2,
        outer_radius: 1.0,
        roundness: 1.0,
        smoothness: 0.0,
    };
}

/// All that the nebula's texture depends on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct NebulaStyle {
    pub base: Color,
    pub primary: Color,
    pub secondary: Color,
    pub accent: Color,
    pub seed: u32,
}

impl NebulaStyle {
    /// Without the alphas, which are ignored.
    pub fn opaque(self) -> Self {
        let [base, primary, secondary, accent] =
            [self.base, self.primary, self.secondary, self.accent].map(|color| color.with_alpha(1.0));
        Self { base, primary, secondary, accent, seed: self.seed }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct PuddleStyle {
    pub merge_rims: bool,
    pub halo: Color,
    pub glow: Color,
    pub edge: Color,
    pub arc: Color,
    pub nebula: NebulaStyle,
    pub arcs_per_member: u32,
    pub halo_reach: f32,
    pub glow_width: f32,
    pub edge_width: f32,
    pub arc_width: f32,
    pub pulse_depth: f32,
    pub ripple_alpha: f32,
}

impl PuddleStyle {
    pub const DEFAULT: Self = Self {
        merge_rims: false,
        halo: Color::rgb(140, 70, 255).with_alpha(0.45),
        glow: Color::rgb(160, 90, 255).with_alpha(0.4),
        edge: Color::rgb(222, 196, 255).with_alpha(0.95),
        arc: Color::rgb(190, 215, 255).with_alpha(0.9),
        nebula: NebulaStyle {
            base: Color::rgb(5, 4, 16),
            primary: Color::rgb(78, 52, 190),
            secondary: Color::rgb(16, 38, 122),
            accent: Color::rgb(132, 26, 88),
            seed: 0x5eed,
        },
        arcs_per_member: 4,
        halo_reach: 1.35,
        glow_width: 8.0,
        edge_width: 2.0,
        arc_width: 1.5,
        pulse_depth: 0.15,
        ripple_alpha: 0.35,
    };
}
