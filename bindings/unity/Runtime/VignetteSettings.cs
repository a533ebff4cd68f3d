using System;
using UnityEngine;

namespace PuddleVignette.Unity
{
    /// <summary>A <see cref="VignetteStyle"/> as the Inspector shows it and a scene saves it.</summary>
    [Serializable]
    public sealed class VignetteSettings
    {
        [ColorUsage(showAlpha: false)] public Color color = new(0, 0, 0, 1);

        [Tooltip("In viewport coordinates: (0, 0) is the bottom left and (1, 1) the top right. From -4 to 5.")]
        public Vector2 center = new(0.5f, 0.5f);

        [Tooltip("Where the shade begins, as a share of the shorter edge.")]
        [Range(0, 2)] public float innerRadius = 0.2f;

        [Tooltip("Where the shade is full, as a share of half the diagonal.")]
        [Range(0, 4)] public float outerRadius = 1;

        [Tooltip("From 0, ellipses of the view's aspect, to 1, circles.")]
        [Range(0, 1)] public float roundness = 1;

        [Tooltip("From 0, a linear ramp, to 1, smoothstep.")]
        [Range(0, 1)] public float smoothness;

        [Tooltip("Hides banding with a fixed pattern.")]
        public bool dither;

        internal void CopyTo(VignetteStyle style)
        {
            style.Color = new Rgba(color.r, color.g, color.b, color.a);
            style.CenterX = center.x;
            style.CenterY = 1 - center.y;
            style.InnerRadius = innerRadius;
            style.OuterRadius = outerRadius;
            style.Roundness = roundness;
            style.Smoothness = smoothness;
            style.Dither = dither;
        }
    }
}
