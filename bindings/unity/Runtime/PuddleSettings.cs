using System;
using UnityEngine;

namespace PuddleVignette.Unity
{
    /// <summary>A <see cref="PuddleStyle"/> as the Inspector shows it and a scene saves it.</summary>
    [Serializable]
    public sealed class PuddleSettings
    {
        [Header("Rim (alpha 0 turns a part off; widths are in screen pixels)")]
        [Tooltip("One outline for each group, and not a full ring for each circle.")]
        public bool mergeRims;

        public Color halo = Bytes(140, 70, 255, 0.45f);

        [Tooltip("Where the halo ends, in radii from the centre.")]
        [Range(1, 4)] public float haloReach = 1.35f;

        public Color glow = Bytes(160, 90, 255, 0.4f);
        [Range(0, 256)] public float glowWidth = 8;

        [Tooltip("How far the glow's width pulses.")]
        [Range(0, 0.5f)] public float pulseDepth = 0.15f;

        public Color edge = Bytes(222, 196, 255, 0.95f);
        [Range(0, 256)] public float edgeWidth = 2;
        public Color arc = Bytes(190, 215, 255, 0.9f);
        [Range(0, 256)] public float arcWidth = 1.5f;
        [Range(0, 64)] public int arcsPerMember = 4;

        [Header("Nebula (a new colour or seed rebuilds it, so do not animate them)")]
        [ColorUsage(showAlpha: false)] public Color nebulaBase = Bytes(5, 4, 16, 1);
        [ColorUsage(showAlpha: false)] public Color nebulaPrimary = Bytes(78, 52, 190, 1);
        [ColorUsage(showAlpha: false)] public Color nebulaSecondary = Bytes(16, 38, 122, 1);
        [ColorUsage(showAlpha: false)] public Color nebulaAccent = Bytes(132, 26, 88, 1);
        public uint nebulaSeed = 0x5eed;

        [Tooltip("The strength of the nebula's second layer.")]
        [Range(0, 1)] public float rippleAlpha = 0.35f;

        internal void CopyTo(PuddleStyle style)
        {
            style.MergeRims = mergeRims;
            style.Halo = ToRgba(halo);
            style.HaloReach = haloReach;
            style.Glow = ToRgba(glow);
            style.GlowWidth = glowWidth;
            style.PulseDepth = pulseDepth;
            style.Edge = ToRgba(edge);
            style.EdgeWidth = edgeWidth;
            style.Arc = ToRgba(arc);
            style.ArcWidth = arcWidth;
            style.ArcsPerMember = arcsPerMember;
            style.NebulaBase = ToRgba(nebulaBase);
            style.NebulaPrimary = ToRgba(nebulaPrimary);
            style.NebulaSecondary = ToRgba(nebulaSecondary);
            style.NebulaAccent = ToRgba(nebulaAccent);
            style.NebulaSeed = nebulaSeed;
            style.RippleAlpha = rippleAlpha;
        }

        private static Color Bytes(int r, int g, int b, float alpha) => new(r / 255f, g / 255f, b / 255f, alpha);

        private static Rgba ToRgba(Color color) => new(color.r, color.g, color.b, color.a);
    }
}
