using UnityEditor;

namespace PuddleVignette.Unity
{
    [CustomEditor(typeof(PuddleStyleAsset))]
    [CanEditMultipleObjects]
    internal sealed class PuddleStyleAssetEditor : StyleEditor<PuddleStyleAsset>
    {
        public override void OnInspectorGUI()
        {
            // In edit mode, overlays draw again only when the scene changes, and an asset is no part of it.
            if (DrawDefaultInspector())
            {
                EditorApplication.QueuePlayerLoopUpdate();
            }

            PuddleTools(asset => asset.style);
        }
    }
}
