using System;

namespace PuddleVignette.Unity
{
    /// <summary>Maps Unity's world, along the camera's right and up, to the library's.</summary>
    /// <remarks>
    /// The two differ in scale, as parallax grows the nebula with the library's zoom, which must therefore be 1 for a
    /// camera at rest. They differ in y, as an isometric game's positions are already squashed and its circles are not.
    /// </remarks>
    internal readonly struct Ground
    {
        private readonly View _view;
        private readonly double _x, _y, _scale, _yScale;

        /// <param name="magnification">How much nearer the camera is than at rest.</param>
        public Ground(in View view, double cameraX, double cameraY, double magnification, double yScale)
        {
            _yScale = yScale is >= 0.125 and <= 8
                ? yScale
                : throw new ArgumentException($"Y Scale is {yScale}, outside 0.125 to 8");
            (_view, _x, _y, _scale) = (view, view.Snap(cameraX), view.Snap(cameraY), view.Zoom / magnification);
        }

        /// <summary>A circle at an offset from the view's centre.</summary>
        public Member Circle(double x, double y, double radius) =>
            new((_x + _view.Snap(x)) * _scale, (_y + _view.Snap(y)) * _scale / _yScale, radius * _scale);

        /// <summary>Sets a frame's camera.</summary>
        public void Aim(ref Frame frame)
        {
            Member center = Circle(0, 0, 0);
            (frame.CameraX, frame.CameraY, frame.Zoom) = (center.X, center.Y, _view.Zoom / _scale);
            (frame.YUp, frame.YScale, frame.PixelRatio) = (true, _yScale, _view.PixelRatio);
        }
    }
}
