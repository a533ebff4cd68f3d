using PuddleVignette.Interop;
using static PuddleVignette.Interop.NativeMethods;

namespace PuddleVignette
{
    /// <summary>The puddles' colours and rims.</summary>
    /// <remarks><see cref="Renderer.SetPuddleStyle"/> checks the ranges and puts it to use.</remarks>
    public sealed class PuddleStyle
    {
        private PvPuddleStyle _native;

        /// <summary>Starts from the library's default style.</summary>
        public PuddleStyle()
        {
            using var untouched = new Renderer();
            _native = untouched.GetPuddleStyle()._native;
        }

        internal PuddleStyle(PvPuddleStyle native) => _native = native;

        /// <summary>The light around a puddle. Alpha 0 turns it off.</summary>
        public Rgba Halo { get => Rgba.From(_native.halo); set => _native.halo = value.ToNative(); }

        /// <summary>The wide, pulsing ring. Alpha 0 turns it off.</summary>
        public Rgba Glow { get => Rgba.From(_native.glow); set => _native.glow = value.ToNative(); }

        /// <summary>The thin ring. Alpha 0 turns it off.</summary>
        public Rgba Edge { get => Rgba.From(_native.edge); set => _native.edge = value.ToNative(); }

        /// <summary>The sparks along the rim. Alpha 0 turns them off.</summary>
        public Rgba Arc { get => Rgba.From(_native.arc); set => _native.arc = value.ToNative(); }

        /// <summary>The nebula's background. Alpha is ignored.</summary>
        public Rgba NebulaBase { get => Rgba.From(_native.nebula_base); set => _native.nebula_base = value.ToNative(); }

        /// <summary>The first colour of the nebula's clouds. Alpha is ignored.</summary>
        public Rgba NebulaPrimary
        {
            get => Rgba.From(_native.nebula_primary);
            set => _native.nebula_primary = value.ToNative();
        }

        /// <summary>The second colour of the nebula's clouds. Alpha is ignored.</summary>
        public Rgba NebulaSecondary
        {
            get => Rgba.From(_native.nebula_secondary);
            set => _native.nebula_secondary = value.ToNative();
        }

        /// <summary>The third colour of the nebula's clouds. Alpha is ignored.</summary>
        public Rgba NebulaAccent
        {
            get => Rgba.From(_native.nebula_accent);
            set => _native.nebula_accent = value.ToNative();
        }

        /// <summary>Places the nebula's clouds and stars.</summary>
        public uint NebulaSeed { get => _native.nebula_seed; set => _native.nebula_seed = value; }

        /// <summary>Sparks on each circle: 0 to 64.</summary>
        public int ArcsPerMember
        {
            get => (int)_native.arcs_per_member;
            set => _native.arcs_per_member = Argument.Unsigned(value, nameof(ArcsPerMember));
        }

        /// <summary>Where the halo ends, in radii from the centre: 1 to 4.</summary>
        public float HaloReach { get => _native.halo_reach; set => _native.halo_reach = value; }

        /// <summary>The glow's width in view units: 0 to 256.</summary>
        public float GlowWidth { get => _native.glow_width; set => _native.glow_width = value; }

        /// <summary>The edge's width in view units: 0 to 256.</summary>
        public float EdgeWidth { get => _native.edge_width; set => _native.edge_width = value; }

        /// <summary>A spark's width in view units: 0 to 256.</summary>
        public float ArcWidth { get => _native.arc_width; set => _native.arc_width = value; }

        /// <summary>How far the glow's width pulses: 0 to 0.5.</summary>
        public float PulseDepth { get => _native.pulse_depth; set => _native.pulse_depth = value; }

        /// <summary>The strength of the nebula's second layer: 0 to 1.</summary>
        public float RippleAlpha { get => _native.ripple_alpha; set => _native.ripple_alpha = value; }

        /// <summary>Whether a group has one outline, and not a full ring for each member.</summary>
        public bool MergeRims
        {
            get => (_native.flags & PV_PUDDLE_MERGE_RIMS) != 0;
            set => _native.flags = (_native.flags & ~PV_PUDDLE_MERGE_RIMS) | (value ? PV_PUDDLE_MERGE_RIMS : 0);
        }

        internal PvPuddleStyle Native => _native;
    }
}
