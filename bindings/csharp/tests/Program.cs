using System;
using System.Linq;
using System.Reflection;

namespace PuddleVignette.Tests
{
    /// <summary>Runs each public method of each class named *Tests, on an instance of its own.</summary>
    internal static class Program
    {
        private static int Main()
        {
            MethodInfo[] tests = typeof(Program).Assembly.GetTypes()
                .Where(type => type.Name.EndsWith("Tests", StringComparison.Ordinal))
                .SelectMany(type => type.GetMethods().Where(method => method.DeclaringType == type))
                .Where(method => method.Name != nameof(IDisposable.Dispose))
                .ToArray();
            int passed = tests.Count(Passes);
            Console.WriteLine($"{passed} of {tests.Length} tests passed");
            return passed == tests.Length && passed > 0 ? 0 : 1;
        }

        private static bool Passes(MethodInfo test)
        {
            try
            {
                object instance = test.IsStatic ? null : Activator.CreateInstance(test.DeclaringType);
                using (instance as IDisposable)
                {
                    test.Invoke(instance, null);
                }

                return true;
            }
            catch (TargetInvocationException failure)
            {
                Console.WriteLine($"FAILED {test.DeclaringType.Name}.{test.Name}: {failure.InnerException}\n");
                return false;
            }
        }
    }
}
