#nullable enable
using System;
using UnityEngine;

namespace PuddleVignette.Unity
{
    /// <summary>Keeps styles in a renderer's slots: the overlay's own in slot 0, assets in the rest.</summary>
    internal sealed class StyleSlots
    {
        /// <summary>Frames that an unused style keeps its nebula, so that a respawn brings no hitch.</summary>
        public const int Patience = 3600;

        private readonly Renderer _renderer;
        private readonly PuddleStyle _style = new();
        private readonly Slot[] _slots = new Slot[Renderer.StyleSlots];
        private long _frame;

        public StyleSlots(Renderer renderer) => _renderer = renderer;

        public void BeginFrame(PuddleSettings own)
        {
            _frame++;
            Load(0, own);
            for (int slot = 1; slot < _slots.Length; slot++)
            {
                if (_slots[slot].Asset is not null && _frame - _slots[slot].LastUsed > Patience)
                {
                    _renderer.SetPuddleStyle(slot, null);
                    _renderer.ClearPuddlePicture(slot);
                    _slots[slot] = default;
                }
            }
        }

        /// <summary>The slot that has this asset's style as it is in this frame.</summary>
        public int Of(PuddleStyleAsset? asset)
        {
            if (asset == null)
            {
                return 0;
            }

            int slot = Choose(asset);
            if (_slots[slot].LastUsed != _frame)
            {
                (_slots[slot].Asset, _slots[slot].LastUsed) = (asset, _frame);
                try
                {
                    Load(slot, asset.style);
                }
                catch (Exception error) when (error is PuddleVignetteException or ArgumentException)
                {
                    throw new ArgumentException($"in the style asset \"{asset.name}\", {error.Message}", error);
                }
            }

            return slot;
        }

        /// <summary>The asset's own slot, or else the one that has been unused for longest.</summary>
        private int Choose(PuddleStyleAsset asset)
        {
            int oldest = 1;
            for (int slot = 1; slot < _slots.Length; slot++)
            {
                if (ReferenceEquals(_slots[slot].Asset, asset))
                {
                    return slot;
                }

                oldest = _slots[slot].LastUsed < _slots[oldest].LastUsed ? slot : oldest;
            }

            return _slots[oldest].LastUsed != _frame
                ? oldest
                : throw new ArgumentException($"the enabled puddles name more than {_slots.Length - 1} style assets");
        }

        private void Load(int slot, PuddleSettings settings)
        {
            settings.CopyTo(_style);
            _renderer.SetPuddleStyle(slot, _style);
            _slots[slot].Picture.Follow(settings.picture, _renderer, slot);
        }

        private struct Slot
        {
            public PuddleStyleAsset? Asset;
            public long LastUsed;
            public SlotPicture Picture;
        }
    }
}
