#nullable enable
using System;
using System.Collections.Generic;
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
        /// <summary>How long <see cref="Enter"/> and <c>Exit</c> take unless they are told.</summary>
        public const float DefaultSeconds = 0.6f;

        internal static readonly List<PuddleOverlay> Enabled = new();
        private static readonly Predicate<int> GroupExists = WarpPuddle.GroupExists;

        [Header("Vignette")]
        [Tooltip("The opacity in the corners; 0 turns the vignette off.")]
        [Range(0, 1)] public float vignetteOpacity = (float)Renderer.DefaultVignetteOpacity;

        public VignetteSettings vignetteStyle = new();

        [Header("Puddles")]
        [Tooltip("Turn off for an overlay that is only a vignette.")]
        public bool drawPuddles = true;

        [Tooltip("From outside (0) to inside (1), where all but the active group is void. Enter and Exit set it.")]
        [Range(0, 1)] public float warp;

        [Tooltip("The group that Warp leads into. Keep it until Warp is back at 0.")]
        [Min(0)] public int activeGroup;

        [Tooltip("What the world fades to.")]
        [ColorUsage(showAlpha: false)] public Color voidColor = new(0, 0, 0, 1);

        [Tooltip("A circle's height for its width: 0.5 on most isometric maps. Positions stay as they are.")]
        [Range(0.125f, 8)] public float yScale = 1;

        [Tooltip("The camera's Size at which a nebula with parallax has its own scale. 0 is its first Size.")]
        [Min(0)] public float parallaxSize;

        [Tooltip("The look of the puddles that name no style asset.")]
        public PuddleSettings puddleStyle = new();

        [Header("Output")]
        [Tooltip("Texture pixels for each screen pixel. At 0.5, a quarter as many are drawn and uploaded.")]
        [Range(View.MinScale, 1)] public float resolutionScale = 1;

        [Tooltip("Threads that share a draw: 1 is the main thread alone, 0 is one a core. The Web always uses 1.")]
        [Range(0, 16)] public int threads = 1;

        [Tooltip("The name of the sorting layer that the overlay is drawn in, like any sprite. Blank is the top-most.")]
        public string sortingLayer = "";

        [Tooltip("The overlay's order in that layer.")]
        public int sortingOrder = 1000;

        private readonly WarpTween _tween = new();
        private Stage? _stage;
        [NonSerialized] private string? _problem;

        /// <summary>Raised with a group's number when the warp has arrived inside it.</summary>
        public event Action<int>? Entered;

        /// <summary>Raised when the warp has arrived outside.</summary>
        public event Action? Exited;

        /// <summary>Warps into a puddle's group: from outside, from another group, or from halfway.</summary>
        /// <param name="seconds">The time for the whole way, in the game's scaled time.</param>
        public void Enter(WarpPuddle puddle, float seconds = DefaultSeconds)
        {
            Tween().Enter(NotNull(puddle), puddle.group, seconds);
            activeGroup = _tween.Group;
        }

        /// <summary>Leaves one puddle: for the last one entered and not yet left, or else for the outside.</summary>
        public void Exit(WarpPuddle puddle, float seconds = DefaultSeconds)
        {
            Tween().Exit(NotNull(puddle), seconds);
            activeGroup = _tween.Group;
        }

        /// <summary>Leaves every puddle.</summary>
        public void Exit(float seconds = DefaultSeconds) => Tween().Exit(null, seconds);

        /// <summary>False for a prefab that is open for editing while the game plays.</summary>
        internal static bool IsInScene(MonoBehaviour script) => Application.IsPlaying(script) == Application.isPlaying;

        private static WarpPuddle NotNull(WarpPuddle puddle) =>
            puddle ?? throw new ArgumentNullException(nameof(puddle));

        // Unity calls OnDisable before a domain reload and OnEnable after it, so nothing native outlives one.
        private void OnEnable()
        {
            Enabled.Add(this);
            _stage = new Stage(GetComponent<Camera>());
        }

        private void OnDisable()
        {
            Enabled.Remove(this);
            _stage?.Dispose();
            (_stage, _problem) = (null, null);
        }

        private void LateUpdate()
        {
            Tween().ExitUnless(GroupExists);
            bool arrived = _tween.Advance(Time.deltaTime);
            (warp, activeGroup) = (_tween.Warp, _tween.Group);
            if (_stage is not null) // Or else OnEnable threw, and Unity has logged why.
            {
                Draw(_stage);
            }

            // Last, as a listener may do anything, even destroy the overlay.
            if (arrived && warp == 0)
            {
                Exited?.Invoke();
            }
            else if (arrived)
            {
                Entered?.Invoke(activeGroup);
            }
        }

        private WarpTween Tween()
        {
            _tween.Adopt(warp, activeGroup);
            return _tween;
        }

        private void Draw(Stage stage)
        {
            if (!IsInScene(this) || !GetComponent<Camera>().enabled)
            {
                stage.Hide();
                return;
            }

            try
            {
                stage.Draw(this, _tween);
                _problem = null;
            }
            catch (Exception error) when (error is PuddleVignetteException or ArgumentException)
            {
                stage.Hide();
                if (error.Message != _problem)
                {
                    _problem = error.Message;
                    Debug.LogError($"Puddle Overlay draws nothing: {_problem}", this);
                }
            }
        }
    }
}
