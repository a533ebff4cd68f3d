#nullable enable
using System;
using UnityEngine;

namespace PuddleVignette.Unity
{
    /// <summary>Works out what an orthographic camera is about to show, and how far it has travelled.</summary>
    internal sealed class CameraTracker
    {
        private Behaviour? _pixelPerfect;
        private Func<int>? _pixelsPerUnit;
        private double _travelX, _travelY;
        private float _firstSize;

        public CameraTracker(Camera camera) => Camera = camera;

        public Camera Camera { get; }

        public View View { get; private set; }

        /// <summary>The camera's position, on the art's grid if there is one.</summary>
        public Vector3 Center { get; private set; }

        public void Update(float resolutionScale)
        {
            (float size, float aspect) = (Camera.orthographicSize, Camera.aspect);
            if (!Camera.orthographic || !(size > 0))
            {
                string problem = Camera.orthographic ? $"Size is {size}" : "Projection is not Orthographic";
                throw new ArgumentException($"the camera's {problem}");
            }

            View = new View(Camera.pixelHeight, aspect, size, resolutionScale);
            // Pixel Perfect Camera sets the size as it renders. Until it has, the art may be far finer than the screen.
            if (!View.IsEmpty && ArtPixelsPerUnit() is int pixelsPerUnit and > 0 && pixelsPerUnit <= 2 * View.Zoom)
            {
                View = View.OfPixelArt(aspect, size, pixelsPerUnit);
            }

            // Summed along the camera's own axes, so that a roll far from the origin does not sweep the nebula away.
            (double x, double y) = Offset(Camera.transform.position);
            if (double.IsFinite(x + y))
            {
                (_travelX, _travelY) = (_travelX + x, _travelY + y);
                Center = Snap(Camera.transform.position);
            }

            if (_firstSize == 0 || !Application.isPlaying)
            {
                _firstSize = size;
            }
        }

        /// <param name="restSize">The camera's size at which the nebula has its own; 0 for its first.</param>
        public Ground Ground(float restSize, float yScale)
        {
            restSize = restSize > 0 ? restSize : _firstSize;
            double magnification = View.IsPixelArt ? 1 : restSize / Camera.orthographicSize;
            return new Ground(View, _travelX, _travelY, magnification, yScale);
        }

        /// <summary>From the centre along the camera's own axes, so it may roll, or look down on x and z.</summary>
        public (double X, double Y) Offset(Vector3 position)
        {
            Vector3 offset = Camera.transform.InverseTransformDirection(Snap(position) - Center);
            return (offset.x, offset.y);
        }

        private Vector3 Snap(Vector3 world) => new((float)View.Snap(world.x), (float)View.Snap(world.y), world.z);

        /// <summary>The Assets Pixels Per Unit of an enabled Pixel Perfect Camera, or 0.</summary>
        private int ArtPixelsPerUnit()
        {
            // By name: the class is in one of two packages and three namespaces, and a project may have none.
            var found = Camera.GetComponent("PixelPerfectCamera") as Behaviour;
            if (!ReferenceEquals(found, _pixelPerfect))
            {
                _pixelPerfect = found;
                _pixelsPerUnit = found?.GetType().GetProperty("assetsPPU", typeof(int))?.GetMethod
                    ?.CreateDelegate(typeof(Func<int>), found) as Func<int>;
            }

            return _pixelsPerUnit != null && found!.enabled ? _pixelsPerUnit() : 0;
        }
    }
}
