using System;

namespace PuddleVignette.Interop
{
    internal static class Argument
    {
        /// <summary>A plain cast would have the library report a negative number as a huge one.</summary>
        public static uint Unsigned(int value, string name) =>
            value >= 0 ? (uint)value : throw new ArgumentOutOfRangeException(name, value, $"{name} is negative");
    }
}
