#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Haulcraft
{
    /// <summary>
    /// A place. The ground is the plane of X and Y, and whole numbers are the centres of a map's cells.
    /// <c>(x, y)</c> and <c>(x, y, z)</c> convert to a place in the main space.
    /// </summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Position : IEquatable<Position>
    {
        private readonly double x;
        private readonly double y;
        private readonly double z;
        private readonly IntPtr space;

        /// <summary>A place in the space of that name, such as a cave or a floor, or else in the main one.</summary>
        public Position(double x, double y, double z = 0, string? space = null) =>
            (this.x, this.y, this.z, this.space) = (x, y, z, space is null or "" ? IntPtr.Zero : Native.Keep(space));

        /// <summary>The first coordinate.</summary>
        public double X => x;

        /// <summary>The second.</summary>
        public double Y => y;

        /// <summary>The third, which is 0 in a flat world.</summary>
        public double Z => z;

        /// <summary>Its space, or null for the main one.</summary>
        public string? Space => Native.Name(space);

        /// <summary>As an argument, for which null would mean the space that the object is in.</summary>
        internal IntPtr NativeSpace => space == IntPtr.Zero ? Native.Keep("") : space;

        /// <summary>In the main space.</summary>
        public static implicit operator Position((double X, double Y) at) => new Position(at.X, at.Y);

        /// <summary>In the main space.</summary>
        public static implicit operator Position((double X, double Y, double Z) at) => new Position(at.X, at.Y, at.Z);

        /// <summary>Whether both are the same place.</summary>
        public static bool operator ==(Position left, Position right) => left.Equals(right);

        /// <summary>Whether they are different places.</summary>
        public static bool operator !=(Position left, Position right) => !left.Equals(right);

        /// <inheritdoc/>
        public bool Equals(Position other) => (x, y, z, Space).Equals((other.x, other.y, other.z, other.Space));

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is Position other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => (x, y, z, Space).GetHashCode();

        /// <inheritdoc/>
        public override string ToString() =>
            FormattableString.Invariant($"({x}, {y}, {z}){(Space is null ? "" : " in ")}{Space}");

        internal static Position Read(JsonValue point, JsonValue space) =>
            new Position(point[0].AsDouble(), point[1].AsDouble(), point[2].AsDouble(), space.OrNull?.AsString());

        internal JsonValue WriteTo(JsonValue table, string key) =>
            table.With(key, JsonValue.List(x, y, z)).With("space", Space ?? "");
    }
}
