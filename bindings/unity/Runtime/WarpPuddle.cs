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

        [Tooltip("Circles of one group share an outline only while they have the same opacity and style.")]
        [Range(0, 1)] public float opacity = 1;

        [Tooltip("With none, the circle has the overlay's Puddle Style.")]
        public PuddleStyleAsset style;

        internal float WorldRadius
        {
            get
            {
                Vector3 scale = transform.lossyScale;
                return radius * Math.Max(Math.Abs(scale.x), Math.Abs(scale.y));
            }
        }

        internal static bool GroupExists(int group)
        {
            foreach (WarpPuddle puddle in Enabled)
            {
                if (puddle.group == group)
                {
                    return true;
                }
            }

            return false;
        }

        private void OnEnable() => Enabled.Add(this);

        private void OnDisable() => Enabled.Remove(this);

        // The outline as an overlay draws it: facing its camera, and squashed by its Y Scale.
        private void OnDrawGizmos()
        {
            const int Segments = 64;
            PuddleOverlay overlay = PuddleOverlay.Enabled.Find(each => each.drawPuddles);
            (Quaternion facing, float yScale) =
                overlay != null ? (overlay.transform.rotation, overlay.yScale) : (Quaternion.identity, 1);
            Vector3 Point(int index)
            {
                float angle = 2 * MathF.PI * index / Segments;
                var unit = new Vector3(MathF.Cos(angle), MathF.Sin(angle) * yScale, 0);
                return transform.position + facing * unit * Math.Max(WorldRadius, 0);
            }

            Gizmos.color = new Color(0.7f, 0.5f, 1, 1);
            for (int i = 0; i < Segments; i++)
            {
                Gizmos.DrawLine(Point(i), Point(i + 1));
            }
        }
    }
}
