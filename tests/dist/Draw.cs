// Draws and saves the picture of draw.c.
using PuddleVignette;

static class Draw
{
    static void Main()
    {
        var rgba = new byte[320 * 180 * 4];
        var target = new Target(rgba, 320, 180) { Alpha = AlphaMode.Premultiplied };
        Member[] members = { new Member(0, 0, 60, 7) };
        Group[] groups = { new Group(1, 0, 1) };
        using var renderer = new Renderer();
        renderer.RenderWarpPuddles(target, new Frame(groups, members) { Time = 1.5, Vignette = true });
        System.IO.File.WriteAllBytes("picture", rgba);
    }
}
