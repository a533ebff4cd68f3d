using PuddleVignette.Interop;

namespace PuddleVignette
{
    /// <summary>A run of <see cref="Frame.Members"/> that forms one puddle.</summary>
    public readonly struct Group
    {
        // The only field, so a span of groups goes to the library as it is.
        private readonly PvGroup _native;

        /// <summary>Describes a group. The library works out its bounds.</summary>
        /// <param name="id">Any number but -1.</param>
        /// <param name="firstMember">The index of its first member.</param>
        /// <param name="memberCount">How many members it has.</param>
        public Group(long id, int firstMember, int memberCount) => _native = new PvGroup
        {
            id = id,
            first_member = Argument.Unsigned(firstMember, nameof(firstMember)),
            member_count = Argument.Unsigned(memberCount, nameof(memberCount)),
        };

        private Group(PvGroup native) => _native = native;

        /// <summary>The number that <see cref="Frame.ActiveGroupId"/> refers to.</summary>
        public long Id => _native.id;

        /// <summary>The index of its first member.</summary>
        public int FirstMember => (int)_native.first_member;

        /// <summary>How many members it has.</summary>
        public int MemberCount => (int)_native.member_count;

        /// <summary>
        /// Returns this group with a box, in world units, that encloses its circles. When the box is out of view, the
        /// members are not read.
        /// </summary>
        public Group WithBounds(double minX, double minY, double maxX, double maxY)
        {
            PvGroup bounded = _native;
            (bounded.min_x, bounded.min_y, bounded.max_x, bounded.max_y) = (minX, minY, maxX, maxY);
            return new Group(bounded);
        }
    }
}
