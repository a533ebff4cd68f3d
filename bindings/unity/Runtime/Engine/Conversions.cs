using System;
using Unity.Collections;
using Unity.Collections.LowLevel.Unsafe;
using UnityEngine;

namespace PuddleVignette.Unity
{
    /// <summary>Between Unity's types and the binding's.</summary>
    internal static class Conversions
    {
        public static Rgba ToRgba(this Color color) => new(color.r, color.g, color.b, color.a);

        public static Color ToColor(this Rgba color) => new(color.R, color.G, color.B, color.A);

        /// <summary>The texture's own memory. It is valid only until the texture is next changed or uploaded.</summary>
        public static unsafe Span<byte> Bytes(this Texture2D texture)
        {
            NativeArray<byte> bytes = texture.GetRawTextureData<byte>();
            return new Span<byte>(bytes.GetUnsafePtr(), bytes.Length);
        }
    }
}
