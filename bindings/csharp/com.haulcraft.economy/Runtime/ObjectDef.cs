#nullable enable

namespace Haulcraft
{
    /// <summary>
    /// The settings of an object, for <c>Command.Create</c> and <c>Command.Configure</c>. One that is left out stays
    /// as the object, its kind or the default has it.
    /// </summary>
    public abstract class ObjectDef
    {
        private protected ObjectDef() { }

        /// <summary>What it can be found by. An object needs none.</summary>
        public string? Name { get; set; }

        /// <summary>The template in the content whose settings it overrides.</summary>
        public string? Kind { get; set; }

        /// <summary>Where it stands. For a robot this is its home.</summary>
        public Position? At { get; set; }

        /// <summary>Its team. Robots see their own team's things, and those without a team.</summary>
        public string? Team { get; set; }

        /// <summary>The game's own saved number for it.</summary>
        public ulong? User { get; set; }

        internal JsonValue ToJson()
        {
            JsonValue fields = OwnFields().With("kind", Kind).With("team", Team).With("user", User);
            return At?.WriteTo(fields, "at") ?? fields;
        }

        private protected abstract JsonValue OwnFields();
    }
}
