using System;
using PuddleVignette.Interop;
using static PuddleVignette.Interop.NativeMethods;
using static PuddleVignette.PuddleVignetteException;

namespace PuddleVignette
{
    /// <summary>The look of the puddles. An alpha of 0 turns a decoration off.</summary>
    /// <remarks><see cref="Renderer.SetPuddleStyle(PuddleStyle)"/> checks the ranges and puts it to use.</remarks>
    public sealed unsafe partial class PuddleStyle
    {
        private PvPuddleStyle _native;

        /// <summary>Starts from the default style, which is <see cref="PuddlePreset.Classic"/>.</summary>
        public PuddleStyle() : this(PuddlePreset.Classic)
        {
        }

        /// <summary>Starts from a preset.</summary>
        public PuddleStyle(PuddlePreset preset) : this(Parse(preset.ToString()).Native)
        {
        }

        internal PuddleStyle(PvPuddleStyle native) => _native = native;

        internal PvPuddleStyle Native => _native;

        /// <summary>Reads style text, such as <c>preset=deep&amp;halo=#ff8000cc</c>, or a preset's name.</summary>
        /// <exception cref="PuddleVignetteException">A key or a value is bad. The message names it.</exception>
        public static PuddleStyle Parse(string text)
        {
            Library.Require();
            var style = new PvPuddleStyle { struct_size = (uint)sizeof(PvPuddleStyle) };
            fixed (byte* query = Argument.Query(text, nameof(text)))
            {
                ThrowIfFailed(pv_parse_puddle_style(query, &style));
            }

            return new PuddleStyle(style);
        }

        /// <summary>Writes what differs from the default, as text that every binding parses.</summary>
        /// <exception cref="PuddleVignetteException">A property is out of its range.</exception>
        public string ToText()
        {
            PvPuddleStyle style = _native;
            byte* text = stackalloc byte[(int)PV_STYLE_TEXT_MAX];
            ThrowIfFailed(pv_format_puddle_style(&style, text, PV_STYLE_TEXT_MAX));
            return Library.Text(text);
        }

        /// <summary>Whether every property has the same value in both. This makes no garbage.</summary>
        public bool SameAs(PuddleStyle other) =>
            Library.SameBytes(_native, (other ?? throw new ArgumentNullException(nameof(other)))._native);
    }
}
