#nullable enable
using System;
using System.Diagnostics.CodeAnalysis;
using System.Runtime.InteropServices;

namespace Haulcraft
{
    /// <summary>Something that happened. Its <see cref="Kind"/> says which properties tell of it.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct EconomyEvent
    {
        private readonly ulong serial;
        private readonly ulong tick;
        private readonly ObjectId @object;
        private readonly ObjectId other;
        private readonly ulong count;
        private readonly ulong until;
        private readonly double value;
        private readonly Position at;
        private readonly IntPtr item;
        private readonly IntPtr name;
        private readonly IntPtr nameKind;
        private readonly EventKind kind;
        private readonly uint index;

        internal ulong Serial => serial;

        /// <summary>When it happened.</summary>
        public long Tick => (long)tick;

        /// <summary>What it happened to, if to any one object. Cast it, as in <c>(RobotId)e.Object</c>.</summary>
        [SuppressMessage("Naming", "CA1720", Justification = "It has this name in every language.")]
        public ObjectId Object => @object;

        /// <summary>A second object.</summary>
        public ObjectId Other => other;

        /// <summary>A quantity.</summary>
        public long Count => (long)count;

        /// <summary>A tick to come, or 0.</summary>
        public long Until => (long)until;

        /// <summary>A measure.</summary>
        public double Value => value;

        /// <summary>A place.</summary>
        public Position At => at;

        /// <summary>An item.</summary>
        public string? Item => Native.Name(item);

        /// <summary>The name of a recipe, an effect, a cue or the like.</summary>
        public string? Name => Native.Name(name);

        /// <summary>What sort of thing <see cref="Name"/> is.</summary>
        public string? NameKind => Native.Name(nameKind);

        /// <summary>What happened.</summary>
        public EventKind Kind => kind;

        /// <summary>A slot, a section or a flag.</summary>
        public int Index => (int)index;

        /// <summary>The new state, for <see cref="EventKind.JobChanged"/>.</summary>
        public JobState JobState => (JobState)index;

        /// <summary>The new status, for <see cref="EventKind.StatusChanged"/>.</summary>
        public RobotStatus RobotStatus => (RobotStatus)index;

        /// <inheritdoc/>
        public override string ToString() => $"{Kind} of {Object} at tick {Tick}";
    }
}
