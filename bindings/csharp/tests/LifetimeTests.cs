using System;
using System.Threading;
using System.Threading.Tasks;

namespace PuddleVignette.Tests
{
    internal static class LifetimeTests
    {
        public static void DisposeDestroysTheRendererOnce()
        {
            Renderer renderer = WithWorkers();
            renderer.Dispose();
            renderer.Dispose();
            Workers.Expect(running: false);
            Check.Equal("Renderer", Check.Throws<ObjectDisposedException>(() => Scene.DrawnBy(renderer)).ObjectName);
            Check.Throws<ObjectDisposedException>(() => _ = renderer.VignetteOpacity);
        }

        public static void TheFinaliserDestroysAForgottenRenderer()
        {
            // On a thread that ends, because Mono takes any stale word on a stack for a reference.
            var forgetful = new Thread(() => WithWorkers());
            forgetful.Start();
            forgetful.Join();
            GC.Collect();
            GC.WaitForPendingFinalizers();
            Workers.Expect(running: false);
        }

        public static void TrimStopsTheWorkersAndChangesNoPixel()
        {
            using Renderer renderer = WithWorkers();
            renderer.Trim();
            Workers.Expect(running: false);
            Check.SameBytes(Scene.DrawnInC("defaults"), Scene.DrawnBy(renderer));
        }

        public static void DisposeDuringADrawLetsItFinish()
        {
            static byte[] Draw(Renderer renderer)
            {
                var pixels = new byte[1024 * 1024 * 4];
                var frame = new Frame(Scene.Groups, Scene.Members) { Zoom = 9 };
                renderer.RenderWarpPuddles(new Target(pixels, 1024, 1024), frame);
                return pixels;
            }

            using var renderer = new Renderer();
            byte[] expected = Draw(renderer), last = null;
            Task drawing = Task.Run(() => Check.Throws<ObjectDisposedException>(() =>
            {
                while (true)
                {
                    renderer.Trim(); // So that nearly all the time is spent inside the library.
                    Volatile.Write(ref last, Draw(renderer));
                }
            }));
            SpinWait.SpinUntil(() => Volatile.Read(ref last) != null || drawing.IsCompleted);
            Thread.Sleep(5);
            renderer.Dispose();
            drawing.Wait();
            Check.SameBytes(expected, last);
        }

        private static Renderer WithWorkers()
        {
            var renderer = new Renderer();
            renderer.SetThreads(3);
            renderer.DrawVignette(new Target(new byte[1024 * 1024 * 4], 1024, 1024));
            Workers.Expect(running: true);
            return renderer;
        }
    }
}
