using System;
using System.Buffers;

namespace PuddleVignette.Interop
{
    /// <summary>A frame as C takes it, where groups and their states are two arrays. Their memory is pooled.</summary>
    internal readonly unsafe ref struct PinnedFrame
    {
        private readonly byte[] _rented;
        private readonly MemoryHandle _pin;

        public PinnedFrame(in Frame frame, Member* pinnedMembers)
        {
            int count = frame.Groups.Length;
            // One word more, to align the start: a 32-bit runtime aligns an array's bytes only to 4.
            _rented = ArrayPool<byte>.Shared.Rent(checked(count * (sizeof(PvGroup) + sizeof(PvGroupState)) + 8));
            _pin = _rented.AsMemory().Pin();
            var groups = (PvGroup*)(((nuint)_pin.Pointer + 7) & ~(nuint)7);
            var states = (PvGroupState*)(groups + count);
            Group.Split(frame.Groups, groups, states);
            Native = frame.ToNative(groups, states, pinnedMembers);
        }

        public PvFrame Native { get; }

        public void Dispose()
        {
            _pin.Dispose();
            ArrayPool<byte>.Shared.Return(_rented);
        }
    }
}
