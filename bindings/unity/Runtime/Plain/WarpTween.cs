#nullable enable
using System;
using System.Collections.Generic;

namespace PuddleVignette.Unity
{
    /// <summary>Leads the warp into a group, from one group to another, and out, with no jump on the way.</summary>
    internal sealed class WarpTween
    {
        // What the player has entered and not yet left, latest last.
        private readonly List<(object Puddle, int Group)> _entered = new();

        // How far each group stays when the world goes. Any other is at 0.
        private readonly List<(int Group, float Inside)> _insides = new() { (0, 1) };

        private float? _goal;
        private float _seconds;

        public float Warp { get; private set; }

        public int Group { get; private set; }

        /// <summary>Takes over values that a script or an animation has set, which act at once.</summary>
        public void Adopt(float warp, int group)
        {
            if (!warp.Equals(Warp))
            {
                (Warp, _goal) = (warp, null);
            }

            if (group != Group)
            {
                _entered.Clear();
                CutTo(group);
            }
        }

        public void Enter(object puddle, int group, float seconds)
        {
            _seconds = Checked(seconds);
            Remove(puddle);
            _entered.Add((puddle, group));
            HeadForTheLatest();
        }

        /// <summary>Leaves one puddle, or with null all of them.</summary>
        public void Exit(object? puddle, float seconds)
        {
            _seconds = Checked(seconds);
            Remove(puddle);
            HeadForTheLatest();
        }

        /// <summary>Leaves the groups that are no more.</summary>
        public void ExitUnless(Predicate<int> groupExists)
        {
            for (int i = _entered.Count - 1; i >= 0; i--)
            {
                if (!groupExists(_entered[i].Group))
                {
                    Exit(_entered[i].Puddle, _seconds);
                }
            }
        }

        /// <summary>Moves on at a steady rate. Returns true on arrival, at a warp of 0 or 1.</summary>
        public bool Advance(float elapsed)
        {
            float step = _seconds > 0 ? elapsed / _seconds : 1;
            for (int i = _insides.Count - 1; i >= 0; i--)
            {
                (int group, float inside) = _insides[i];
                _insides[i] = (group, MoveTowards(inside, group == Group ? 1 : 0, step));
                if (group != Group && _insides[i].Inside == 0)
                {
                    _insides.RemoveAt(i);
                }
            }

            if (_goal is not float goal)
            {
                return false;
            }

            Warp = MoveTowards(Warp > 0 ? Math.Min(Warp, 1) : 0, goal, step);
            _goal = IsAt(goal) ? null : goal;
            return _goal is null;
        }

        public float Inside(int group) => IndexOf(group) is int index and >= 0 ? _insides[index].Inside : 0;

        private static float Checked(float seconds) =>
            seconds >= 0 ? seconds : throw new ArgumentOutOfRangeException(nameof(seconds), seconds, "not 0 or more");

        private static float MoveTowards(float value, float goal, float step) =>
            Math.Clamp(goal, value - step, value + step);

        private bool IsAt(float goal) => Warp == goal && (goal == 0 || Inside(Group) == 1);

        private void HeadForTheLatest()
        {
            float goal = _entered.Count > 0 ? 1 : 0;
            if (goal == 1)
            {
                Group = _entered[^1].Group;
                if (Warp <= 0)
                {
                    CutTo(Group); // From outside, there is no other group to fade from.
                }
                else if (IndexOf(Group) < 0)
                {
                    _insides.Add((Group, 0));
                }
            }

            _goal = IsAt(goal) ? null : goal;
        }

        private void CutTo(int group)
        {
            Group = group;
            _insides.Clear();
            _insides.Add((group, 1));
        }

        private int IndexOf(int group)
        {
            int index = _insides.Count - 1;
            while (index >= 0 && _insides[index].Group != group)
            {
                index--;
            }

            return index;
        }

        private void Remove(object? puddle) =>
            _entered.RemoveAll(entry => puddle is null || ReferenceEquals(entry.Puddle, puddle));
    }
}
