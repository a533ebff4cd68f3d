using System;
using System.Runtime.InteropServices;

namespace PuddleVignette.Interop
{
    /// <summary>Owns a native renderer, and destroys it when disposed of or finalised.</summary>
    internal sealed unsafe class RendererHandle : SafeHandle
    {
        public RendererHandle() : base(IntPtr.Zero, ownsHandle: true)
        {
            Library.Require();
            PvRenderer* renderer;
            PuddleVignetteException.ThrowIfFailed(NativeMethods.pv_renderer_create(&renderer));
            SetHandle((IntPtr)renderer);
        }

        public override bool IsInvalid => handle == IntPtr.Zero;

        public Lease Borrow() => IsClosed ? throw new ObjectDisposedException(nameof(Renderer)) : new Lease(this);

        protected override bool ReleaseHandle()
        {
            NativeMethods.pv_renderer_destroy((PvRenderer*)handle);
            return true;
        }

        /// <summary>Keeps the renderer alive through a call, against both Dispose and the finaliser.</summary>
        internal readonly ref struct Lease
        {
            private readonly RendererHandle _owner;

            public Lease(RendererHandle owner)
            {
                bool added = false;
                owner.DangerousAddRef(ref added);
                _owner = owner;
            }

            public PvRenderer* Pointer => (PvRenderer*)_owner.handle;

            public void Dispose() => _owner.DangerousRelease();
        }
    }
}
