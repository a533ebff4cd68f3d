using System;
using System.Linq;

namespace PuddleVignette.Tests
{
    /// <summary>The scene of reference.c.</summary>
    internal static class Scene
    {
        public const int Width = 160, Height = 96, PaddedStride = Width * 4 + 12;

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
            Check.Output(Environment.GetEnvironmentVariable("REFERENCE"), scene);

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
        };

        /// <summary>Every property of a style, to compare and to show.</summary>
        public static string Describe(object style) =>
            string.Join(", ", style.GetType().GetProperties().Select(each => $"{each.Name} {each.GetValue(style)}"));
    }
}
