using System;
using System.Runtime.InteropServices;

namespace PuddleVignette.Interop
{
    /// <summary>Finding the native library, and reading what it returns.</summary>
    internal static unsafe class Library
    {
        /// <summary>Call before any other use of the library. Returns its version, packed.</summary>
        public static uint Require()
        {
            try
            {
                return NativeMethods.pv_version();
            }
            catch (DllNotFoundException error)
            {
                // The runtime's own message lists the paths that it tried, and reads like a broken install.
                throw new DllNotFoundException(
                    $"Puddle Vignette has no native library for this platform ({RuntimeInformation.OSDescription}, " +
                    $"{RuntimeInformation.ProcessArchitecture}), or it was not deployed with the program. The " +
                    "package's README lists the platforms. For another, build the puddle_vignette library from " +
                    "source and put it beside the program.",
                    error);
            }
        }

        public static string Text(byte* terminated) => Marshal.PtrToStringUTF8((IntPtr)terminated);

        /// <summary>The library's structs have no padding, so this compares their fields.</summary>
        public static bool SameBytes<T>(T left, T right) where T : unmanaged =>
            new Span<byte>(&left, sizeof(T)).SequenceEqual(new Span<byte>(&right, sizeof(T)));
    }
}
