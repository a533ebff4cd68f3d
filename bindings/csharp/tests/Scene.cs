using System;
using System.Linq;

namespace PuddleVignette.Tests
{
    /// <summary>The scene of reference.c.</summary>
    internal static class Scene
    {
        public const int Width = 160, Height = 96, PaddedStride = Width * 4 + 12;

        public const string PuddleText =
            "merge_rims=1&halo=1,.5,0,.6&glow=0,1,.5,.5&edge=.5,0,1,.8&arc=1,1,0,.7&nebula_base=0,.1,.2&" +
            "nebula_primary=.9,.2,.1&nebula_secondary=.1,.8,.3&nebula_accent=.2,.3,.7&nebula_seed=7&" +
            "halo_reach=1.8&glow_width=6&edge_width=3&arc_width=1&pulse_depth=.4&ripple_alpha=.9&glow_softness=.25&" +
            "halo_tint=.75&halo_limit=11&arc_limit=30&shadow=.1,0,0,.5&shadow_width=5&nebula_scale=2.5&parallax=.5&" +
            "drift_speed=.9&flicker_speed=2&pulse_speed=3&fade_in_radius=16&arcs_per_member=9";

        public static readonly Member[] Members = { new(-30, 10, 25, 0), new(0, -5, 18, 1), new(45, 20, 14, 2) };
        public static readonly Group[] Groups = { new(0, 0, 2), new(5, 2, 1) };

        public static Frame Frame => new(Groups, Members) { Time = 1.25, Warp = 0.25 };

        public static Target Over(byte[] pixels) => new(pixels, Width, Height);

        public static byte[] Ground(int stride = Width * 4) =>
            Enumerable.Range(0, stride * Height).Select(i => (byte)(i % 4 == 3 ? 200 : i % 199)).ToArray();

        public static byte[] DrawnBy(Renderer renderer)
        {
            byte[] pixels = Ground();
            renderer.RenderWarpPuddles(Over(pixels), Frame);
            renderer.DrawVignette(Over(pixels));
            return pixels;
        }

        public static byte[] DrawnInC(string scene) =>
            Check.Output(Environment.GetEnvironmentVariable("REFERENCE"), $"{scene} {PuddleText}");

        public static VignetteStyle VignetteStyle() => new()
        {
            Dither = true,
            Color = new Rgba(0.3f, 0.1f, 0.2f),
            CenterX = 0.4f,
            CenterY = 0.75f,
            InnerRadius = 0.1f,
            OuterRadius = 0.9f,
            Roundness = 0.5f,
            Smoothness = 0.7f,
        };

        public static PuddleStyle PuddleStyle() => new()
        {
            MergeRims = true,
            Halo = new Rgba(1, 0.5f, 0, 0.6f),
            Glow = new Rgba(0, 1, 0.5f, 0.5f),
            Edge = new Rgba(0.5f, 0, 1, 0.8f),
            Arc = new Rgba(1, 1, 0, 0.7f),
            NebulaBase = new Rgba(0, 0.1f, 0.2f),
            NebulaPrimary = new Rgba(0.9f, 0.2f, 0.1f),
            NebulaSecondary = new Rgba(0.1f, 0.8f, 0.3f),
            NebulaAccent = new Rgba(0.2f, 0.3f, 0.7f),
            NebulaSeed = 7,
            ArcsPerMember = 9,
            HaloReach = 1.8f,
            GlowWidth = 6,
            EdgeWidth = 3,
            ArcWidth = 1,
            PulseDepth = 0.4f,
            RippleAlpha = 0.9f,
            GlowSoftness = 0.25f,
            HaloTint = 0.75f,
            HaloLimit = 11,
            ArcLimit = 30,
            Shadow = new Rgba(0.1f, 0, 0, 0.5f),
            ShadowWidth = 5,
            NebulaScale = 2.5,
            Parallax = 0.5f,
            DriftSpeed = 0.9,
            FlickerSpeed = 2,
            PulseSpeed = 3,
            FadeInRadius = 16,
        };

        /// <summary>Every property of a style, to compare and to show.</summary>
        public static string Describe(object style) =>
            string.Join(", ", style.GetType().GetProperties().Select(each => $"{each.Name} {each.GetValue(style)}"));
    }
}
