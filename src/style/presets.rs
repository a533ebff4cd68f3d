//! The presets, as style text.

use super::Preset;

const CLASSIC: Preset = Preset { name: "classic", help: "The default.", text: "" };

pub const VIGNETTE: &[Preset] = &[CLASSIC];

pub const PUDDLES: &[Preset] = &[
    CLASSIC,
    Preset {
        name: "deep",
        help: "A violet nebula with filaments and stars, behind one soft rim.",
        text: "
            merge_rims=1 & fade_in_radius=6 & edge=e8d4fff2
            halo=7e3ef099 & halo_tint=1 & halo_reach=1.6 & halo_limit=40
            glow=a05affb3 & glow_width=20 & glow_softness=1
            shadow=00000099 & shadow_width=36
            arc=c8dcffe6 & arc_limit=90 & arcs_per_member=3
            nebula_primary=5838d7 & nebula_secondary=0e2068 & nebula_accent=be2878
            nebula_detail=1 & nebula_scale=2 & ripple_alpha=0.25 & parallax=0.25 & drift_speed=0.5",
    },
    Preset {
        name: "ember",
        help: "Fire and smoke.",
        text: "
            preset=deep & halo=f0501499 & glow=ff6e14b3 & edge=ffe6b4f2 & arc=ffd278e6
            nebula_base=0e0302 & nebula_primary=e6500f & nebula_secondary=5a0f08 & nebula_accent=ffb428 & nebula_seed=7",
    },
    Preset {
        name: "frost",
        help: "Ice and aurora.",
        text: "
            preset=deep & halo=3ca0f099 & glow=5ac8ffb3 & edge=e6faffff & arc=dcf5ffe6
            nebula_base=020a14 & nebula_primary=2896dc & nebula_secondary=0a3264 & nebula_accent=96f0e6 & nebula_seed=11",
    },
    Preset {
        name: "calm",
        help: "Deep, with nothing that changes faster than three times a second.",
        text: "preset=deep & flicker_speed=0.05 & drift_speed=0.25 & pulse_speed=0.5",
    },
    Preset {
        name: "pixel",
        help: "Pixel art, for a game of about 320 x 180.",
        text: "
            preset=deep & pixelated=1 & nebula_scale=1 & ripple_alpha=0 & fade_in_radius=3 & flicker_speed=0.4
            halo_limit=6 & glow_width=3 & glow_softness=0 & edge_width=1 & arc_width=1 & arc_limit=20 & shadow_width=6",
    },
];
