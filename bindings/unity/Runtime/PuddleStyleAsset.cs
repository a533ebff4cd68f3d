using UnityEngine;

namespace PuddleVignette.Unity
{
    /// <summary>A look that any number of <see cref="WarpPuddle"/>s can name.</summary>
    [CreateAssetMenu(menuName = "Puddle Vignette/Puddle Style", fileName = "Puddle Style")]
    public sealed class PuddleStyleAsset : ScriptableObject
    {
        public PuddleSettings style = new();
    }
}
