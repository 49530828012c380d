#nullable enable
using System;
using System.Collections.Generic;

namespace Haulcraft
{
    /// <summary>Gives the factors for a job that is being accepted. They multiply with all others.</summary>
    public delegate Factors CraftFactors(CraftContext craft);

    /// <summary>Gives new data for an output, such as its quality, or null to leave it as it is.</summary>
    public delegate JsonValue? CraftFinisher(FinishContext output);

    /// <summary>A modifier's answer. The default changes nothing.</summary>
    public readonly struct Factors
    {
        /// <summary>Factors on a unit's time, its cost and its outputs.</summary>
        public Factors(double time = 1, double cost = 1, double output = 1) =>
            Value = JsonValue.Table(("time", time), ("cost", cost), ("output", output));

        internal JsonValue? Value { get; }
    }

    /// <summary>One output of a finished unit. It lasts until the callback returns.</summary>
    public readonly ref struct FinishContext
    {
        private readonly IntPtr call;
        private readonly JsonValue question;

        internal FinishContext(IntPtr call, JsonValue question) => (this.call, this.question) = (call, question);

        /// <summary>Who crafted what, and where.</summary>
        public CraftContext Craft => new CraftContext(call, question);

        /// <summary>What the unit used up.</summary>
        public IReadOnlyList<StackFacts> Inputs => question["inputs"].Map(stack => new StackFacts(stack));

        /// <summary>From 0 up to 1, and the same however often this unit is tried.</summary>
        public double Roll => question["roll"].AsDouble();

        /// <summary>The output's data so far.</summary>
        public JsonValue Data => question["data"];
    }
}
