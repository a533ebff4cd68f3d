using System;
using System.IO;
using System.Linq;
using PuddleVignette.Unity;

namespace PuddleVignette.Tests
{
    /// <summary>What users' scenes hold. A field may be added here; none may be renamed, retyped or removed.</summary>
    internal static class StoredFormatTests
    {
        public static void SerializedFieldsStay()
        {
            Check.Equal("Int32 group; Single radius", Fields(typeof(WarpPuddle)));
            Check.Equal(
                "Boolean drawPuddles; Int32 activeGroup sortingOrder threads; PuddleSettings puddleStyle; " +
                "Single resolutionScale vignetteOpacity warp; String sortingLayer; VignetteSettings vignetteStyle",
                Fields(typeof(PuddleOverlay)));
            Check.Equal(
                "Boolean dither; Color color; Single innerRadius outerRadius roundness smoothness; Vector2 center",
                Fields(typeof(VignetteSettings)));
            Check.Equal(
                "Boolean mergeRims; Color arc edge glow halo nebulaAccent nebulaBase nebulaPrimary nebulaSecondary; " +
                "Int32 arcsPerMember; Single arcWidth edgeWidth glowWidth haloReach pulseDepth rippleAlpha; " +
                "UInt32 nebulaSeed",
                Fields(typeof(PuddleSettings)));
        }

        public static void ScriptGuidsStay()
        {
            Check.Contains("cf1b06ea8ef844ab9567731fa0a43e40", Meta(nameof(WarpPuddle)));
            Check.Contains("e8a33d562c384864a45321b5377043d0", Meta(nameof(PuddleOverlay)));
        }

        private static string Meta(string script) => File.ReadAllText($"bindings/unity/Runtime/{script}.cs.meta");

        private static string Fields(Type type) => string.Join("; ", type.GetFields()
            .OrderBy(field => $"{field.FieldType.Name} {field.Name}", StringComparer.Ordinal)
            .GroupBy(field => field.FieldType.Name, field => field.Name)
            .Select(names => $"{names.Key} {string.Join(" ", names)}"));
    }
}
