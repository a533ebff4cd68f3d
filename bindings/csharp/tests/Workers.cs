using System;
using System.IO;
using System.Linq;
using System.Threading;

namespace PuddleVignette.Tests
{
    /// <summary>The library's threads in this process: the sign, seen from outside, that a renderer is alive.</summary>
    internal static class Workers
    {
        public static void Expect(bool running) => Check.That(
            SpinWait.SpinUntil(() => AnyRunning() == running, TimeSpan.FromMinutes(1)),
            running ? "workers are running" : "no worker is left");

        private static bool AnyRunning() => Directory.GetDirectories("/proc/self/task").Any(IsWorker);

        private static bool IsWorker(string task)
        {
            try
            {
                return File.ReadAllText($"{task}/comm").StartsWith("puddle-", StringComparison.Ordinal);
            }
            catch (IOException)
            {
                return false; // It has just ended.
            }
        }
    }
}
