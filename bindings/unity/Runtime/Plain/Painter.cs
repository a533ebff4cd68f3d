#nullable enable
using System;

namespace PuddleVignette.Unity
{
    /// <summary>Paints an overlay's three layers on sprites, and uploads as little as it can.</summary>
    internal sealed class Painter : IDisposable
    {
        /// <summary>Each rectangle of puddles is a sprite, and so a draw call.</summary>
        private const int MaxRects = 16;

        private readonly Renderer _renderer;
        private readonly SpriteFactory _create;
        private readonly SpritePool _pool;
        private readonly PixelRect[] _rects = new PixelRect[MaxRects];
        private ISprite? _void, _vignette;

        // What the vignette's sprite shows.
        private (double Opacity, bool Linear)? _shown;
        private VignetteStyle _shownStyle = new(), _nextStyle = new();

        public Painter(Renderer renderer, SpriteFactory create) =>
            (_renderer, _create, _pool) = (renderer, create, new SpritePool(create));

        /// <summary>Whether the engine blends the sprites in linear light.</summary>
        public bool Linear { get; set; }

        /// <summary>The style for the next <see cref="PaintVignette"/>. Set all of it before each.</summary>
        public VignetteStyle NextVignetteStyle => _nextStyle;

        /// <summary>The void is one white texel, tinted and stretched.</summary>
        public void PaintVoid(in View view, double warp, Rgba color)
        {
            if (_void is null)
            {
                _void = _create(Layer.Void, 1, 1);
                _void.Pixels().Fill(255);
                _void.Upload();
            }

            // The library knows what tint gives its own look in linear light.
            Span<byte> texel = stackalloc byte[4];
            var frame = new Frame { SmoothWarp = true, Warp = warp, VoidColor = color };
            _renderer.RenderWarpPuddles(Over(texel, 1, 1), frame);
            if (texel[3] == 0)
            {
                _void.Hide();
                return;
            }

            _void.Tint = new Rgba(texel[0] / 255f, texel[1] / 255f, texel[2] / 255f, texel[3] / 255f);
            _void.Show(view, Whole(view));
        }

        /// <summary>Draws each rectangle that has puddles on a sprite of its own.</summary>
        public void PaintPuddles(in View view, Frame frame)
        {
            (frame.SmoothWarp, frame.NoVoid) = (true, true);
            try
            {
                foreach (PixelRect rect in _renderer.FindWarpPuddles(view.Width, view.Height, frame, _rects))
                {
                    PaintRect(view, frame, rect);
                }
            }
            finally
            {
                _pool.EndFrame(view);
            }
        }

        /// <summary>Draws the vignette only if it differs from the one that is shown.</summary>
        public void PaintVignette(in View view, double opacity)
        {
            _renderer.VignetteOpacity = opacity;
            opacity = _renderer.VignetteOpacity;
            if (opacity == 0)
            {
                _vignette?.Hide();
                return;
            }

            if (_vignette is null || _vignette.Width != view.Width || _vignette.Height != view.Height)
            {
                _vignette?.Dispose();
                (_vignette, _shown) = (_create(Layer.Vignette, view.Width, view.Height), null);
            }

            if (_shown != (opacity, Linear) || !_nextStyle.SameAs(_shownStyle))
            {
                _renderer.SetVignetteStyle(_nextStyle);
                _renderer.DrawVignette(Over(_vignette.Pixels(), view.Width, view.Height));
                _vignette.Upload();
                (_shown, _shownStyle, _nextStyle) = ((opacity, Linear), _nextStyle, _shownStyle);
            }

            _vignette.Show(view, Whole(view));
        }

        public void Dispose()
        {
            _void?.Dispose();
            _pool.Dispose();
            _vignette?.Dispose();
        }

        private static PixelRect Whole(in View view) => new(0, 0, view.Width, view.Height);

        private void PaintRect(in View view, in Frame frame, PixelRect rect)
        {
            // A filter needs a clear texel all round the rectangle, but none beyond the view's edge.
            ISprite sprite = _pool.Borrow(view, rect.Width + 2, rect.Height + 2);
            int x = Math.Clamp(rect.X - 1, 0, view.Width - sprite.Width);
            int y = Math.Clamp(rect.Y - 1, 0, view.Height - sprite.Height);
            int rowsBelow = y + sprite.Height - (rect.Y + rect.Height);

            Span<byte> pixels = sprite.Pixels();
            if (rect.Width < sprite.Width || rect.Height < sprite.Height)
            {
                pixels.Clear();
            }

            Target target = Over(pixels[(4 * (rowsBelow * sprite.Width + rect.X - x))..], view.Width, view.Height);
            (target.Window, target.Stride) = (rect, 4 * sprite.Width);
            _renderer.RenderWarpPuddles(target, frame);
            sprite.Upload();
            sprite.Show(view, new PixelRect(x, y, sprite.Width, sprite.Height));
        }

        private Target Over(Span<byte> pixels, int width, int height) =>
            new(pixels, width, height) { Alpha = AlphaMode.Straight, BottomUp = true, Clear = true, Linear = Linear };
    }
}
