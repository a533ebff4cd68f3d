#nullable enable
using System;
using System.Runtime.InteropServices;
using System.Text;
using PuddleVignette.Interop;
using static PuddleVignette.Interop.NativeMethods;
using static PuddleVignette.PuddleVignetteException;

namespace PuddleVignette
{
    /// <summary>Draws the vignette and the warp puddles. It holds their settings and the cached nebula.</summary>
    /// <remarks>
    /// Every member may be called from any thread, and drawing makes no garbage. A call that the library refuses
    /// throws <see cref="PuddleVignetteException"/>, writes no pixel and changes no setting.
    /// </remarks>
    public sealed unsafe class Renderer : IDisposable
    {
        /// <summary>The <see cref="VignetteOpacity"/> of a new renderer.</summary>
        public const double DefaultVignetteOpacity = PV_VIGNETTE_DEFAULT_OPACITY;

        private readonly RendererHandle _handle = new();

        /// <summary>The version of the native library that is loaded.</summary>
        public static Version LibraryVersion
        {
            get
            {
                int packed = (int)pv_version();
                return new Version(packed >> 16, (packed >> 8) & 0xff, packed & 0xff);
            }
        }

        /// <summary>The vignette's opacity in the corners, clamped to [0, 1]. Setting NaN changes nothing.</summary>
        public double VignetteOpacity
        {
            get
            {
                using var lease = _handle.Borrow();
                return pv_get_vignette_opacity(lease.Pointer);
            }
            set
            {
                using var lease = _handle.Borrow();
                pv_set_vignette_opacity(lease.Pointer, value);
            }
        }

        /// <summary>Darkens the target towards its corners.</summary>
        /// <param name="target">The pixels to draw into.</param>
        public void DrawVignette(in Target target)
        {
            using var lease = _handle.Borrow();
            fixed (byte* pixels = target.Pixels)
            {
                PvTarget nativeTarget = target.ToNative(pixels);
                ThrowIfFailed(pv_draw_vignette(lease.Pointer, &nativeTarget));
            }
        }

        /// <summary>Draws one frame of puddles, then the vignette if <see cref="Frame.Vignette"/> is set.</summary>
        /// <param name="target">The pixels to draw into.</param>
        /// <param name="frame">The puddles, the camera and the time.</param>
        /// <returns>A rectangle that holds every pixel drawn, clearing aside; all 0 when there is none.</returns>
        public PixelRect RenderWarpPuddles(in Target target, in Frame frame)
        {
            using var lease = _handle.Borrow();
            fixed (byte* pixels = target.Pixels)
            // Mono 6 cannot bind the method that `fixed` would call on a ReadOnlySpan.
            fixed (Group* groups = &MemoryMarshal.GetReference(frame.Groups))
            fixed (Member* members = &MemoryMarshal.GetReference(frame.Members))
            {
                PvTarget nativeTarget = target.ToNative(pixels);
                PvFrame nativeFrame = frame.ToNative(groups, members);
                PvRect drawn;
                ThrowIfFailed(pv_render_warp_puddles(lease.Pointer, &nativeTarget, &nativeFrame, &drawn));
                return new PixelRect(drawn.x, drawn.y, drawn.width, drawn.height);
            }
        }

        /// <summary>Sets the opacity from a percentage such as <c>?vignette=40</c>, if the URL has one.</summary>
        /// <param name="url">A URL or a bare query.</param>
        public void InitVignetteFromUrl(string url)
        {
            if (url is null)
            {
                throw new ArgumentNullException(nameof(url));
            }

            using var lease = _handle.Borrow();
            // A raw NUL would end the C string early.
            fixed (byte* text = Encoding.UTF8.GetBytes(url.Replace("\0", "%00", StringComparison.Ordinal) + "\0"))
            {
                ThrowIfFailed(pv_init_vignette_from_url(lease.Pointer, text));
            }
        }

        /// <summary>Returns a copy of the vignette's style.</summary>
        public VignetteStyle GetVignetteStyle()
        {
            using var lease = _handle.Borrow();
            var style = new PvVignetteStyle { struct_size = (uint)sizeof(PvVignetteStyle) };
            ThrowIfFailed(pv_get_vignette_style(lease.Pointer, &style));
            return new VignetteStyle(style);
        }

        /// <summary>Copies a style in. This makes no garbage, so one instance can be animated.</summary>
        /// <param name="style">The new style, or null for the default.</param>
        public void SetVignetteStyle(VignetteStyle? style)
        {
            using var lease = _handle.Borrow();
            PvVignetteStyle native = style?.Native ?? default;
            ThrowIfFailed(pv_set_vignette_style(lease.Pointer, style is null ? null : &native));
        }

        /// <summary>Returns a copy of the puddles' style.</summary>
        public PuddleStyle GetPuddleStyle()
        {
            using var lease = _handle.Borrow();
            var style = new PvPuddleStyle { struct_size = (uint)sizeof(PvPuddleStyle) };
            ThrowIfFailed(pv_get_puddle_style(lease.Pointer, &style));
            return new PuddleStyle(style);
        }

        /// <summary>Copies a style in. Only a change to a <c>Nebula</c> property rebuilds the nebula.</summary>
        /// <param name="style">The new style, or null for the default.</param>
        public void SetPuddleStyle(PuddleStyle? style)
        {
            using var lease = _handle.Borrow();
            PvPuddleStyle native = style?.Native ?? default;
            ThrowIfFailed(pv_set_puddle_style(lease.Pointer, style is null ? null : &native));
        }

        /// <summary>Sets how many threads share a draw. It never changes a pixel.</summary>
        /// <param name="count">1, the default, is the calling thread alone; 0 is one a core; at most 256.</param>
        public void SetThreads(int count)
        {
            using var lease = _handle.Borrow();
            ThrowIfFailed(pv_set_threads(lease.Pointer, Argument.Unsigned(count, nameof(count))));
        }

        /// <summary>Builds the nebula now, on a loading screen, and not in the first frame that needs it.</summary>
        public void Prepare()
        {
            using var lease = _handle.Borrow();
            ThrowIfFailed(pv_prepare(lease.Pointer));
        }

        /// <summary>Frees the nebula, scratch memory and threads. Settings stay, and the next draw rebuilds.</summary>
        public void Trim()
        {
            using var lease = _handle.Borrow();
            pv_dispose(lease.Pointer);
        }

        /// <summary>Frees the native renderer, once calls under way on other threads have returned.</summary>
        public void Dispose() => _handle.Dispose();
    }
}
