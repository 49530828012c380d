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
    public delegate string? OutputRouter(CraftContext craft);

    /// <summary>
    /// The game's own condition on accepting a craft. It has the same duties as a <see cref="OutputRouter"/>.
    /// </summary>
    public delegate CraftVerdict CraftValidator(CraftContext craft);

    /// <summary>Who crafts what, and where. It lasts until the callback returns.</summary>
    public readonly unsafe ref struct CraftContext
    {
        private readonly IntPtr call;

        // A router or a validator is shown a struct, which makes no garbage. A modifier is shown JSON.
        private readonly Layout* craft;
        private readonly JsonValue? question;

        internal CraftContext(IntPtr call, IntPtr craft)
        {
            this.call = call;
            this.craft = (Layout*)craft;
            question = null;
        }

        internal CraftContext(IntPtr call, JsonValue question)
        {
            this.call = call;
            craft = null;
            this.question = question;
        }

        /// <summary>The actor, unless a bench works by itself.</summary>
        public ActorId Crafter => question is null ? craft->Crafter : (ActorId)question["crafter"].IdOrNone;

        /// <summary>The bench, if any.</summary>
        public BenchId Bench => question is null ? craft->Bench : (BenchId)question["bench"].IdOrNone;

        /// <summary>The recipe.</summary>
        public string Recipe => question?["recipe"].AsString() ?? Native.Name(craft->Recipe) ?? "";

        /// <summary>The station tag, if any. Each reading makes a new string.</summary>
        public string? Station => question is not null ? question["station"].OrNull?.AsString()
            : craft->Station == IntPtr.Zero ? null
            : Native.Decode(craft->Station);

        /// <summary>The output that a router or a <see cref="CraftFinisher"/> is asked about.</summary>
        public string? Item => question is null ? Native.Name(craft->Item) : question["item"].OrNull?.AsString();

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
    public readonly struct CraftVerdict
    {
        private readonly ulong? most;
        private readonly string? reason;

        private CraftVerdict(ulong? most, string reason) =>
            (this.most, this.reason) = (most, reason ?? throw new ArgumentNullException(nameof(reason)));

        /// <summary>No objection.</summary>
        public static CraftVerdict Allow => default;

        /// <summary>The craft is <c>rejected</c>.</summary>
        public static CraftVerdict Refuse(string reason) => new CraftVerdict(null, reason);

        /// <summary>A larger batch is <c>rejected</c>.</summary>
        public static CraftVerdict AtMost(long units, string reason) =>
            new CraftVerdict(Native.Unsigned(units, nameof(units)), reason);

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
                    ? Native.hc_call_at_most(call, units, bytes)
                    : Native.hc_call_refuse(call, bytes));
            }
        }
    }
}
