#nullable enable
using System;
using System.Collections.Generic;

namespace PuddleVignette.Unity
{
    /// <summary>Lends sprites for a frame, each little larger than asked, so that an upload is little larger.</summary>
    internal sealed class SpritePool : IDisposable
    {
        /// <summary>Frames that a sprite is kept unused, so that a puddle that pulses makes no new textures.</summary>
        public const int Patience = 300;

        private readonly SpriteFactory _create;
        private readonly List<Entry> _entries = new();
        private long _frame = 1;

        public SpritePool(SpriteFactory create) => _create = create;

        /// <summary>A sprite of at least this size, as far as the view's allows.</summary>
        public ISprite Borrow(in View view, int width, int height)
        {
            (width, height) = (Math.Min(SizeClass(width), view.Width), Math.Min(SizeClass(height), view.Height));
            foreach (Entry entry in _entries)
            {
                if (entry.LastUsed != _frame && entry.Sprite.Width == width && entry.Sprite.Height == height)
                {
                    entry.LastUsed = _frame;
                    return entry.Sprite;
                }
            }

            ISprite sprite = _create(Layer.Puddles, width, height);
            _entries.Add(new Entry(sprite) { LastUsed = _frame });
            return sprite;
        }

        /// <summary>Hides the sprites that this frame did not borrow, and frees those of no more use.</summary>
        public void EndFrame(in View view)
        {
            for (int i = _entries.Count - 1; i >= 0; i--)
            {
                (ISprite sprite, long idle) = (_entries[i].Sprite, _frame - _entries[i].LastUsed);
                // Dragging a window's edge would otherwise leave a screen-sized texture behind on every frame.
                if (idle > Patience || !IsSize(sprite.Width, view.Width) || !IsSize(sprite.Height, view.Height))
                {
                    sprite.Dispose();
                    _entries.RemoveAt(i);
                }
                else if (idle > 0)
                {
                    sprite.Hide();
                }
            }

            _frame++;
        }

        public void Dispose() => _entries.ForEach(entry => entry.Sprite.Dispose());

        private static bool IsSize(int length, int limit) => length == Math.Min(SizeClass(length), limit);

        /// <summary>Rounds up to 32, 48, 64, 96, 128, 192 and so on.</summary>
        private static int SizeClass(int length)
        {
            int power = 32;
            while (power * 3 / 2 < length)
            {
                power *= 2;
            }

            return length <= power ? power : power * 3 / 2;
        }

        private sealed class Entry
        {
            public Entry(ISprite sprite) => Sprite = sprite;

            public ISprite Sprite { get; }

            public long LastUsed { get; set; }
        }
    }
}
