#nullable enable
using System;

namespace Haulcraft
{
    /// <summary>A handle, which stays the same across saves, clones and hot reloads. Its default is none.</summary>
    public interface IHandle
    {
        /// <summary>The handle as a number, or 0 for none.</summary>
        ulong Bits { get; }
    }

    /// <summary>A handle to an object of any kind.</summary>
    public readonly struct ObjectId : IHandle, IEquatable<ObjectId>
    {
        /// <summary>The handle that has this number.</summary>
        public ObjectId(ulong bits) => Bits = bits;

        /// <inheritdoc/>
        public ulong Bits { get; }

        /// <inheritdoc/>
        public bool Equals(ObjectId other) => Bits == other.Bits;

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is ObjectId other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => Bits.GetHashCode();

        /// <inheritdoc/>
        public override string ToString() => $"object {Bits}";

        /// <summary>Whether both are the same handle.</summary>
        public static bool operator ==(ObjectId left, ObjectId right) => left.Equals(right);

        /// <summary>Whether they are different handles.</summary>
        public static bool operator !=(ObjectId left, ObjectId right) => !left.Equals(right);
    }

    /// <summary>A handle to a container.</summary>
    public readonly struct ContainerId : IHandle, IEquatable<ContainerId>
    {
        /// <summary>The handle that has this number.</summary>
        public ContainerId(ulong bits) => Bits = bits;

        /// <inheritdoc/>
        public ulong Bits { get; }

        /// <inheritdoc/>
        public bool Equals(ContainerId other) => Bits == other.Bits;

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is ContainerId other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => Bits.GetHashCode();

        /// <inheritdoc/>
        public override string ToString() => $"container {Bits}";

        /// <summary>Whether both are the same handle.</summary>
        public static bool operator ==(ContainerId left, ContainerId right) => left.Equals(right);

        /// <summary>Whether they are different handles.</summary>
        public static bool operator !=(ContainerId left, ContainerId right) => !left.Equals(right);

        /// <summary>The same handle, of any kind.</summary>
        public static implicit operator ObjectId(ContainerId id) => new ObjectId(id.Bits);

        /// <summary>The same handle, or none if it is of another kind.</summary>
        public static explicit operator ContainerId(ObjectId id) =>
            id.Bits >> 50 == 1 ? new ContainerId(id.Bits) : default;
    }

    /// <summary>A handle to an actor.</summary>
    public readonly struct ActorId : IHandle, IEquatable<ActorId>
    {
        /// <summary>The handle that has this number.</summary>
        public ActorId(ulong bits) => Bits = bits;

        /// <inheritdoc/>
        public ulong Bits { get; }

        /// <inheritdoc/>
        public bool Equals(ActorId other) => Bits == other.Bits;

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is ActorId other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => Bits.GetHashCode();

        /// <inheritdoc/>
        public override string ToString() => $"actor {Bits}";

        /// <summary>Whether both are the same handle.</summary>
        public static bool operator ==(ActorId left, ActorId right) => left.Equals(right);

        /// <summary>Whether they are different handles.</summary>
        public static bool operator !=(ActorId left, ActorId right) => !left.Equals(right);

        /// <summary>The same handle, of any kind.</summary>
        public static implicit operator ObjectId(ActorId id) => new ObjectId(id.Bits);

        /// <summary>The same handle, or none if it is of another kind.</summary>
        public static explicit operator ActorId(ObjectId id) => id.Bits >> 50 == 2 ? new ActorId(id.Bits) : default;
    }

    /// <summary>A handle to a bench.</summary>
    public readonly struct BenchId : IHandle, IEquatable<BenchId>
    {
        /// <summary>The handle that has this number.</summary>
        public BenchId(ulong bits) => Bits = bits;

        /// <inheritdoc/>
        public ulong Bits { get; }

        /// <inheritdoc/>
        public bool Equals(BenchId other) => Bits == other.Bits;

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is BenchId other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => Bits.GetHashCode();

        /// <inheritdoc/>
        public override string ToString() => $"bench {Bits}";

        /// <summary>Whether both are the same handle.</summary>
        public static bool operator ==(BenchId left, BenchId right) => left.Equals(right);

        /// <summary>Whether they are different handles.</summary>
        public static bool operator !=(BenchId left, BenchId right) => !left.Equals(right);

        /// <summary>The same handle, of any kind.</summary>
        public static implicit operator ObjectId(BenchId id) => new ObjectId(id.Bits);

        /// <summary>The same handle, or none if it is of another kind.</summary>
        public static explicit operator BenchId(ObjectId id) => id.Bits >> 50 == 3 ? new BenchId(id.Bits) : default;
    }

    /// <summary>A handle to a robot.</summary>
    public readonly struct RobotId : IHandle, IEquatable<RobotId>
    {
        /// <summary>The handle that has this number.</summary>
        public RobotId(ulong bits) => Bits = bits;

        /// <inheritdoc/>
        public ulong Bits { get; }

        /// <inheritdoc/>
        public bool Equals(RobotId other) => Bits == other.Bits;

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is RobotId other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => Bits.GetHashCode();

        /// <inheritdoc/>
        public override string ToString() => $"robot {Bits}";

        /// <summary>Whether both are the same handle.</summary>
        public static bool operator ==(RobotId left, RobotId right) => left.Equals(right);

        /// <summary>Whether they are different handles.</summary>
        public static bool operator !=(RobotId left, RobotId right) => !left.Equals(right);

        /// <summary>The same handle, of any kind.</summary>
        public static implicit operator ObjectId(RobotId id) => new ObjectId(id.Bits);

        /// <summary>The same handle, or none if it is of another kind.</summary>
        public static explicit operator RobotId(ObjectId id) => id.Bits >> 50 == 4 ? new RobotId(id.Bits) : default;
    }

    /// <summary>A handle to a placed pickup.</summary>
    public readonly struct PickupId : IHandle, IEquatable<PickupId>
    {
        /// <summary>The handle that has this number.</summary>
        public PickupId(ulong bits) => Bits = bits;

        /// <inheritdoc/>
        public ulong Bits { get; }

        /// <inheritdoc/>
        public bool Equals(PickupId other) => Bits == other.Bits;

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is PickupId other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => Bits.GetHashCode();

        /// <inheritdoc/>
        public override string ToString() => $"pickup {Bits}";

        /// <summary>Whether both are the same handle.</summary>
        public static bool operator ==(PickupId left, PickupId right) => left.Equals(right);

        /// <summary>Whether they are different handles.</summary>
        public static bool operator !=(PickupId left, PickupId right) => !left.Equals(right);

        /// <summary>The same handle, of any kind.</summary>
        public static implicit operator ObjectId(PickupId id) => new ObjectId(id.Bits);

        /// <summary>The same handle, or none if it is of another kind.</summary>
        public static explicit operator PickupId(ObjectId id) => id.Bits >> 50 == 5 ? new PickupId(id.Bits) : default;
    }

    /// <summary>A handle to a stack on the ground.</summary>
    public readonly struct GroundId : IHandle, IEquatable<GroundId>
    {
        /// <summary>The handle that has this number.</summary>
        public GroundId(ulong bits) => Bits = bits;

        /// <inheritdoc/>
        public ulong Bits { get; }

        /// <inheritdoc/>
        public bool Equals(GroundId other) => Bits == other.Bits;

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is GroundId other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => Bits.GetHashCode();

        /// <inheritdoc/>
        public override string ToString() => $"ground {Bits}";

        /// <summary>Whether both are the same handle.</summary>
        public static bool operator ==(GroundId left, GroundId right) => left.Equals(right);

        /// <summary>Whether they are different handles.</summary>
        public static bool operator !=(GroundId left, GroundId right) => !left.Equals(right);

        /// <summary>The same handle, of any kind.</summary>
        public static implicit operator ObjectId(GroundId id) => new ObjectId(id.Bits);

        /// <summary>The same handle, or none if it is of another kind.</summary>
        public static explicit operator GroundId(ObjectId id) => id.Bits >> 50 == 6 ? new GroundId(id.Bits) : default;
    }

    /// <summary>A handle to a crafting job.</summary>
    public readonly struct JobId : IHandle, IEquatable<JobId>
    {
        /// <summary>The handle that has this number.</summary>
        public JobId(ulong bits) => Bits = bits;

        /// <inheritdoc/>
        public ulong Bits { get; }

        /// <inheritdoc/>
        public bool Equals(JobId other) => Bits == other.Bits;

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is JobId other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => Bits.GetHashCode();

        /// <inheritdoc/>
        public override string ToString() => $"job {Bits}";

        /// <summary>Whether both are the same handle.</summary>
        public static bool operator ==(JobId left, JobId right) => left.Equals(right);

        /// <summary>Whether they are different handles.</summary>
        public static bool operator !=(JobId left, JobId right) => !left.Equals(right);

        /// <summary>The same handle, of any kind.</summary>
        public static implicit operator ObjectId(JobId id) => new ObjectId(id.Bits);

        /// <summary>The same handle, or none if it is of another kind.</summary>
        public static explicit operator JobId(ObjectId id) => id.Bits >> 50 == 7 ? new JobId(id.Bits) : default;
    }

    /// <summary>An object by handle or by name. Both convert to it.</summary>
    public readonly struct Ref<T> where T : struct, IHandle
    {
        private Ref(JsonValue json) => Value = json;

        internal JsonValue? Value { get; }

        /// <summary>By handle.</summary>
        public static implicit operator Ref<T>(T id) => new Ref<T>(id.Bits);

        /// <summary>By name. A container's is a reference, such as <c>player.backpack</c>.</summary>
        public static implicit operator Ref<T>(string? name) => new Ref<T>(name);
    }
}
