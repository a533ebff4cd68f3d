using System;

namespace PuddleVignette.Unity
{
    /// <summary>The texture that covers an orthographic camera. A view unit is a pixel of the screen.</summary>
    internal readonly struct View
    {
        public const float MinScale = 0.125f;

        public View(int screenHeight, float aspect, float orthographicSize, float resolutionScale) : this()
        {
            if (screenHeight <= 0 || !float.IsFinite(aspect))
            {
                return; // A minimised window.
            }

            double scale = resolutionScale >= MinScale ? Math.Min(resolutionScale, 1) : MinScale;
            Height = Math.Max(1, (int)Math.Round(screenHeight * scale));
            // Up, so that square texels cover the view; but 1080 times the float 16/9 is a hair over 1920.
            Width = (int)Math.Ceiling(Height * (double)aspect - 0.01);
            WorldHeight = 2 * orthographicSize;
            Zoom = screenHeight / (double)WorldHeight;
            PixelRatio = Height / (double)screenHeight;
        }

        public int Width { get; }

        public int Height { get; }

        public float WorldHeight { get; }

        public double Zoom { get; }

        public double PixelRatio { get; }

        public bool IsEmpty => Width <= 0;
    }
}
