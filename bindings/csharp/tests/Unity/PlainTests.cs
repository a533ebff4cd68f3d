using System.Linq;
using PuddleVignette.Unity;

namespace PuddleVignette.Tests
{
    /// <summary>The package's logic that needs no engine.</summary>
    internal static class PlainTests
    {
        public static void AtFullScaleTheTextureIsTheScreen()
        {
            (int, int)[] screens = { (1920, 1080), (1366, 768), (1170, 2532), (7680, 4320), (5120, 1440) };
            foreach (var (width, height) in screens)
            {
                var view = new View(height, (float)width / height, 5, 1);
                Check.Equal((width, height, 1.0, height / 10.0), (view.Width, view.Height, view.PixelRatio, view.Zoom));
            }
        }

        public static void AScaleFromAScriptIsClamped() => Check.Equal(
            "100 100 100 800",
            string.Join(" ", new[] { 0, -1, float.NaN, 50 }.Select(scale => new View(800, 1, 5, scale).Height)));

        public static void CirclesAreGroupedByNumberAndKeepTheirOrder()
        {
            var batch = new PuddleBatch();
            foreach (int count in new[] { 3, 100, 0, 40 })
            {
                static int GroupOf(int index) => index * 7 % 5 * 10;

                batch.Clear();
                int[] added = Enumerable.Range(0, count).ToArray();
                added.ToList().ForEach(i => batch.Add(new Group { Id = GroupOf(i) }, new Member(i, 0, 1)));
                Frame frame = batch.ToFrame();
                Member[] members = frame.Members.ToArray();
                var expected =
                    from run in added.GroupBy(GroupOf)
                    orderby run.Key
                    select $"{run.Key}: {string.Join(" ", run)}";
                var actual =
                    from each in frame.Groups.ToArray()
                    let run = members.Skip(each.FirstMember).Take(each.MemberCount)
                    select $"{each.Id}: {string.Join(" ", run.Select(member => member.X))}";
                Check.Equal(string.Join("; ", expected), string.Join("; ", actual));
            }
        }
    }
}
