#nullable enable
using System;
using PuddleVignette.Interop;

namespace PuddleVignette
{
    /// <summary>Pixels counted from the picture's top left, whatever the order of rows in memory.</summary>
    public readonly struct PixelRect : IEquatable<PixelRect>
    {
        /// <summary>Describes a rectangle by its top left corner and its size.</summary>
        public PixelRect(int x, int y, int width, int height) => (X, Y, Width, Height) = (x, y, width, height);

        /// <summary>The leftmost column.</summary>
        public int X { get; }

        /// <summary>The top row.</summary>
        public int Y { get; }

        /// <summary>The number of columns.</summary>
        public int Width { get; }

        /// <summary>The number of rows.</summary>
        public int Height { get; }

        /// <summary>Whether all four values are equal.</summary>
        public static bool operator ==(PixelRect left, PixelRect right) => left.Equals(right);

        /// <summary>Whether any of the four values differs.</summary>
        public static bool operator !=(PixelRect left, PixelRect right) => !left.Equals(right);

        /// <inheritdoc/>
        public bool Equals(PixelRect other) =>
            (X, Y, Width, Height).Equals((other.X, other.Y, other.Width, other.Height));

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is PixelRect other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => HashCode.Combine(X, Y, Width, Height);

        /// <inheritdoc/>
        public override string ToString() => FormattableString.Invariant($"{Width}x{Height} at ({X}, {Y})");

        internal PvRect ToNative() => new() { x = X, y = Y, width = Width, height = Height };
    }
}
