using System;
using System.Collections.Generic;

namespace PuddleVignette.Unity
{
    /// <summary>Lays out circles, added in any order, as a frame's groups and members. Storage is reused.</summary>
    internal sealed class PuddleBatch
    {
        // Seeds count up as circles are added, so they also make this sort stable.
        private static readonly Comparison<Circle> InDrawingOrder = (a, b) =>
            Compare(a.Group, b.Group) is int order and not 0 ? order : a.Member.ColorSeed.CompareTo(b.Member.ColorSeed);

        private readonly List<Circle> _circles = new();
        private Group[] _groups = Array.Empty<Group>();
        private Member[] _members = Array.Empty<Member>();

        public void Clear() => _circles.Clear();

        /// <summary>Circles whose groups have the same id, style and fade are joined.</summary>
        public void Add(Group group, Member member)
        {
            member.ColorSeed = (uint)_circles.Count;
            _circles.Add(new Circle { Group = group, Member = member });
        }

        public Frame ToFrame()
        {
            if (_members.Length < _circles.Count)
            {
                _members = new Member[_circles.Capacity];
                _groups = new Group[_circles.Capacity];
            }

            _circles.Sort(InDrawingOrder);
            int groupCount = 0, first = 0;
            for (int i = 0; i < _circles.Count; i++)
            {
                _members[i] = _circles[i].Member;
                Group group = _circles[i].Group;
                if (i + 1 == _circles.Count || Compare(_circles[i + 1].Group, group) != 0)
                {
                    (group.FirstMember, group.MemberCount) = (first, i + 1 - first);
                    _groups[groupCount++] = group;
                    first = i + 1;
                }
            }

            return new Frame(_groups.AsSpan(0, groupCount), _members.AsSpan(0, _circles.Count));
        }

        // The fainter is below, so a circle that fades in does not veil the puddle that it joins.
        private static int Compare(Group a, Group b) =>
            a.Id != b.Id ? a.Id.CompareTo(b.Id)
            : a.Style != b.Style ? a.Style.CompareTo(b.Style)
            : b.Fade.CompareTo(a.Fade);

        private struct Circle
        {
            public Group Group;
            public Member Member;
        }
    }
}
