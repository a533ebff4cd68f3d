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
            merge_rims=1 & fade_in_radius=6 & edge=ecdcfff2 & edge_width=1.75
            halo=6830f0be & halo_tint=1 & halo_reach=1.5 & halo_limit=30
            glow=8c50ffc8 & glow_width=18 & glow_softness=1
            shadow=020010be & shadow_width=24
            arc=9cc0ff & arc_width=1.25 & arc_limit=80 & arcs_per_member=2
            nebula_base=040310 & nebula_primary=5838f0 & nebula_secondary=08409c & nebula_accent=f04090
            nebula_detail=1 & nebula_seed=38 & nebula_scale=2 & ripple_alpha=0
            parallax=0.25 & drift_speed=0.5 & flicker_speed=0.75",
    },
    // Its halo is soot, and its shadow is the heat inside the rim.
    Preset {
        name: "ember",
        help: "Fire and smoke.",
        text: "
            preset=deep & edge=ffd070 & edge_width=2
            halo=280602dc & halo_reach=1.7 & halo_limit=38
            glow=ff4c08f0 & glow_width=26
            shadow=ff480870
            arc=ff8020 & arc_width=1.5 & arc_limit=64 & arcs_per_member=3
            nebula_base=0c0404 & nebula_primary=f03400 & nebula_secondary=44100c & nebula_accent=ff7400
            nebula_detail=0.85 & nebula_seed=7
            drift_speed=1.2 & flicker_speed=0.6 & pulse_speed=1.5 & pulse_depth=0.22",
    },
    // Its shadow is rime, and its small, slow arcs are crystals. More parallax puts the ice close under the ground.
    Preset {
        name: "frost",
        help: "Veined ice, almost still.",
        text: "
            preset=deep & edge=f4fcff & edge_width=2
            halo=6cb8f8d0 & halo_limit=26
            glow=60b0ff80 & glow_width=12
            shadow=a8e0ff90
            arc=90d0ffd0 & arc_width=1 & arc_limit=48 & arcs_per_member=4
            nebula_base=04143c & nebula_primary=2484f0 & nebula_secondary=1064c8 & nebula_accent=68c8ff & nebula_seed=4
            parallax=0.6 & drift_speed=0.15 & flicker_speed=0.12 & pulse_speed=0.4 & pulse_depth=0.08",
    },
    // Its arcs are faint, because bright lightning that stands still looks like wire.
    Preset {
        name: "calm",
        help: "Deep, with nothing that changes faster than three times a second.",
        text: "preset=deep & arc=9cc0ff70 & arc_limit=64 & flicker_speed=0.05 & drift_speed=0.2 & pulse_speed=0.5",
    },
    Preset {
        name: "pixel",
        help: "Pixel art, for a game of about 320 x 180.",
        text: "
            preset=deep & pixelated=1 & fade_in_radius=3 & edge=e8d8ff & edge_width=1
            halo=5828d0c0 & halo_limit=2.5
            glow=0000 & glow_width=3 & glow_softness=0
            shadow=04001080 & shadow_width=3
            arc=a0d0ff & arc_width=1 & arc_limit=30
            nebula_secondary=1838a0 & nebula_scale=1 & flicker_speed=0.4",
    },
];
