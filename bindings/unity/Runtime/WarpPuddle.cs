using System;
using System.Collections.Generic;
using UnityEngine;

namespace PuddleVignette.Unity
{
    /// <summary>Marks a circle at this object's position, for every <see cref="PuddleOverlay"/> to draw.</summary>
    [ExecuteAlways]
    [AddComponentMenu("Puddle Vignette/Warp Puddle")]
    public sealed class WarpPuddle : MonoBehaviour
    {
        // A domain reload empties this, and the OnEnable that follows fills it again.
        internal static readonly List<WarpPuddle> Enabled = new();

        [Tooltip("In world units, times the larger of the object's x and y scales, as for a Circle Collider 2D.")]
        [Min(0)] public float radius = 1;

        [Tooltip("Circles with the same number form one puddle. Higher numbers are drawn on top.")]
        [Min(0)] public int group;

        internal float WorldRadius
        {
            get
            {
                Vector3 scale = transform.lossyScale;
                return radius * Math.Max(Math.Abs(scale.x), Math.Abs(scale.y));
            }
        }

        private void OnEnable() => Enabled.Add(this);

        private void OnDisable() => Enabled.Remove(this);
    }
}
