#nullable enable
using System;
using PuddleVignette.Interop;

namespace PuddleVignette
{
    /// <summary>An sRGB colour with straight alpha. The library clamps each channel to [0, 1].</summary>
    public struct Rgba : IEquatable<Rgba>
    {
        /// <summary>Describes a colour, opaque unless told otherwise.</summary>
        public Rgba(float r, float g, float b, float a = 1) => (R, G, B, A) = (r, g, b, a);

        // Serialisers fill a struct through its setters, and silently leave a property that has none at 0.

        /// <summary>Red.</summary>
        public float R { get; set; }

        /// <summary>Green.</summary>
        public float G { get; set; }

        /// <summary>Blue.</summary>
        public float B { get; set; }

        /// <summary>Alpha.</summary>
        public float A { get; set; }

        /// <summary>Whether all four values are equal.</summary>
        public static bool operator ==(Rgba left, Rgba right) => left.Equals(right);

        /// <summary>Whether any of the four values differs.</summary>
        public static bool operator !=(Rgba left, Rgba right) => !left.Equals(right);

        /// <inheritdoc/>
        public readonly bool Equals(Rgba other) => (R, G, B, A).Equals((other.R, other.G, other.B, other.A));

        /// <inheritdoc/>
        public override readonly bool Equals(object? obj) => obj is Rgba other && Equals(other);

        /// <inheritdoc/>
        public override readonly int GetHashCode() => HashCode.Combine(R, G, B, A);

        /// <inheritdoc/>
        public override readonly string ToString() => FormattableString.Invariant($"rgba({R}, {G}, {B}, {A})");

        internal static Rgba From(PvColor color) => new(color.r, color.g, color.b, color.a);

        internal readonly PvColor ToNative() => new() { r = R, g = G, b = B, a = A };
    }
}
