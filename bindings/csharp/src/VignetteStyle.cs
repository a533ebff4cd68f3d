using PuddleVignette.Interop;
using static PuddleVignette.Interop.NativeMethods;

namespace PuddleVignette
{
    /// <summary>The vignette's colour and shape.</summary>
    /// <remarks><see cref="Renderer.SetVignetteStyle"/> checks the ranges and puts it to use.</remarks>
    public sealed class VignetteStyle
    {
        private PvVignetteStyle _native;

        /// <summary>Starts from the library's default style.</summary>
        public VignetteStyle()
        {
            using var untouched = new Renderer();
            _native = untouched.GetVignetteStyle()._native;
        }

        internal VignetteStyle(PvVignetteStyle native) => _native = native;

        /// <summary>The colour. Its alpha is ignored in favour of the renderer's opacity.</summary>
        public Rgba Color { get => Rgba.From(_native.color); set => _native.color = value.ToNative(); }

        /// <summary>The centre, as a share of the width from the left: -4 to 5.</summary>
        public float CenterX { get => _native.center_x; set => _native.center_x = value; }

        /// <summary>The centre, as a share of the height from the top: -4 to 5.</summary>
        public float CenterY { get => _native.center_y; set => _native.center_y = value; }

        /// <summary>Where the shade begins, as a share of the shorter edge: 0 to 16.</summary>
        public float InnerRadius { get => _native.inner_radius; set => _native.inner_radius = value; }

        /// <summary>Where the shade is full, as a share of half the diagonal: 0 to 16.</summary>
        public float OuterRadius { get => _native.outer_radius; set => _native.outer_radius = value; }

        /// <summary>From 0, ellipses of the target's aspect, to 1, circles.</summary>
        public float Roundness { get => _native.roundness; set => _native.roundness = value; }

        /// <summary>From 0, a linear ramp, to 1, smoothstep.</summary>
        public float Smoothness { get => _native.smoothness; set => _native.smoothness = value; }

        /// <summary>Whether to hide banding with a fixed pattern of at most one level.</summary>
        public bool Dither
        {
            get => (_native.flags & PV_VIGNETTE_DITHER) != 0;
            set => _native.flags = (_native.flags & ~PV_VIGNETTE_DITHER) | (value ? PV_VIGNETTE_DITHER : 0);
        }

        internal PvVignetteStyle Native => _native;
    }
}
