using System;
using UnityEngine;

namespace PuddleVignette.Unity
{
    /// <summary>A <see cref="PuddleStyle"/> as the Inspector shows it and a scene saves it.</summary>
    [Serializable]
    public sealed partial class PuddleSettings
    {
        [Tooltip("Shown in the nebula's place, and repeated as it is. It need not be readable.")]
        public Texture2D picture;

        /// <summary>Every field but the picture, as the style text that all of the library's hosts share.</summary>
        /// <exception cref="PuddleVignetteException">A key or a value is bad. Nothing is changed.</exception>
        public string Text
        {
            get
            {
                var style = new PuddleStyle();
                CopyTo(style);
                return style.ToText();
            }
            set => CopyFrom(PuddleStyle.Parse(value));
        }

        /// <summary>Gives every field but the picture a preset's value.</summary>
        public void ApplyPreset(PuddlePreset preset) => CopyFrom(new PuddleStyle(preset));
    }
}
