using System;

namespace PuddleVignette.Unity
{
    /// <summary>Draws an overlay's frames into one texture's memory, in the layout that Unity expects.</summary>
    internal sealed class Painter : IDisposable
    {
        private readonly Renderer _renderer = new();
        private int _threads = 1;

        // All that decided the last picture, if it had no puddle and so does not move.
        // In two parts, because Mono boxes when it builds a tuple of more than seven.
        private (int, int, double, Rgba, bool, (float, float, float, float, float, float))? _still;

        public double VignetteOpacity { get; set; }

        public VignetteStyle VignetteStyle { get; } = new();

        public PuddleStyle PuddleStyle { get; } = new();

        /// <summary>Positions are from the view's centre, in world units, with y up.</summary>
        public PuddleBatch Puddles { get; } = new();

        /// <summary>Hands the settings to the renderer. The nebula is built now, so no puddle brings a hitch.</summary>
        public void Configure(int threads, bool needsNebula)
        {
#if UNITY_WEBGL && !UNITY_EDITOR
            threads = 1;
#endif
            if (threads != _threads)
            {
                _renderer.SetThreads(threads);
                _threads = threads;
            }

            _renderer.VignetteOpacity = VignetteOpacity;
            _renderer.SetVignetteStyle(VignetteStyle);
            _renderer.SetPuddleStyle(PuddleStyle);
            if (needsNebula)
            {
                _renderer.Prepare();
            }
        }

        /// <summary>Returns false, and draws nothing, when the pixels already hold this picture.</summary>
        public bool Paint(Span<byte> pixels, in View view, double time, int activeGroup, double warp)
        {
            VignetteStyle style = VignetteStyle;
            var shape =
                (style.CenterX, style.CenterY, style.InnerRadius, style.OuterRadius, style.Roundness, style.Smoothness);
            var still = (view.Width, view.Height, VignetteOpacity, style.Color, style.Dither, shape);
            if (Puddles.IsEmpty && still == _still)
            {
                return false;
            }

            _still = null; // Should the draw be refused, the pixels may be those of a new texture.
            var target = new Target(pixels, view.Width, view.Height)
            {
                Alpha = AlphaMode.Straight,
                BottomUp = true,
                Clear = true,
            };
            Frame frame = Puddles.ToFrame();
            frame.YUp = true;
            frame.Vignette = true;
            frame.Zoom = view.Zoom;
            frame.PixelRatio = view.PixelRatio;
            frame.Time = time;
            frame.ActiveGroupId = activeGroup;
            frame.Warp = warp;
            _renderer.RenderWarpPuddles(target, frame);
            _still = Puddles.IsEmpty ? still : null;
            return true;
        }

        public void Dispose() => _renderer.Dispose();
    }
}
