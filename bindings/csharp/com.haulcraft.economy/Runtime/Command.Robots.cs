#nullable enable
using System.Collections.Generic;
using System.Linq;

namespace Haulcraft
{
    // Robots and maps.
    public partial class Command
    {
        /// <summary>Turns a robot's item into the robot, and names it if it is new.</summary>
        public static Command<RobotId> Deploy(Ref<ActorId> actor, string item, Position to, string? robot = null) =>
            Of("deploy", ("actor", actor.Value), ("item", item), ("robot", robot))
                .Placed("to", to).Giving(json => (RobotId)json.AsId());

        /// <summary>Ends a robot's errand and carries it.</summary>
        public static Command Lift(Ref<RobotId> robot, Ref<ActorId> actor = default) =>
            Of("lift", ("robot", robot.Value), ("actor", actor.Value));

        /// <summary>Stands a carried robot at a new home.</summary>
        public static Command SetDown(Ref<RobotId> robot, Position to) =>
            Of("set_down", ("robot", robot.Value)).Placed("to", to);

        /// <summary>Stands a robot at a new home, with its cargo.</summary>
        public static Command Teleport(Ref<RobotId> robot, Position to) =>
            Of("teleport", ("robot", robot.Value)).Placed("to", to);

        /// <summary>Drops a robot's cargo and hat, and puts it ashore, wet and out of fuel.</summary>
        public static Command Drown(Ref<RobotId> robot, Position to) =>
            Of("drown", ("robot", robot.Value)).Placed("to", to);

        /// <summary>Repairs a robot with the actor's items.</summary>
        public static Command Repair(Ref<RobotId> robot, Ref<ActorId> actor) =>
            Of("repair", ("robot", robot.Value), ("actor", actor.Value));

        /// <summary>Offers a robot an item, such as a hat, and gives whether it was accepted.</summary>
        public static Command<bool> Give(Ref<RobotId> robot, Ref<ActorId> actor, string item) =>
            Of("give", ("robot", robot.Value), ("actor", actor.Value), ("item", item)).Giving(json => json.AsBool());

        /// <summary>Sets how wet a robot is, from 0 to 1.</summary>
        public static Command SetWetness(Ref<RobotId> robot, double wetness) =>
            Of("set_wetness", ("robot", robot.Value), ("wetness", wetness));

        /// <summary>Mutes a robot's cues.</summary>
        public static Command Sleep(Ref<RobotId> robot) => Of("sleep", ("robot", robot.Value));

        /// <summary>Lets a robot make cues again.</summary>
        public static Command Wake(Ref<RobotId> robot) => Of("wake", ("robot", robot.Value));

        /// <summary>Keeps a ground stack from robots, or lets them have it again.</summary>
        public static Command Forbid(GroundId stack, bool forbidden = true) =>
            Of("forbid", ("stack", stack), ("forbidden", forbidden));

        /// <summary>Forbids or allows every stack that lies at a place, and gives them.</summary>
        public static Command<IReadOnlyList<GroundId>> Forbid(Position at, bool forbidden = true) =>
            Of("forbid", ("forbidden", forbidden)).Placed("at", at).Giving(Stacks);

        /// <summary>Gives a space a map, in which <c>.</c> is floor and <c>#</c> wall. Null takes it away.</summary>
        public static Command SetMap(IEnumerable<string>? rows, string? space = null) =>
            Of("set_map", ("rows", rows?.ToArray()), ("space", space));

        /// <summary>Builds or removes a wall.</summary>
        public static Command SetCell(Position at, bool blocked) =>
            Of("set_cell", ("blocked", blocked)).Placed("at", at);

        /// <summary>
        /// Tells where the game has walked a host-driven robot to. <see cref="Economy.ReportPosition"/> does so
        /// without garbage.
        /// </summary>
        public static Command ReportPosition(Ref<RobotId> robot, Position to) =>
            Of("report_position", ("robot", robot.Value)).Placed("to", to);

        /// <summary>Tells that a host-driven robot has reached its goal.</summary>
        public static Command ReportArrival(Ref<RobotId> robot) => Of("report_arrival", ("robot", robot.Value));

        /// <summary>Tells that a host-driven robot cannot reach its goal.</summary>
        public static Command ReportFailure(Ref<RobotId> robot) => Of("report_failure", ("robot", robot.Value));
    }
}
