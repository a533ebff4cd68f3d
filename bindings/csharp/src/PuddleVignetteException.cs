using System;
using PuddleVignette.Interop;
using static PuddleVignette.Interop.NativeMethods;

namespace PuddleVignette
{
    /// <summary>Why the library refused a call.</summary>
    public enum ErrorKind
    {
        /// <summary>Something that is needed is missing, such as the pixels.</summary>
        Null = PV_ERROR_NULL,

        /// <summary>A value makes no sense: NaN, a buffer too small, members out of range.</summary>
        Invalid = PV_ERROR_INVALID,

        /// <summary>A size, count or coordinate is beyond the library's limits.</summary>
        Limit = PV_ERROR_LIMIT,

        /// <summary>Native memory ran out.</summary>
        Memory = PV_ERROR_MEMORY,

        /// <summary>A bug in the library. The pixels are unspecified, and the renderer still works.</summary>
        Internal = PV_ERROR_INTERNAL,
    }

    /// <summary>The library refused a call. The message is its own, and names the field and the cause.</summary>
    public sealed class PuddleVignetteException : Exception
    {
        private PuddleVignetteException(ErrorKind kind, string message) : base(message) => Kind = kind;

        /// <summary>The kind of failure.</summary>
        public ErrorKind Kind { get; }

        internal static unsafe void ThrowIfFailed(int status)
        {
            if (status != PV_OK)
            {
                throw new PuddleVignetteException((ErrorKind)status, Library.Text(pv_last_error()));
            }
        }
    }
}
