#nullable enable
using System;
using Unity.Collections;
using Unity.Collections.LowLevel.Unsafe;
using UnityEngine;
using Object = UnityEngine.Object;

namespace PuddleVignette.Unity
{
    /// <summary>A hidden sprite that fills a camera's view, and the texture that it shows.</summary>
    internal sealed class CameraSprite : IDisposable
    {
        private const HideFlags Hidden = HideFlags.HideAndDontSave;

        private readonly Camera _camera;
        private readonly Material _material;
        private readonly GameObject _object;
        private readonly SpriteRenderer _renderer;
        private Texture2D? _texture;
        private Sprite? _sprite;

        public CameraSprite(Camera camera)
        {
            _camera = camera;
            // Named, because a pipeline's own default material may be lit.
            _material = new Material(Shader.Find("Sprites/Default")) { hideFlags = Hidden };
            _object = new GameObject("Puddle Overlay") { hideFlags = Hidden };
            _renderer = _object.AddComponent<SpriteRenderer>();
            _renderer.sharedMaterial = _material;
        }

        public bool Visible { set => _renderer.enabled = value && _camera.enabled; }

        public View View(float resolutionScale) => _camera.orthographic
            ? new View(_camera.pixelHeight, _camera.aspect, _camera.orthographicSize, resolutionScale)
            : throw new ArgumentException("the camera's Projection is not Orthographic");

        /// <summary>Sizes the texture for the view, and puts the sprite just past the near plane.</summary>
        public void Follow(in View view, string sortingLayer, int sortingOrder)
        {
            if (_texture == null || _texture.width != view.Width || _texture.height != view.Height)
            {
                Resize(view.Width, view.Height);
            }

            Transform eye = _camera.transform;
            float depth = _camera.nearClipPlane + (_camera.farClipPlane - _camera.nearClipPlane) / 10000;
            _object.transform.SetPositionAndRotation(eye.position + eye.forward * depth, eye.rotation);
            _object.transform.localScale = new Vector3(view.WorldHeight, view.WorldHeight, 1);
            _object.layer = _camera.gameObject.layer;
            _renderer.sortingLayerName = sortingLayer;
            _renderer.sortingOrder = sortingOrder;
        }

        /// <summary>The texture's own memory. It is valid only until the next upload.</summary>
        public unsafe Span<byte> Pixels()
        {
            NativeArray<byte> bytes = _texture!.GetRawTextureData<byte>();
            return new Span<byte>(bytes.GetUnsafePtr(), bytes.Length);
        }

        public void Upload() => _texture!.Apply(updateMipmaps: false, makeNoLongerReadable: false);

        public void Dispose()
        {
            // Destroy waits for the end of a frame, and none may come when play mode is stopping.
            if (_renderer != null)
            {
                _renderer.enabled = false;
            }

            Destroy(_object);
            Destroy(_sprite);
            Destroy(_texture);
            Destroy(_material);
        }

        private void Resize(int width, int height)
        {
            Destroy(_sprite);
            Destroy(_texture);
            _texture = new Texture2D(width, height, TextureFormat.RGBA32, mipChain: false, linear: false)
            {
                hideFlags = Hidden,
                wrapMode = TextureWrapMode.Clamp,
            };
            // One world unit high, and a plain quad: the default mesh would be cut to fit today's pixels.
            var whole = new Rect(0, 0, width, height);
            _sprite = Sprite.Create(_texture, whole, new Vector2(0.5f, 0.5f), height, 0, SpriteMeshType.FullRect);
            _sprite.hideFlags = Hidden;
            _renderer.sprite = _sprite;
        }

        private static void Destroy(Object? owned)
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
