// Generated from haulcraft.h: do not edit.
#nullable enable

namespace Haulcraft
{
    /// <summary>A handle to an object of any kind.</summary>
    public readonly struct ObjectId : IHandle, System.IEquatable<ObjectId>
    {
        /// <summary>The handle that has this number.</summary>
        public ObjectId(ulong bits) => Bits = bits;

        /// <inheritdoc/>
        public ulong Bits { get; }

        /// <inheritdoc/>
        public bool IsNone => Bits == 0;

        /// <inheritdoc/>
        public bool Equals(ObjectId other) => Bits == other.Bits;

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is ObjectId other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => Bits.GetHashCode();

        /// <summary>As the library's messages write it.</summary>
        public override string ToString() => Words.Label(Bits);

        /// <summary>Whether both are the same handle.</summary>
        public static bool operator ==(ObjectId left, ObjectId right) => left.Equals(right);

        /// <summary>Whether they are different handles.</summary>
        public static bool operator !=(ObjectId left, ObjectId right) => !left.Equals(right);

        /// <summary>As a field of a command or a query.</summary>
        public static implicit operator JsonValue(ObjectId id) => id.Bits;

        /// <summary>What it refers to.</summary>
        public ObjectKind Kind => (ObjectKind)(Bits >> 50);
    }

    /// <summary>A handle to a container.</summary>
    public readonly struct ContainerId : IHandle, System.IEquatable<ContainerId>
    {
        /// <summary>The handle that has this number.</summary>
        public ContainerId(ulong bits) => Bits = bits;

        /// <inheritdoc/>
        public ulong Bits { get; }

        /// <inheritdoc/>
        public bool IsNone => Bits == 0;

        /// <inheritdoc/>
        public bool Equals(ContainerId other) => Bits == other.Bits;

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is ContainerId other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => Bits.GetHashCode();

        /// <summary>As the library's messages write it.</summary>
        public override string ToString() => Words.Label(Bits);

        /// <summary>Whether both are the same handle.</summary>
        public static bool operator ==(ContainerId left, ContainerId right) => left.Equals(right);

        /// <summary>Whether they are different handles.</summary>
        public static bool operator !=(ContainerId left, ContainerId right) => !left.Equals(right);

        /// <summary>As a field of a command or a query.</summary>
        public static implicit operator JsonValue(ContainerId id) => id.Bits;

        /// <summary>The same handle, of any kind.</summary>
        public static implicit operator ObjectId(ContainerId id) => new ObjectId(id.Bits);

        /// <summary>The same handle, or none if it is of another kind.</summary>
        public static explicit operator ContainerId(ObjectId id) =>
            id.Kind == ObjectKind.Container ? new ContainerId(id.Bits) : default;
    }

    /// <summary>A handle to an actor.</summary>
    public readonly struct ActorId : IHandle, System.IEquatable<ActorId>
    {
        /// <summary>The handle that has this number.</summary>
        public ActorId(ulong bits) => Bits = bits;

        /// <inheritdoc/>
        public ulong Bits { get; }

        /// <inheritdoc/>
        public bool IsNone => Bits == 0;

        /// <inheritdoc/>
        public bool Equals(ActorId other) => Bits == other.Bits;

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is ActorId other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => Bits.GetHashCode();

        /// <summary>As the library's messages write it.</summary>
        public override string ToString() => Words.Label(Bits);

        /// <summary>Whether both are the same handle.</summary>
        public static bool operator ==(ActorId left, ActorId right) => left.Equals(right);

        /// <summary>Whether they are different handles.</summary>
        public static bool operator !=(ActorId left, ActorId right) => !left.Equals(right);

        /// <summary>As a field of a command or a query.</summary>
        public static implicit operator JsonValue(ActorId id) => id.Bits;

        /// <summary>The same handle, of any kind.</summary>
        public static implicit operator ObjectId(ActorId id) => new ObjectId(id.Bits);

        /// <summary>The same handle, or none if it is of another kind.</summary>
        public static explicit operator ActorId(ObjectId id) =>
            id.Kind == ObjectKind.Actor ? new ActorId(id.Bits) : default;
    }

    /// <summary>A handle to a bench.</summary>
    public readonly struct BenchId : IHandle, System.IEquatable<BenchId>
    {
        /// <summary>The handle that has this number.</summary>
        public BenchId(ulong bits) => Bits = bits;

        /// <inheritdoc/>
        public ulong Bits { get; }

        /// <inheritdoc/>
        public bool IsNone => Bits == 0;

        /// <inheritdoc/>
        public bool Equals(BenchId other) => Bits == other.Bits;

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is BenchId other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => Bits.GetHashCode();

        /// <summary>As the library's messages write it.</summary>
        public override string ToString() => Words.Label(Bits);

        /// <summary>Whether both are the same handle.</summary>
        public static bool operator ==(BenchId left, BenchId right) => left.Equals(right);

        /// <summary>Whether they are different handles.</summary>
        public static bool operator !=(BenchId left, BenchId right) => !left.Equals(right);

        /// <summary>As a field of a command or a query.</summary>
        public static implicit operator JsonValue(BenchId id) => id.Bits;

        /// <summary>The same handle, of any kind.</summary>
        public static implicit operator ObjectId(BenchId id) => new ObjectId(id.Bits);

        /// <summary>The same handle, or none if it is of another kind.</summary>
        public static explicit operator BenchId(ObjectId id) =>
            id.Kind == ObjectKind.Bench ? new BenchId(id.Bits) : default;
    }

    /// <summary>A handle to a robot.</summary>
    public readonly struct RobotId : IHandle, System.IEquatable<RobotId>
    {
        /// <summary>The handle that has this number.</summary>
        public RobotId(ulong bits) => Bits = bits;

        /// <inheritdoc/>
        public ulong Bits { get; }

        /// <inheritdoc/>
        public bool IsNone => Bits == 0;

        /// <inheritdoc/>
        public bool Equals(RobotId other) => Bits == other.Bits;

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is RobotId other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => Bits.GetHashCode();

        /// <summary>As the library's messages write it.</summary>
        public override string ToString() => Words.Label(Bits);

        /// <summary>Whether both are the same handle.</summary>
        public static bool operator ==(RobotId left, RobotId right) => left.Equals(right);

        /// <summary>Whether they are different handles.</summary>
        public static bool operator !=(RobotId left, RobotId right) => !left.Equals(right);

        /// <summary>As a field of a command or a query.</summary>
        public static implicit operator JsonValue(RobotId id) => id.Bits;

        /// <summary>The same handle, of any kind.</summary>
        public static implicit operator ObjectId(RobotId id) => new ObjectId(id.Bits);

        /// <summary>The same handle, or none if it is of another kind.</summary>
        public static explicit operator RobotId(ObjectId id) =>
            id.Kind == ObjectKind.Robot ? new RobotId(id.Bits) : default;
    }

    /// <summary>A handle to a placed pickup.</summary>
    public readonly struct PickupId : IHandle, System.IEquatable<PickupId>
    {
        /// <summary>The handle that has this number.</summary>
        public PickupId(ulong bits) => Bits = bits;

        /// <inheritdoc/>
        public ulong Bits { get; }

        /// <inheritdoc/>
        public bool IsNone => Bits == 0;

        /// <inheritdoc/>
        public bool Equals(PickupId other) => Bits == other.Bits;

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is PickupId other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => Bits.GetHashCode();

        /// <summary>As the library's messages write it.</summary>
        public override string ToString() => Words.Label(Bits);

        /// <summary>Whether both are the same handle.</summary>
        public static bool operator ==(PickupId left, PickupId right) => left.Equals(right);

        /// <summary>Whether they are different handles.</summary>
        public static bool operator !=(PickupId left, PickupId right) => !left.Equals(right);

        /// <summary>As a field of a command or a query.</summary>
        public static implicit operator JsonValue(PickupId id) => id.Bits;

        /// <summary>The same handle, of any kind.</summary>
        public static implicit operator ObjectId(PickupId id) => new ObjectId(id.Bits);

        /// <summary>The same handle, or none if it is of another kind.</summary>
        public static explicit operator PickupId(ObjectId id) =>
            id.Kind == ObjectKind.Pickup ? new PickupId(id.Bits) : default;
    }

    /// <summary>A handle to a stack on the ground.</summary>
    public readonly struct GroundId : IHandle, System.IEquatable<GroundId>
    {
        /// <summary>The handle that has this number.</summary>
        public GroundId(ulong bits) => Bits = bits;

        /// <inheritdoc/>
        public ulong Bits { get; }

        /// <inheritdoc/>
        public bool IsNone => Bits == 0;

        /// <inheritdoc/>
        public bool Equals(GroundId other) => Bits == other.Bits;

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is GroundId other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => Bits.GetHashCode();

        /// <summary>As the library's messages write it.</summary>
        public override string ToString() => Words.Label(Bits);

        /// <summary>Whether both are the same handle.</summary>
        public static bool operator ==(GroundId left, GroundId right) => left.Equals(right);

        /// <summary>Whether they are different handles.</summary>
        public static bool operator !=(GroundId left, GroundId right) => !left.Equals(right);

        /// <summary>As a field of a command or a query.</summary>
        public static implicit operator JsonValue(GroundId id) => id.Bits;

        /// <summary>The same handle, of any kind.</summary>
        public static implicit operator ObjectId(GroundId id) => new ObjectId(id.Bits);

        /// <summary>The same handle, or none if it is of another kind.</summary>
        public static explicit operator GroundId(ObjectId id) =>
            id.Kind == ObjectKind.Ground ? new GroundId(id.Bits) : default;
    }

    /// <summary>A handle to a crafting job.</summary>
    public readonly struct JobId : IHandle, System.IEquatable<JobId>
    {
        /// <summary>The handle that has this number.</summary>
        public JobId(ulong bits) => Bits = bits;

        /// <inheritdoc/>
        public ulong Bits { get; }

        /// <inheritdoc/>
        public bool IsNone => Bits == 0;

        /// <inheritdoc/>
        public bool Equals(JobId other) => Bits == other.Bits;

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is JobId other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => Bits.GetHashCode();

        /// <summary>As the library's messages write it.</summary>
        public override string ToString() => Words.Label(Bits);

        /// <summary>Whether both are the same handle.</summary>
        public static bool operator ==(JobId left, JobId right) => left.Equals(right);

        /// <summary>Whether they are different handles.</summary>
        public static bool operator !=(JobId left, JobId right) => !left.Equals(right);

        /// <summary>As a field of a command or a query.</summary>
        public static implicit operator JsonValue(JobId id) => id.Bits;

        /// <summary>The same handle, of any kind.</summary>
        public static implicit operator ObjectId(JobId id) => new ObjectId(id.Bits);

        /// <summary>The same handle, or none if it is of another kind.</summary>
        public static explicit operator JobId(ObjectId id) =>
            id.Kind == ObjectKind.Job ? new JobId(id.Bits) : default;
    }
}
