using System;
using UnityEngine;

namespace PuddleVignette.Unity
{
    /// <summary>All that an overlay holds while it is enabled, and the steps of its frame.</summary>
    internal sealed class Stage : IDisposable
    {
        private readonly Renderer _renderer = new();
        private readonly SpriteStack _sprites = new();
        private readonly PuddleBatch _batch = new();
        private readonly CameraTracker _tracker;
        private readonly StyleSlots _slots;
        private readonly Painter _painter;
        private int _threads = 1;

        public Stage(Camera camera) => (_tracker, _slots, _painter) =
            (new CameraTracker(camera), new StyleSlots(_renderer), new Painter(_renderer, _sprites.Add));

        public void Draw(PuddleOverlay overlay, WarpTween tween)
        {
            _tracker.Update(overlay.resolutionScale);
            View view = _tracker.View;
            if (view.IsEmpty)
            {
                Hide();
                return;
            }

            _sprites.Follow(_tracker.Camera, _tracker.Center, view);
            _sprites.Sort(overlay.sortingLayer, overlay.sortingOrder);
            _painter.Linear = QualitySettings.activeColorSpace == ColorSpace.Linear;
            SetThreads(overlay.threads);

            Ground ground = _tracker.Ground(overlay.parallaxSize, overlay.yScale);
            _batch.Clear();
            if (overlay.drawPuddles)
            {
                AddPuddles(overlay.puddleStyle, ground, tween);
            }

            Frame frame = _batch.ToFrame();
            ground.Aim(ref frame);
            (frame.Time, frame.Warp) = (Time.timeAsDouble, overlay.drawPuddles ? overlay.warp : 0);
            _painter.PaintVoid(view, frame.Warp, overlay.voidColor.ToRgba());
            _painter.PaintPuddles(view, frame);
            overlay.vignetteStyle.CopyTo(_painter.NextVignetteStyle);
            _painter.PaintVignette(view, overlay.vignetteOpacity);
            _sprites.Visible = true;
        }

        public void Hide() => _sprites.Visible = false;

        public void Dispose()
        {
            _painter.Dispose();
            _sprites.Dispose();
            _renderer.Dispose();
        }

        private void SetThreads(int threads)
        {
#if UNITY_WEBGL && !UNITY_EDITOR
            threads = 1;
#endif
            if (threads != _threads)
            {
                _renderer.SetThreads(threads);
                _threads = threads;
            }
        }

        private void AddPuddles(PuddleSettings ownStyle, in Ground ground, WarpTween tween)
        {
            _slots.BeginFrame(ownStyle);
            foreach (WarpPuddle puddle in WarpPuddle.Enabled)
            {
                if (PuddleOverlay.IsInScene(puddle))
                {
                    (double x, double y) = _tracker.Offset(puddle.transform.position);
                    var group = new Group
                    {
                        Id = puddle.group,
                        Style = _slots.Of(puddle.style),
                        Fade = 1 - Math.Clamp(puddle.opacity, 0, 1),
                        Inside = tween.Inside(puddle.group),
                    };
                    _batch.Add(group, ground.Circle(x, y, puddle.WorldRadius));
                }
            }

            _renderer.Prepare(); // Now, so that no puddle brings a hitch as it comes into view.
        }
    }
}
