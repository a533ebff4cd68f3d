#nullable enable
using System;
using UnityEngine;

namespace PuddleVignette.Unity
{
    /// <summary>Draws every <see cref="WarpPuddle"/>, then the vignette, over an orthographic camera's view.</summary>
    [ExecuteAlways]
    [DefaultExecutionOrder(10000)] // After the scripts that move the camera in LateUpdate.
    [RequireComponent(typeof(Camera))]
    [AddComponentMenu("Puddle Vignette/Puddle Overlay")]
    public sealed class PuddleOverlay : MonoBehaviour
    {
        [Header("Vignette")]
        [Tooltip("The opacity in the corners; 0 turns the vignette off. In linear colour, 0.87 looks like 0.6.")]
        [Range(0, 1)] public float vignetteOpacity = (float)Renderer.DefaultVignetteOpacity;

        public VignetteSettings vignetteStyle = new();

        [Header("Puddles")]
        [Tooltip("Turn off for an overlay that is only a vignette.")]
        public bool drawPuddles = true;

        [Tooltip("The cross-fade from outside (0) to inside the active group (1).")]
        [Range(0, 1)] public float warp;

        [Tooltip("The group that Warp leads into. Keep it until Warp is back at 0.")]
        [Min(0)] public int activeGroup;

        public PuddleSettings puddleStyle = new();

        [Header("Output")]
        [Tooltip("Texture pixels for each screen pixel. At 0.5, a quarter as many are drawn and uploaded.")]
        [Range(View.MinScale, 1)] public float resolutionScale = 1;

        [Tooltip("Threads that share a draw: 1 is the main thread alone, 0 is one a core. The Web always uses 1.")]
        [Range(0, 16)] public int threads = 1;

        [Tooltip("The name of the sorting layer that the overlay is drawn in, like any sprite.")]
        public string sortingLayer = "Default";

        [Tooltip("The overlay's order in that layer.")]
        public int sortingOrder = 1000;

        private Painter? _painter;
        private CameraSprite? _sprite;
        [NonSerialized] private string? _problem;

        // Unity calls OnDisable before a domain reload and OnEnable after it, so nothing native outlives one.
        private void OnEnable()
        {
            _painter = new Painter();
            _sprite = new CameraSprite(GetComponent<Camera>());
        }

        private void OnDisable()
        {
            _sprite?.Dispose();
            _painter?.Dispose();
            (_painter, _sprite, _problem) = (null, null, null);
        }

        private void LateUpdate()
        {
            if (_painter is null || _sprite is null)
            {
                return; // OnEnable threw, and Unity has logged why.
            }

            try
            {
                _sprite.Visible = IsInScene(this) && Draw(_painter, _sprite);
                _problem = null;
            }
            catch (Exception error) when (error is PuddleVignetteException or ArgumentException)
            {
                _sprite.Visible = false;
                if (error.Message != _problem)
                {
                    _problem = error.Message;
                    Debug.LogError($"Puddle Overlay draws nothing: {_problem}", this);
                }
            }
        }

        /// <summary>False for a prefab that is open for editing while the game plays.</summary>
        private static bool IsInScene(MonoBehaviour script) => Application.IsPlaying(script) == Application.isPlaying;

        private bool Draw(Painter painter, CameraSprite sprite)
        {
            View view = sprite.View(resolutionScale);
            if (view.IsEmpty)
            {
                return false;
            }

            painter.VignetteOpacity = vignetteOpacity;
            vignetteStyle.CopyTo(painter.VignetteStyle);
            puddleStyle.CopyTo(painter.PuddleStyle);
            painter.Configure(threads, drawPuddles);
            painter.Puddles.Clear();
            if (drawPuddles)
            {
                AddPuddles(painter.Puddles);
            }

            sprite.Follow(view, sortingLayer, sortingOrder);
            if (painter.Paint(sprite.Pixels(), view, Time.timeAsDouble, activeGroup, warp))
            {
                sprite.Upload();
            }

            return true;
        }

        private void AddPuddles(PuddleBatch batch)
        {
            Transform eye = transform;
            Vector3 origin = eye.position;
            foreach (WarpPuddle puddle in WarpPuddle.Enabled)
            {
                if (IsInScene(puddle))
                {
                    // Along the camera's own axes, so it may roll, or look down on the x-z plane.
                    Vector3 offset = eye.InverseTransformDirection(puddle.transform.position - origin);
                    batch.Add(puddle.group, offset.x, offset.y, puddle.WorldRadius);
                }
            }
        }
    }
}
