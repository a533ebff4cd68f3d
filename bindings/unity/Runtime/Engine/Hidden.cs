#nullable enable
using UnityEngine;

namespace PuddleVignette.Unity
{
    /// <summary>Objects that the overlay makes for itself, which no hierarchy shows and no scene saves.</summary>
    internal static class Hidden
    {
        public static T Own<T>(T made) where T : Object
        {
            made.hideFlags = HideFlags.HideAndDontSave;
            return made;
        }

        public static void Destroy(Object? owned)
        {
            if (owned == null)
            {
                return;
            }

            // Edit mode refuses Destroy, and a physics callback refuses DestroyImmediate.
            if (Application.isPlaying)
            {
                Object.Destroy(owned);
            }
            else
            {
                Object.DestroyImmediate(owned);
            }
        }
    }
}
