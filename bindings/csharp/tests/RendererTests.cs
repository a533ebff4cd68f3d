using System;
using System.Linq;
using System.Threading.Tasks;

namespace PuddleVignette.Tests
{
    internal sealed class RendererTests : IDisposable
    {
        private readonly Renderer _renderer = new();

        public void Dispose() => _renderer.Dispose();

        public void DefaultsGiveTheBytesOfC() => Check.SameBytes(Scene.DrawnInC("defaults"), Scene.DrawnBy(_renderer));

        public void EveryOptionGivesTheBytesOfC()
        {
            _renderer.SetVignetteStyle(Scene.VignetteStyle());
            _renderer.SetPuddleStyle(Scene.PuddleStyle());
            _renderer.VignetteOpacity = 0.75;
            _renderer.SetThreads(2);
            byte[] pixels = Scene.Ground(Scene.PaddedStride);
            var target = new Target(pixels, Scene.Width, Scene.Height)
            {
                Stride = Scene.PaddedStride,
                Order = ChannelOrder.Bgra,
                Alpha = AlphaMode.Ignored,
                BottomUp = true,
                Clip = new PixelRect(7, 3, 140, 80),
            };
            var frame = new Frame(Scene.Groups, Scene.Members)
            {
                Time = 1.25,
                Warp = 0.25,
                ActiveGroupId = 5,
                CameraX = 8,
                CameraY = -3,
                Zoom = 0.75,
                Rotation = 0.3,
                PixelRatio = 1.5,
                YUp = true,
                Vignette = true,
            };
            PixelRect drawn = _renderer.RenderWarpPuddles(target, frame);
            Check.SameBytes(Scene.DrawnInC("options"), pixels);
            Check.Equal(target.Clip, drawn);
        }

        public void StylesComeBackAndNullResetsThem()
        {
            _renderer.SetVignetteStyle(Scene.VignetteStyle());
            _renderer.SetPuddleStyle(Scene.PuddleStyle());
            Check.Equal(Scene.Describe(Scene.VignetteStyle()), Scene.Describe(_renderer.GetVignetteStyle()));
            Check.Equal(Scene.Describe(Scene.PuddleStyle()), Scene.Describe(_renderer.GetPuddleStyle()));
            _renderer.SetVignetteStyle(null);
            _renderer.SetPuddleStyle(null);
            Check.Equal(Scene.Describe(new VignetteStyle()), Scene.Describe(_renderer.GetVignetteStyle()));
            Check.Equal(Scene.Describe(new PuddleStyle()), Scene.Describe(_renderer.GetPuddleStyle()));
        }

        public static void PropertiesGiveBackWhatWasSet()
        {
            Check.Equal(
                "Color rgba(0.3, 0.1, 0.2, 1), CenterX 0.4, CenterY 0.75, InnerRadius 0.1, OuterRadius 0.9, " +
                "Roundness 0.5, Smoothness 0.7, Dither True",
                Scene.Describe(Scene.VignetteStyle()));
            var member = new Member { X = 1, Y = 2, Radius = 3, ColorSeed = 4 };
            Check.Equal("X 1, Y 2, Radius 3, ColorSeed 4", Scene.Describe(member));
            Group group = new Group(1, 2, 3).WithBounds(4, 5, 6, 7);
            Check.Equal("Id 1, FirstMember 2, MemberCount 3", Scene.Describe(group));
            PuddleStyle style = Scene.PuddleStyle();
            style.MergeRims = false;
            Check.That(!style.MergeRims, "a flag can be cleared");
        }

        public void OpacityIsClampedAndIgnoresNaN()
        {
            Check.Equal(Renderer.DefaultVignetteOpacity, _renderer.VignetteOpacity);
            _renderer.VignetteOpacity = 7;
            _renderer.VignetteOpacity = double.NaN;
            Check.Equal(1, _renderer.VignetteOpacity);
        }

        public void AUrlSetsTheOpacity()
        {
            _renderer.InitVignetteFromUrl("game.html?name=Zoë&vignette=40%25#top");
            Check.Equal(0.4, _renderer.VignetteOpacity);
            _renderer.InitVignetteFromUrl("");
            _renderer.InitVignetteFromUrl("vignette=1\0px");
            Check.Equal(0.4, _renderer.VignetteOpacity);
            Check.Throws<ArgumentNullException>(() => _renderer.InitVignetteFromUrl(null));
        }

        public void BoundsOutOfViewCullAGroup()
        {
            PixelRect Drawn(Group group) =>
                _renderer.RenderWarpPuddles(Scene.Over(Scene.Ground()), new Frame(new[] { group }, Scene.Members));

            Check.That(Drawn(Scene.Groups[0]) != default, "the group is in view");
            Check.Equal(Drawn(Scene.Groups[0]), Drawn(Scene.Groups[0].WithBounds(-55, -23, 18, 35)));
            Check.Equal(default, Drawn(Scene.Groups[0].WithBounds(9000, -10, 9100, 10)));
        }

        public void DefaultTargetsAndFramesDrawNothing()
        {
            _renderer.DrawVignette(default);
            Check.Equal(default, _renderer.RenderWarpPuddles(default, Scene.Frame));
            Check.Equal(default, _renderer.RenderWarpPuddles(Scene.Over(Scene.Ground()), default));
        }

        public void ARefusalCarriesTheLibrarysMessageAndWritesNothing()
        {
            byte[] pixels = Scene.Ground();
            Member[] members = Scene.Members.ToArray();
            members[2].Radius = double.NaN;
            Refused(ErrorKind.Invalid, "members[2].radius is NaN",
                () => _renderer.RenderWarpPuddles(Scene.Over(pixels), new Frame(Scene.Groups, members)));
            Refused(ErrorKind.Invalid, "groups[1]",
                () => _renderer.RenderWarpPuddles(Scene.Over(pixels), new Frame(Scene.Groups, members.AsSpan(0, 2))));
            Refused(ErrorKind.Invalid, "size",
                () => _renderer.DrawVignette(new Target(pixels.AsSpan(1), Scene.Width, Scene.Height)));
            Refused(ErrorKind.Null, "pixels", () => _renderer.DrawVignette(Scene.Over(null)));
            Refused(ErrorKind.Limit, "width", () => _renderer.DrawVignette(new Target(pixels, 40000, 1)));
            Refused(ErrorKind.Limit, "256", () => _renderer.SetThreads(257));
            Refused(ErrorKind.Invalid, "halo_reach", () => _renderer.SetPuddleStyle(new PuddleStyle { HaloReach = 9 }));
            Check.SameBytes(Scene.Ground(), pixels);
            DefaultsGiveTheBytesOfC();
        }

        public void NegativeNumbersAreNamed()
        {
            static string Named(Action action) => Check.Throws<ArgumentOutOfRangeException>(action).ParamName;

            Check.Equal("Height", Named(() => _renderer.DrawVignette(new Target(new byte[4], 1, -1))));
            Check.Equal("Stride", Named(() => _renderer.DrawVignette(new Target(new byte[4], 1, 1) { Stride = -4 })));
            Check.Equal("memberCount", Named(() => _ = new Group(0, 0, -1)));
            Check.Equal("count", Named(() => _renderer.SetThreads(-1)));
        }

        public void EachThreadGetsItsOwnMessage() => Parallel.For(0, 200, index =>
        {
            var members = new Member[index + 1];
            members[index].X = double.NaN;
            Group[] groups = { new(0, 0, members.Length) };
            Refused(ErrorKind.Invalid, $"members[{index}].x",
                () => _renderer.RenderWarpPuddles(new Target(new byte[4], 1, 1), new Frame(groups, members)));
        });

        public void AThousandFramesMakeNoGarbage()
        {
            byte[] pixels = Scene.Ground();
            var (vignette, puddle) = (new VignetteStyle(), new PuddleStyle());
            Check.NoGarbage(i =>
            {
                vignette.Smoothness = puddle.RippleAlpha = i / 1000f;
                _renderer.SetVignetteStyle(vignette);
                _renderer.SetPuddleStyle(puddle);
                _renderer.VignetteOpacity = i / 1000.0;
                var target = new Target(pixels, Scene.Width, Scene.Height) { Clip = new PixelRect(0, 0, 99, 50) };
                var frame = new Frame(Scene.Groups, Scene.Members) { Time = i, ActiveGroupId = 5 };
                _renderer.RenderWarpPuddles(target, frame);
                _renderer.DrawVignette(target);
            });
        }

        private static void Refused(ErrorKind kind, string cause, Action action)
        {
            PuddleVignetteException error = Check.Throws<PuddleVignetteException>(action);
            Check.Contains(cause, error.Message);
            Check.Equal(kind, error.Kind);
        }
    }
}
