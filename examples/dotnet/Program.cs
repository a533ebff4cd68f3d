// Draws two puddles and the vignette over a plain ground, and saves the picture.
//   dotnet restore --source <folder with the .nupkg>
//   dotnet run --no-restore [puddles.tga]
using System.Runtime.InteropServices;
using PuddleVignette;

const ushort Width = 960, Height = 540;
string path = args.Length > 0 ? args[0] : "puddles.tga";

var ground = new uint[Width * Height];
Array.Fill(ground, 0xff3c6e50);
var target = new Target(MemoryMarshal.AsBytes(ground.AsSpan()), Width, Height)
{
    Order = ChannelOrder.Bgra,
    BottomUp = true,
};

Member[] members = [new(-180, 0, 130, 1), new(-40, 60, 90, 2), new(250, -80, 80, 3)];
Group[] groups =
[
    new(id: 1, firstMember: 0, memberCount: 2),
    new(id: 2, firstMember: 2, memberCount: 1) { Style = 1 },
];

using var renderer = new Renderer();
renderer.SetPuddleStyle(new PuddleStyle(PuddlePreset.Deep));
renderer.SetPuddleStyle(slot: 1, PuddleStyle.Parse("preset=ember&glow_width=30"));
renderer.RenderWarpPuddles(target, new Frame(groups, members) { Time = 1.5, SmoothWarp = true, Vignette = true });

// A TGA file is an 18-byte header and bottom-up BGRA rows, and .NET has no PNG encoder of its own.
using var file = File.Create(path);
file.Write(MemoryMarshal.AsBytes<ushort>([0, 2, 0, 0, 0, 0, Width, Height, 0x0820]));
file.Write(target.Pixels);
Console.WriteLine($"Puddle Vignette {Renderer.LibraryVersion} drew {path}");
