// Generated from src/style/fields.rs by `PV_BLESS=1 cargo test --test generated`. Do not edit.

const PUDDLE_PRESETS: [&str; 6] = ["classic", "deep", "ember", "frost", "calm", "pixel"];

/// The look of the puddles. An alpha of 0 turns a decoration off.
///
/// A view unit is a pixel of the viewport before any stretch, whatever the camera's zoom. Repainting the nebula is too
/// slow to animate; every other change is free. A number outside its range counts as the nearest one inside, so a tween
/// may overshoot.
#[derive(Default, GodotClass)]
#[class(tool, base = Resource)]
pub struct WarpPuddleStyle {
    /// A look to start from. Setting it replaces every property but [member picture], and it reads as `custom` once one
    /// of them differs. `classic`: The default. `deep`: A violet nebula with filaments and stars, behind one soft rim.
    /// `ember`: Fire and smoke. `frost`: Veined ice, almost still. `calm`: Deep, with nothing that changes faster than
    /// three times a second. `pixel`: Pixel art, for a game of about 320 x 180.
    #[var(get, set, hint = ENUM, hint_string = "classic,deep,ember,frost,calm,pixel,custom", usage_flags = [EDITOR])]
    preset: PhantomVar<GString>,
    /// The style as text, which every binding of the library reads and writes. Setting it replaces all that text can
    /// hold; bad text logs an error and changes nothing. The properties are saved, and not the text.
    #[var(get, set, usage_flags = [EDITOR])]
    text: PhantomVar<GString>,
    /// Shown in place of the nebula, repeated and opaque, at up to 4096 pixels a side. It is copied from the GPU when it
    /// changes, and a [ViewportTexture] on every frame that shows it, so keep that small.
    #[export]
    picture: Option<Gd<Texture2D>>,

    #[export_group(name = "Rim")]
    /// Draws only the outline of each group's union, in place of a full ring for each member. No ring, glow, shadow or
    /// arc shows where it lies inside another member, and coincident members keep one rim.
    #[export]
    merge_rims: bool,
    /// The crisp ring.
    #[export]
    edge_color: Color,
    /// The crisp ring's width, in view units.
    #[export(range = (0.0, 256.0, 0.1, suffix = "px"))]
    edge_width: f32,
    /// Pixel art: no anti-aliasing and no filtering. Changing it repaints a nebula that has detail.
    #[export]
    pixelated: bool,
    /// Below this radius, in view units, a member's rim is fainter, so that one that grows from nothing is no bright
    /// dot.
    #[export(range = (0.0, 256.0, 0.1, suffix = "px"))]
    fade_in_radius: f32,

    #[export_group(name = "Halo")]
    /// The light that fades outwards from a puddle.
    #[export]
    halo_color: Color,
    /// Where the halo ends, in radii from the centre.
    #[export(range = (1.0, 4.0, 0.001))]
    halo_reach: f32,
    /// From added light at 0, which turns white on snow, to colour laid over the ground at 1.
    #[export(range = (0.0, 1.0, 0.001))]
    halo_tint: f32,
    /// The halo's greatest width, in view units; 0 is no limit.
    #[export(range = (0.0, 1024.0, 0.1, suffix = "px"))]
    halo_limit: f32,

    #[export_group(name = "Glow")]
    /// The wide, pulsing ring of light.
    #[export]
    glow_color: Color,
    /// The glow's width at the height of its pulse, in view units.
    #[export(range = (0.0, 256.0, 0.1, suffix = "px"))]
    glow_width: f32,
    /// From a flat band at 0 to light that falls off smoothly, around the arcs too, at 1.
    #[export(range = (0.0, 1.0, 0.001))]
    glow_softness: f32,

    #[export_group(name = "Arcs")]
    /// The electric arcs.
    #[export]
    arc_color: Color,
    /// How many arcs a member has at once. With an arc limit, how many a circle of that radius has.
    #[export(range = (0.0, 64.0, 1.0))]
    arcs_per_member: i64,
    /// An arc's width, in view units.
    #[export(range = (0.0, 256.0, 0.1, suffix = "px"))]
    arc_width: f32,
    /// An arc's greatest length, in view units; 0 is no limit. With one, arcs hug the rim, crackle at one size on any
    /// circle, are as dense on a lake as on a puddle, and differ between members that share a seed.
    #[export(range = (0.0, 1024.0, 0.1, suffix = "px"))]
    arc_limit: f32,

    #[export_group(name = "Nebula")]
    /// The dark behind the clouds. Changing it repaints the nebula.
    #[export(color_no_alpha)]
    nebula_base: Color,
    /// The first colour of cloud, and of bright cores. Changing it repaints the nebula.
    #[export(color_no_alpha)]
    nebula_primary: Color,
    /// The second, dimmer colour of cloud. Changing it repaints the nebula.
    #[export(color_no_alpha)]
    nebula_secondary: Color,
    /// The third colour of cloud, and of bright cores. Changing it repaints the nebula.
    #[export(color_no_alpha)]
    nebula_accent: Color,
    /// Places the clouds and stars. Changing it repaints the nebula. Only the lowest 32 bits count.
    #[export]
    nebula_seed: i64,
    /// The strength of the second layer of the nebula or the picture, which drifts against the first.
    #[export(range = (0.0, 1.0, 0.001))]
    ripple_alpha: f32,
    /// From the classic round clouds at 0 to filaments, dust and stars of several sizes at 1. Above 0 the second layer
    /// is mixed in rather than added, so a pale palette does not clip to white. Changing it repaints the nebula.
    #[export(range = (0.0, 1.0, 0.001))]
    nebula_detail: f32,
    /// View units a texel, of the nebula or the picture.
    #[export(range = (0.125, 16.0, 0.001))]
    nebula_scale: f64,

    #[export_group(name = "Motion")]
    /// How far the glow pulses: its width is scaled by 1 - depth + depth * sin(2.4 * time * pulse speed).
    #[export(range = (0.0, 0.5, 0.001))]
    pulse_depth: f32,
    /// From fixed to the screen at 0 to fixed to the world at 1. What is seen through the window follows the camera's
    /// position by this share, and grows by the zoom to this power about the view's centre. It never turns.
    #[export(range = (0.0, 1.0, 0.001))]
    parallax: f32,
    /// Multiplies the speed at which the nebula or the picture drifts; 0 is still.
    #[export(range = (0.0, 16.0, 0.001))]
    drift_speed: f64,
    /// Multiplies the rate at which the arcs jump, which is 20 times a second at 1; 0 is still.
    #[export(range = (0.0, 16.0, 0.001))]
    flicker_speed: f64,
    /// Multiplies the speed of the glow's pulse; 0 is still.
    #[export(range = (0.0, 16.0, 0.001))]
    pulse_speed: f64,

    #[export_group(name = "Shadow")]
    /// A shade inside the outline, which gives the window depth.
    #[export]
    shadow_color: Color,
    /// How far the shadow reaches inwards, in view units. In a small puddle it is narrower.
    #[export(range = (0.0, 256.0, 0.1, suffix = "px"))]
    shadow_width: f32,
}

impl WarpPuddleStyle {
    fn load(&mut self, raw: &PvPuddleStyle) {
        self.merge_rims = raw.flags & PV_PUDDLE_MERGE_RIMS != 0;
        self.halo_color = to_godot(raw.halo);
        self.glow_color = to_godot(raw.glow);
        self.edge_color = to_godot(raw.edge);
        self.arc_color = to_godot(raw.arc);
        self.nebula_base = to_godot(raw.nebula_base);
        self.nebula_primary = to_godot(raw.nebula_primary);
        self.nebula_secondary = to_godot(raw.nebula_secondary);
        self.nebula_accent = to_godot(raw.nebula_accent);
        self.nebula_seed = raw.nebula_seed.into();
        self.arcs_per_member = raw.arcs_per_member.into();
        self.halo_reach = raw.halo_reach;
        self.glow_width = raw.glow_width;
        self.edge_width = raw.edge_width;
        self.arc_width = raw.arc_width;
        self.pulse_depth = raw.pulse_depth;
        self.ripple_alpha = raw.ripple_alpha;
        self.pixelated = raw.flags & PV_PUDDLE_PIXELATED != 0;
        self.glow_softness = raw.glow_softness;
        self.halo_tint = raw.halo_tint;
        self.halo_limit = raw.halo_limit;
        self.arc_limit = raw.arc_limit;
        self.shadow_color = to_godot(raw.shadow);
        self.shadow_width = raw.shadow_width;
        self.nebula_detail = raw.nebula_detail;
        self.nebula_scale = f64::from(raw.nebula_scale_minus_one) + 1.0;
        self.parallax = raw.parallax;
        self.drift_speed = f64::from(raw.drift_speed_minus_one) + 1.0;
        self.flicker_speed = f64::from(raw.flicker_speed_minus_one) + 1.0;
        self.pulse_speed = f64::from(raw.pulse_speed_minus_one) + 1.0;
        self.fade_in_radius = raw.fade_in_radius;
    }

    pub fn raw(&self) -> PvPuddleStyle {
        PvPuddleStyle {
            struct_size: size_of::<PvPuddleStyle>() as u32,
            flags: [u32::from(self.merge_rims) * PV_PUDDLE_MERGE_RIMS, u32::from(self.pixelated) * PV_PUDDLE_PIXELATED].iter().sum(),
            halo: to_library(self.halo_color),
            glow: to_library(self.glow_color),
            edge: to_library(self.edge_color),
            arc: to_library(self.arc_color),
            nebula_base: to_library(self.nebula_base),
            nebula_primary: to_library(self.nebula_primary),
            nebula_secondary: to_library(self.nebula_secondary),
            nebula_accent: to_library(self.nebula_accent),
            nebula_seed: self.nebula_seed as u32,
            arcs_per_member: self.arcs_per_member.clamp(0, 64) as u32,
            halo_reach: self.halo_reach.clamp(1.0, 4.0),
            glow_width: self.glow_width.clamp(0.0, 256.0),
            edge_width: self.edge_width.clamp(0.0, 256.0),
            arc_width: self.arc_width.clamp(0.0, 256.0),
            pulse_depth: self.pulse_depth.clamp(0.0, 0.5),
            ripple_alpha: self.ripple_alpha.clamp(0.0, 1.0),
            glow_softness: self.glow_softness.clamp(0.0, 1.0),
            halo_tint: self.halo_tint.clamp(0.0, 1.0),
            halo_limit: self.halo_limit.clamp(0.0, 1024.0),
            arc_limit: self.arc_limit.clamp(0.0, 1024.0),
            shadow: to_library(self.shadow_color),
            shadow_width: self.shadow_width.clamp(0.0, 256.0),
            nebula_detail: self.nebula_detail.clamp(0.0, 1.0),
            nebula_scale_minus_one: (self.nebula_scale.clamp(0.125, 16.0) - 1.0) as f32,
            parallax: self.parallax.clamp(0.0, 1.0),
            drift_speed_minus_one: (self.drift_speed.clamp(0.0, 16.0) - 1.0) as f32,
            flicker_speed_minus_one: (self.flicker_speed.clamp(0.0, 16.0) - 1.0) as f32,
            pulse_speed_minus_one: (self.pulse_speed.clamp(0.0, 16.0) - 1.0) as f32,
            fade_in_radius: self.fade_in_radius.clamp(0.0, 256.0),
        }
    }
}

/// The look of the vignette.
///
/// A number outside its range counts as the nearest one inside, so a tween may overshoot.
#[derive(Default, GodotClass)]
#[class(tool, base = Resource)]
pub struct VignetteStyle {
    /// The style as text, which every binding of the library reads and writes. Setting it replaces all that text can
    /// hold; bad text logs an error and changes nothing. The properties are saved, and not the text.
    #[var(get, set, usage_flags = [EDITOR])]
    text: PhantomVar<GString>,

    #[export_group(name = "Color")]
    /// Hides banding with a fixed pattern of pixel position, which never moves a channel by more than one level.
    #[export]
    dither: bool,
    /// The colour that the edges fade to.
    #[export(color_no_alpha)]
    color: Color,

    #[export_group(name = "Shape")]
    /// `x`: The centre, as a fraction of the target's width, from the left. `y`: The centre, as a fraction of the
    /// target's height, from the top.
    #[export]
    center: Vector2,
    /// Where the shade begins, as a fraction of the shorter edge.
    #[export(range = (0.0, 16.0, 0.001))]
    inner_radius: f32,
    /// Where the shade reaches the opacity, as a fraction of the half-diagonal. If that is not past the inner radius,
    /// there is a hard edge at the inner radius.
    #[export(range = (0.0, 16.0, 0.001))]
    outer_radius: f32,
    /// From ellipses of the target's aspect at 0 to circles at 1. The corners keep their distance.
    #[export(range = (0.0, 1.0, 0.001))]
    roundness: f32,
    /// From a linear ramp at 0 to smoothstep at 1.
    #[export(range = (0.0, 1.0, 0.001))]
    smoothness: f32,
}

impl VignetteStyle {
    fn load(&mut self, raw: &PvVignetteStyle) {
        self.dither = raw.flags & PV_VIGNETTE_DITHER != 0;
        self.color = to_godot(raw.color);
        self.center.x = raw.center_x;
        self.center.y = raw.center_y;
        self.inner_radius = raw.inner_radius;
        self.outer_radius = raw.outer_radius;
        self.roundness = raw.roundness;
        self.smoothness = raw.smoothness;
    }

    pub fn raw(&self) -> PvVignetteStyle {
        PvVignetteStyle {
            struct_size: size_of::<PvVignetteStyle>() as u32,
            flags: [u32::from(self.dither) * PV_VIGNETTE_DITHER].iter().sum(),
            color: to_library(self.color),
            center_x: self.center.x.clamp(-4.0, 5.0),
            center_y: self.center.y.clamp(-4.0, 5.0),
            inner_radius: self.inner_radius.clamp(0.0, 16.0),
            outer_radius: self.outer_radius.clamp(0.0, 16.0),
            roundness: self.roundness.clamp(0.0, 1.0),
            smoothness: self.smoothness.clamp(0.0, 1.0),
        }
    }
}
