using System;
using PuddleVignette.Unity;
using UnityEngine;

namespace PuddleVignette.Samples
{
    /// <summary>Add this to the main camera and press Play: puddles drift, and the view warps in and out.</summary>
    [RequireComponent(typeof(PuddleOverlay))]
    public sealed class WarpDemo : MonoBehaviour
    {
        private PuddleOverlay _overlay;
        private Transform _moon;

        private void Start()
        {
            GetComponent<Camera>().orthographic = true;
            _overlay = GetComponent<PuddleOverlay>();
            _overlay.puddleStyle.mergeRims = true;
            _overlay.activeGroup = 0;

            Spawn(group: 0, radius: 2.4f, x: -2, y: 0);
            Spawn(group: 1, radius: 1.2f, x: 5, y: 2);
            _moon = Spawn(group: 0, radius: 1.1f, x: 0, y: 0);
        }

        private void Update()
        {
            float time = (float)Time.timeAsDouble;
            _moon.position = new Vector3(-2 + 2.8f * MathF.Cos(time), 2.4f * MathF.Sin(time), 0);
            _overlay.warp = Math.Clamp(0.5f - 3 * MathF.Cos(0.6f * time), 0, 1);
        }

        private static Transform Spawn(int group, float radius, float x, float y)
        {
            WarpPuddle puddle = new GameObject("Puddle").AddComponent<WarpPuddle>();
            puddle.group = group;
            puddle.radius = radius;
            puddle.transform.position = new Vector3(x, y, 0);
            return puddle.transform;
        }
    }
}
