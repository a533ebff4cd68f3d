using System;
using PuddleVignette.Unity;
using UnityEngine;

namespace PuddleVignette.Samples
{
    /// <summary>Add this to the main camera and press Play: it warps into a puddle, across, and out.</summary>
    [RequireComponent(typeof(PuddleOverlay))]
    public sealed class WarpDemo : MonoBehaviour
    {
        private const float SecondsAStep = 3;

        private PuddleOverlay _overlay;
        private PuddleStyleAsset _ember;
        private WarpPuddle _lake, _moon, _fire;
        private float _clock;
        private int _step;

        private void Start()
        {
            GetComponent<Camera>().orthographic = true;
            _overlay = GetComponent<PuddleOverlay>();
            _overlay.puddleStyle.ApplyPreset(PuddlePreset.Deep);
            _ember = ScriptableObject.CreateInstance<PuddleStyleAsset>();
            _ember.style.ApplyPreset(PuddlePreset.Ember);

            _lake = Spawn(group: 0, radius: 2.4f, x: -2, y: 0);
            _moon = Spawn(group: 0, radius: 1.1f, x: 0, y: 0);
            _fire = Spawn(group: 1, radius: 1.8f, x: 4, y: 1.5f);
            _fire.style = _ember;
        }

        private void Update()
        {
            _clock += Time.deltaTime;
            _moon.transform.position = new Vector3(-2 + 2.8f * MathF.Cos(_clock), 2.4f * MathF.Sin(_clock), 0);
            _fire.opacity = Math.Min(_clock, 1);
            if (_clock < (_step + 1) * SecondsAStep)
            {
                return;
            }

            switch (_step++ % 3)
            {
                case 0:
                    _overlay.Enter(_lake);
                    break;
                case 1:
                    _overlay.Enter(_fire);
                    break;
                default:
                    _overlay.Exit();
                    break;
            }
        }

        private void OnDestroy() => Destroy(_ember);

        private static WarpPuddle Spawn(int group, float radius, float x, float y)
        {
            WarpPuddle puddle = new GameObject("Puddle").AddComponent<WarpPuddle>();
            puddle.group = group;
            puddle.radius = radius;
            puddle.transform.position = new Vector3(x, y, 0);
            return puddle;
        }
    }
}
