using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.IO;
using System.Linq;

namespace PuddleVignette.Tests
{
    internal static class Check
    {
        public static void That(bool condition, string claim)
        {
            if (!condition)
            {
                throw new InvalidOperationException($"not true: {claim}");
            }
        }

        public static void Equal<T>(T expected, T actual) =>
            That(EqualityComparer<T>.Default.Equals(expected, actual), $"{actual} is {expected}");

        public static void Contains(string part, string text) =>
            That(text.Contains(part, StringComparison.Ordinal), $"'{text}' contains '{part}'");

        public static void SameBytes(byte[] expected, byte[] actual)
        {
            That(expected.Distinct().Count() > 16, "the expected bytes are a picture");
            Equal(expected.Length, actual.Length);
            int differing = expected.Where((value, i) => value != actual[i]).Count();
            That(differing == 0, $"no byte differs ({differing} do)");
        }

        public static void Within(int levels, byte[] expected, byte[] actual)
        {
            That(expected.Distinct().Count() > 8, "the expected bytes are a picture");
            Equal(expected.Length, actual.Length);
            int worst = expected.Zip(actual, (a, b) => Math.Abs(a - b)).Max();
            That(worst <= levels, $"no byte differs by more than {levels} (one does by {worst})");
        }

        public static T Throws<T>(Action action) where T : Exception
        {
            try
            {
                action();
            }
            catch (T error)
            {
                return error;
            }

            throw new InvalidOperationException($"no {typeof(T).Name} was thrown");
        }

        /// <summary>Warms a frame up, then runs it 1,000 times under the runtime's allocation counter.</summary>
        public static void NoGarbage(Action<int> frame)
        {
            That(Allocated(i => GC.KeepAlive(new object()), 1) > 0, "the counter sees a single object");
            Allocated(frame, 2);
            Equal(0, Allocated(frame, 1000));
        }

        /// <summary>Runs a program that must succeed, and returns what it printed.</summary>
        public static byte[] Output(string program, string arguments, string input = "")
        {
            using var process = Process.Start(new ProcessStartInfo(program, arguments)
            {
                UseShellExecute = false,
                RedirectStandardInput = true,
                RedirectStandardOutput = true,
            });
            process.StandardInput.Write(input);
            process.StandardInput.Close();
            using var output = new MemoryStream();
            process.StandardOutput.BaseStream.CopyTo(output);
            process.WaitForExit();
            That(process.ExitCode == 0, $"{program} {arguments} succeeds");
            return output.ToArray();
        }

        private static long Allocated(Action<int> frame, int count)
        {
            long before = GC.GetAllocatedBytesForCurrentThread();
            for (int i = 0; i < count; i++)
            {
                frame(i);
            }

            return GC.GetAllocatedBytesForCurrentThread() - before;
        }
    }
}
