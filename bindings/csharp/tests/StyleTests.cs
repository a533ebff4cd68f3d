using System;
using System.Linq;

namespace PuddleVignette.Tests
{
    internal static class StyleTests
    {
        public static void EveryPropertyIsTheFieldOfItsName()
        {
            Check.That(Scene.PuddleStyle().SameAs(PuddleStyle.Parse(Scene.PuddleText)), "the text is that style");
            Check.Equal(Scene.Describe(Scene.PuddleStyle()), Scene.Describe(PuddleStyle.Parse(Scene.PuddleText)));
            Check.Equal(2.5, Scene.PuddleStyle().NebulaScale);
        }

        public static void TextComesBackAsItWent()
        {
            var style = new PuddleStyle { DriftSpeed = 0.9, Halo = new Rgba(1, 0, 0) };
            Check.Equal("halo=ff0000&drift_speed=0.9", style.ToText());
            Check.That(PuddleStyle.Parse("\ufeff Drift_Speed = 0.9 \r\nHALO=#F00").SameAs(style), "typed text is read");
            Check.That(!style.SameAs(new PuddleStyle()), "styles can differ");
            Check.That(VignetteStyle.Parse(Scene.VignetteStyle().ToText()).SameAs(Scene.VignetteStyle()), "it returns");
        }

        public static void EachPresetIsTheOneOfItsName()
        {
            PuddlePreset[] presets = Enum.GetValues(typeof(PuddlePreset)).Cast<PuddlePreset>().ToArray();
            Check.Equal(presets.Length, presets.Select(preset => new PuddleStyle(preset).ToText()).Distinct().Count());
            Check.Equal("", new PuddleStyle().ToText());
            var changed = new PuddleStyle(PuddlePreset.Ember) { Parallax = 1 };
            Check.That(changed.SameAs(PuddleStyle.Parse("preset=ember&parallax=1")), "a preset is a starting point");
        }

        public static void BadTextAndBadValuesAreNamed()
        {
            static string Refusal(Func<object> action) => Check.Throws<PuddleVignetteException>(() => action()).Message;

            Check.Contains("parallax", Refusal(() => PuddleStyle.Parse("parallax=0,5")));
            Check.Contains("deep", Refusal(() => PuddleStyle.Parse("deep\0 and more")));
            Check.Contains("halo", Refusal(() => VignetteStyle.Parse("halo=f00")));
            Check.Contains("is no preset", Refusal(() => new PuddleStyle((PuddlePreset)99)));
            Check.Contains("nebula_scale", Refusal(() => new PuddleStyle { NebulaScale = 0 }.ToText()));
            Check.Equal("text", Check.Throws<ArgumentNullException>(() => PuddleStyle.Parse(null)).ParamName);
        }
    }
}
