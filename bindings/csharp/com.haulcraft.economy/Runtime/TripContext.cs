#nullable enable
using System;
using System.Collections.Generic;

namespace Haulcraft
{
    /// <summary>Gives a robot's way.</summary>
    public delegate Way Navigator(TripContext trip);

    /// <summary>Says whether there is a way. It is asked of every candidate for work, so make it quick.</summary>
    public delegate bool TripTest(TripContext trip);

    /// <summary>A robot's trip, within one space. It lasts until the callback returns.</summary>
    public readonly ref struct TripContext
    {
        private readonly IntPtr call;
        private readonly JsonValue question;

        internal TripContext(IntPtr call, JsonValue question) => (this.call, this.question) = (call, question);

        /// <summary>The robot.</summary>
        public RobotId Robot => (RobotId)question["robot"].AsId();

        /// <summary>The coordinates of its start.</summary>
        public Position From => Coordinates(question["from"]);

        /// <summary>The coordinates of its goal.</summary>
        public Position To => Coordinates(question["to"]);

        /// <summary>The number of the space that both are in, which is 0 for the main one.</summary>
        public long Space => question["space"].AsLong();

        /// <summary>The rows of the space's map, if it has one.</summary>
        public IReadOnlyList<string>? ReadMap() => Callback.Request(call, "map").OrNull?.Map(row => row.AsString());

        /// <summary>The corners that the default navigator would give, or null if it finds no way.</summary>
        public IReadOnlyList<Position>? ShortestPath()
        {
            JsonValue corners = Callback.Request(call, "shortest_path");
            return corners.IsFalse ? null : corners.Map(Coordinates);
        }

        /// <summary>The saved values of the <c>economy</c>.</summary>
        public JsonValue ReadVars() => Callback.Vars(call);

        private static Position Coordinates(JsonValue point) => Position.Read(point, JsonValue.Null);
    }

    /// <summary>A navigator's answer.</summary>
    public readonly struct Way
    {
        private Way(JsonValue? json) => Value = json;

        /// <summary>That of the default navigator.</summary>
        public static Way Shortest => default;

        /// <summary>The game walks the robot, and reports its arrival.</summary>
        public static Way HostDriven => new Way("host");

        /// <summary>There is none.</summary>
        public static Way NoPath => new Way(false);

        internal JsonValue? Value { get; }

        /// <summary>In straight lines through these corners, of which there may be none.</summary>
        public static Way Via(params Position[] corners) =>
            new Way(JsonValue.ListOf(Economy.Given(corners), at => JsonValue.List(at.X, at.Y, at.Z)));
    }
}
