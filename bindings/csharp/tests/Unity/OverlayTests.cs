using System;
using System.Linq;
using System.Reflection;
using PuddleVignette.Samples;
using PuddleVignette.Unity;
using UnityEngine;
using Numerics = System.Numerics;
using Object = UnityEngine.Object;

namespace PuddleVignette.Tests
{
    /// <summary>Drives the components through the stand-in engine.</summary>
    internal sealed class OverlayTests : IDisposable
    {
        private readonly Camera _camera = new GameObject("Main Camera").AddComponent<Camera>();
        private readonly PuddleOverlay _overlay;
        private readonly Action _frame;

        public OverlayTests()
        {
            Application.isPlaying = true;
            Time.timeAsDouble = 1.25;
            Debug.Errors.Clear();
            _camera.orthographic = true;
            _camera.transform.position = new Vector3(0, 0, -10);
            Resize(320, 200); // 20 pixels a world unit.
            _overlay = _camera.gameObject.AddComponent<PuddleOverlay>();
            _frame = _overlay.Message("LateUpdate");
        }

        private static SpriteRenderer Shown => Object.Alive.OfType<SpriteRenderer>().Single();

        private static Texture2D Texture => Shown.sprite.Texture;

        public void Dispose() => Object.Alive.OfType<GameObject>().ToList().ForEach(Object.DestroyImmediate);

        public void EveryInspectorFieldGivesTheBytesOfC()
        {
            Resize(Scene.Width * 2, Scene.Height * 2);
            _camera.orthographicSize = Scene.Height / 2;
            _camera.transform.position = new Vector3(100, 200, -10);
            int[] groups = { 0, 0, 5 };
            foreach (var (member, group) in Scene.Members.Zip(groups, ValueTuple.Create))
            {
                Puddle(100 + (float)member.X, 200 + (float)member.Y, (float)member.Radius).group = group;
            }

            (_overlay.resolutionScale, _overlay.vignetteOpacity) = (0.5f, 0.75f);
            (_overlay.activeGroup, _overlay.warp) = (5, 0.25f);
            CopyByName(Scene.VignetteStyle(), _overlay.vignetteStyle);
            CopyByName(Scene.PuddleStyle(), _overlay.puddleStyle);
            Check.SameBytes(Scene.DrawnInC("unity"), Picture());
        }

        public void TheInspectorStartsAtTheLibrarysDefaults()
        {
            var (vignette, puddle) = (Scene.VignetteStyle(), Scene.PuddleStyle());
            _overlay.vignetteStyle.CopyTo(vignette);
            _overlay.puddleStyle.CopyTo(puddle);
            Check.Equal(Scene.Describe(new VignetteStyle()), Scene.Describe(vignette));
            Check.Equal(Scene.Describe(new PuddleStyle()), Scene.Describe(puddle));
        }

        public void NoSliderReachesARefusedValue()
        {
            Puddle(0, 0, 1);
            foreach (object owner in new object[] { _overlay, _overlay.vignetteStyle, _overlay.puddleStyle })
            {
                FieldInfo[] fields = owner.GetType().GetFields();
                foreach (FieldInfo field in fields.Where(each => each.IsDefined(typeof(RangeAttribute))))
                {
                    RangeAttribute range = field.GetCustomAttribute<RangeAttribute>();
                    foreach (object value in new[] { range.min, range.max, field.GetValue(owner) })
                    {
                        field.SetValue(owner, Convert.ChangeType(value, field.FieldType, null));
                        _frame();
                        Check.That(Shown.enabled, $"{field.Name} may be {value}");
                    }
                }
            }
        }

        public void APuddleAboveTheCameraIsInTheLastRows()
        {
            Puddle(4, 3, 0.5f).transform.localScale = new Vector3(1, -2, 1);
            CheckDisc(column: 240, row: 160, radius: 20);
        }

        public void ARolledCameraIsFollowed()
        {
            Puddle(0, 3, 1);
            Turn(Numerics.Vector3.UnitZ); // The camera's right is now the world's up.
            CheckDisc(column: 220, row: 100, radius: 20);
        }

        public void ACameraMayLookDownOnTheGround()
        {
            Puddle(0, 0, 1).transform.position = new Vector3(-2, 0, 3);
            _camera.transform.position = new Vector3(0, 10, 0);
            Turn(Numerics.Vector3.UnitX);
            CheckDisc(column: 120, row: 160, radius: 20);
            Check.That(Shown.transform.position.y is < 9.7f and > 9.5f, "the sprite is just past the near plane");
            Check.Equal(_camera.transform.rotation, Shown.transform.rotation);
        }

        public void TheSpriteCoversTheViewAtEverySizeAndScale()
        {
            (_overlay.sortingLayer, _overlay.sortingOrder, _camera.gameObject.layer) = ("Ground", -3, 7);
            Puddle(0, 0, 1);
            (int, int, float)[] screens = { (320, 200, 1), (333, 211, 0.5f), (97, 401, 0.3f), (1, 1, 0.125f) };
            foreach (var (width, height, scale) in screens)
            {
                Resize(width, height);
                _overlay.resolutionScale = scale;
                _frame();
                float texel = 10f / Texture.height;
                float spare = Shown.sprite.Size.x * Shown.transform.localScale.x - 10 * _camera.aspect;
                Check.That(Shown.enabled && spare > -texel / 50 && spare < texel, $"the width fits {width}x{height}");
                Check.Equal(10, Shown.sprite.Size.y * Shown.transform.localScale.y);
                Check.Equal(1, Object.Alive.OfType<Texture2D>().Count());
            }

            Check.Equal(("Ground", -3, 7), (Shown.sortingLayerName, Shown.sortingOrder, Shown.gameObject.layer));
        }

        public void AMinimisedWindowIsWaitedOut()
        {
            byte[] before = Picture();
            Resize(0, 0);
            _frame();
            Check.That(!Shown.enabled && Debug.Errors.Count == 0, "nothing is shown or logged");
            Resize(320, 200);
            Check.SameBytes(before, Picture());
        }

        public void ADomainReloadLeaksNothingAndChangesNoPixel()
        {
            Resize(1280, 800);
            _overlay.threads = 3;
            MonoBehaviour[] scripts = { _overlay, Puddle(1, 1, 2) };
            foreach (bool playing in new[] { true, false })
            {
                Application.isPlaying = playing;
                byte[] before = Picture();
                Workers.Expect(running: true);
                Array.ForEach(scripts, script => script.Send("OnDisable"));
                Workers.Expect(running: false);
                Check.That(!Object.Alive.Any(each => each.hideFlags != HideFlags.None), "every hidden object is gone");
                Check.Equal(0, WarpPuddle.Enabled.Count);
                Array.ForEach(scripts, script => script.Send("OnEnable"));
                Check.SameBytes(before, Picture());
            }
        }

        public void AStillVignetteIsUploadedOnlyWhenItChanges()
        {
            byte[] still = Picture();
            _frame();
            Check.Equal(1, Texture.Uploads);

            WarpPuddle puddle = Puddle(0, 0, 1);
            Check.That(!Picture().SequenceEqual(still), "a new puddle shows");
            Object.Destroy(puddle.gameObject);
            Check.SameBytes(still, Picture());

            foreach (FieldInfo field in typeof(VignetteSettings).GetFields())
            {
                int uploads = Texture.Uploads;
                field.SetValue(_overlay.vignetteStyle, ValueFor(field, Scene.VignetteStyle()));
                _frame();
                Check.That(Texture.Uploads == uploads + 1, $"a change of {field.Name} is drawn");
            }

            _overlay.vignetteOpacity = 0;
            Check.That(Picture().All(value => value == 0), "opacity 0 leaves nothing");
        }

        public void PuddlesAreLeftOutOnRequestAndInPrefabMode()
        {
            byte[] vignette = Picture();
            WarpPuddle puddle = Puddle(0, 0, 1);
            (_overlay.drawPuddles, _overlay.warp) = (false, 1);
            Check.SameBytes(vignette, Picture());
            (_overlay.drawPuddles, puddle.InPrefabMode) = (true, true);
            Check.SameBytes(vignette, Picture());
        }

        public void AProblemIsLoggedOnceAndCanBeMended()
        {
            WarpPuddle puddle = Puddle(0, 0, 1);
            byte[] before = Picture();
            _camera.orthographic = false;
            _frame();
            _frame();
            Check.Contains("not Orthographic", Debug.Errors.Single());
            (_camera.orthographic, puddle.radius) = (true, float.NaN);
            _frame();
            Check.Contains("radius is NaN", Debug.Errors[1]);
            Check.That(!Shown.enabled, "a stale picture is hidden");
            puddle.radius = 1;
            Check.SameBytes(before, Picture());
        }

        public void AThousandFramesMakeNoGarbage()
        {
            Resize(80, 50);
            WarpPuddle[] puddles = Enumerable.Range(0, 40).Select(i => Puddle(i - 20, 0, 1)).ToArray();
            Check.NoGarbage(i =>
            {
                puddles[i % 40].group = i % 7;
                (_overlay.drawPuddles, _overlay.vignetteOpacity) = (i % 10 < 8, i / 1000f);
                _frame();
            });
            Check.Equal(1002, Texture.Uploads);
        }

        public void TheSampleWarpsInAndOut()
        {
            WarpDemo demo = _camera.gameObject.AddComponent<WarpDemo>();
            demo.Send("Start");
            bool CoversTheView(double time)
            {
                Time.timeAsDouble = time;
                demo.Send("Update");
                return Picture().Where((_, i) => i % 4 == 3).All(alpha => alpha == 255);
            }

            Check.Equal((false, true, false), (CoversTheView(0), CoversTheView(5), CoversTheView(10)));
        }

        private static WarpPuddle Puddle(float x, float y, float radius)
        {
            WarpPuddle puddle = new GameObject("Puddle").AddComponent<WarpPuddle>();
            (puddle.transform.position, puddle.radius) = (new Vector3(x, y, 0), radius);
            return puddle;
        }

        private static void CopyByName(object style, object settings) =>
            Array.ForEach(settings.GetType().GetFields(), field => field.SetValue(settings, ValueFor(field, style)));

        private static object ValueFor(FieldInfo field, object style)
        {
            if (style is VignetteStyle vignette && field.Name == "center")
            {
                return new Vector2(vignette.CenterX, 1 - vignette.CenterY);
            }

            string property = char.ToUpperInvariant(field.Name[0]) + field.Name[1..];
            object value = style.GetType().GetProperty(property).GetValue(style);
            return value is Rgba color ? new Color(color.R, color.G, color.B, color.A) : value;
        }

        private void Resize(int width, int height) =>
            (_camera.pixelHeight, _camera.aspect) = (height, (float)width / height);

        private void Turn(Numerics.Vector3 axis) => _camera.transform.rotation =
            new Quaternion { Value = Numerics.Quaternion.CreateFromAxisAngle(axis, MathF.PI / 2) };

        private byte[] Picture()
        {
            _frame();
            Check.That(Shown.enabled, $"the overlay is shown ({string.Join("; ", Debug.Errors)})");
            return Texture.Uploaded.ToArray();
        }

        /// <summary>Checks the centre, in rows of memory, and the size of all that is opaque.</summary>
        private void CheckDisc(int column, int row, int radius)
        {
            byte[] picture = Picture();
            int[] opaque = Enumerable.Range(0, picture.Length / 4).Where(i => picture[i * 4 + 3] == 255).ToArray();
            double x = opaque.Average(i => i % Texture.width + 0.5), y = opaque.Average(i => i / Texture.width + 0.5);
            double size = Math.Sqrt(opaque.Length / Math.PI);
            Check.That(Math.Abs(x - column) < 0.5 && Math.Abs(y - row) < 0.5, $"({x}, {y}) is ({column}, {row})");
            Check.That(Math.Abs(size - radius) < 2, $"the radius {size} is {radius}");
        }
    }
}
