using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;

namespace PuddleVignette.Tests
{
    /// <summary>A program that was compiled against a release finds every member that it could have used.</summary>
    internal static class ReleasedApiTests
    {
        public static void EveryReleasedMemberStays()
        {
            string[] files = Directory.GetFiles("bindings/csharp/tests/released");
            string[] released = files.SelectMany(File.ReadLines).ToArray();
            Check.That(released.Length > 100, "the releases are listed");
            Check.Equal("", string.Join("\n", released.Except(Members(typeof(Renderer).Assembly))));
        }

        private static IEnumerable<string> Members(Assembly assembly) =>
            from type in assembly.GetExportedTypes()
            from member in type.GetMembers()
            where member.DeclaringType == type && member is MethodBase or FieldInfo { IsLiteral: true }
            select $"{type.Name}.{member.Name}{Signature(member)}";

        private static string Signature(MemberInfo member) => member is MethodBase method
            ? $"({string.Join(", ", method.GetParameters().Select(Declaration))})" +
                (method is MethodInfo { ReturnType: Type result } ? $": {result.Name}" : "")
            : FormattableString.Invariant($" = {((FieldInfo)member).GetRawConstantValue()}");

        private static string Declaration(ParameterInfo each) => $"{each.ParameterType.Name} {each.Name}";
    }
}
