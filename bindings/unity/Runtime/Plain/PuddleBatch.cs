using System;
using System.Collections.Generic;

namespace PuddleVignette.Unity
{
    /// <summary>Lays out circles, added in any order, as a frame's groups and members. Storage is reused.</summary>
    internal sealed class PuddleBatch
    {
        // Seeds count up as circles are added, so they also make this sort stable.
        private static readonly Comparison<Circle> ByGroup = (a, b) =>
            a.Group != b.Group ? a.Group.CompareTo(b.Group) : a.Member.ColorSeed.CompareTo(b.Member.ColorSeed);

        private readonly List<Circle> _circles = new();
        private Group[] _groups = Array.Empty<Group>();
        private Member[] _members = Array.Empty<Member>();

        public bool IsEmpty => _circles.Count == 0;

        public void Clear() => _circles.Clear();

        public void Add(int group, double x, double y, double radius) =>
            _circles.Add(new Circle { Group = group, Member = new Member(x, y, radius, (uint)_circles.Count) });

        public Frame ToFrame()
        {
            if (_members.Length < _circles.Count)
            {
                _members = new Member[_circles.Capacity];
                _groups = new Group[_circles.Capacity];
            }

            _circles.Sort(ByGroup);
            int groupCount = 0, first = 0;
            for (int i = 0; i < _circles.Count; i++)
            {
                _members[i] = _circles[i].Member;
                if (i + 1 == _circles.Count || _circles[i + 1].Group != _circles[i].Group)
                {
                    _groups[groupCount++] = new Group(_circles[i].Group, first, i + 1 - first);
                    first = i + 1;
                }
            }

            return new Frame(_groups.AsSpan(0, groupCount), _members.AsSpan(0, _circles.Count));
        }

        private struct Circle
        {
            public int Group;
            public Member Member;
        }
    }
}
