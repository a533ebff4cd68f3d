//! What the nebula depends on.

use crate::canvas::Color;
use crate::style::PuddleStyle;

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
    pub fn of(style: &PuddleStyle) -> Self {
        let [base, primary, secondary, accent] =
            [style.nebula_base, style.nebula_primary, style.nebula_secondary, style.nebula_accent]
                .map(|color| color.with_alpha(1.0));
        Self { base, primary, secondary, accent, seed: style.nebula_seed }
    }
}
