#nullable enable
using System.Collections.Generic;

namespace Haulcraft
{
    /// <summary>The crafts that yield some goals. Its fields are what <c>haulcraft plan --json</c> prints.</summary>
    public sealed class CraftPlan : Answer
    {
        internal CraftPlan(JsonValue fields) : base(fields) { }

        /// <summary>The crafts, in an order in which they can be done.</summary>
        public IReadOnlyList<(string Recipe, long Times)> Crafts =>
            Fields["crafts"].Map(craft => (craft["recipe"].AsString(), craft["times"].AsLong()));

        /// <summary>What it takes from the stock.</summary>
        public IReadOnlyDictionary<string, long> Uses => Counts("uses");

        /// <summary>What has to be found.</summary>
        public IReadOnlyDictionary<string, long> Missing => Counts("missing");

        /// <summary>What is made beyond the goals.</summary>
        public IReadOnlyDictionary<string, long> Leftover => Counts("leftover");

        /// <summary>Whether the search finished.</summary>
        public bool IsComplete => Fields["complete"].AsBool();

        private IReadOnlyDictionary<string, long> Counts(string key) => Fields[key].MapFields(count => count.AsLong());
    }
}
