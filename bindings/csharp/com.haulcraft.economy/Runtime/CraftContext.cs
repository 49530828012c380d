#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Haulcraft
{
    /// <summary>
    /// Names the container for <see cref="CraftContext.Item"/>, or gives null to let the next router decide.
    /// </summary>
    /// <remarks>
    /// It may be asked any number of times, and may depend only on its argument. An exception becomes
    /// the code <c>seam_failed</c>.
    /// </remarks>
    public delegate string? Router(CraftContext craft);

    /// <summary>
    /// The game's own condition on accepting a craft. It has the same duties as a <see cref="Router"/>.
    /// </summary>
    public delegate Verdict Validator(CraftContext craft);

    /// <summary>Who crafts what, and where. It lasts until the callback returns.</summary>
    public readonly unsafe ref struct CraftContext
    {
        private readonly IntPtr call;
        private readonly Layout* craft;

        internal CraftContext(IntPtr call, IntPtr craft)
        {
            this.call = call;
            this.craft = (Layout*)craft;
        }

        /// <summary>The actor, unless a bench works by itself.</summary>
        public ActorId Crafter => craft->Crafter;

        /// <summary>The bench, if any.</summary>
        public BenchId Bench => craft->Bench;

        /// <summary>The recipe.</summary>
        public string Recipe => Native.Name(craft->Recipe) ?? "";

        /// <summary>The station tag, or "". Each reading makes a new string.</summary>
        public string Station => Native.Decode(craft->Station);

        /// <summary>The output that a router is asked about.</summary>
        public string? Item => Native.Name(craft->Item);

        /// <summary>The saved values of the <c>economy</c>, the <c>crafter</c> and the <c>bench</c>.</summary>
        public JsonValue ReadVars() => Callback.Vars(call);

        [StructLayout(LayoutKind.Sequential)]
        private readonly struct Layout
        {
            public readonly ActorId Crafter;
            public readonly BenchId Bench;
            public readonly IntPtr Recipe, Station, Item;
        }
    }

    /// <summary>A validator's answer.</summary>
    public readonly struct Verdict
    {
        private readonly ulong? most;
        private readonly string? reason;

        private Verdict(ulong? most, string reason) =>
            (this.most, this.reason) = (most, reason ?? throw new ArgumentNullException(nameof(reason)));

        /// <summary>No objection.</summary>
        public static Verdict Allow => default;

        /// <summary>The craft is <c>rejected</c>.</summary>
        public static Verdict Refuse(string reason) => new Verdict(null, reason);

        /// <summary>A larger batch is <c>rejected</c>.</summary>
        public static Verdict AtMost(long units, string reason) =>
            new Verdict(Native.Unsigned(units, nameof(units)), reason);

        internal unsafe void Send(IntPtr call)
        {
            if (reason is null)
            {
                return;
            }
            using var why = new Utf8(reason);
            fixed (byte* bytes = why)
            {
                Native.Check(most is ulong units
                    ? Native.hc_call_limit(call, units, bytes)
                    : Native.hc_call_refuse(call, bytes));
            }
        }
    }
}
