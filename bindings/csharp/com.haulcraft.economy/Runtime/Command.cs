#nullable enable
using System;

namespace Haulcraft
{
    /// <summary>A change to an economy, as data. It never changes, so one can be kept and used again.</summary>
    /// <remarks>Making one does nothing: give it to <see cref="Economy.Execute(Command)"/>.</remarks>
    public partial class Command
    {
        internal Command(JsonValue fields) => Fields = fields;

        internal JsonValue Fields { get; }

        /// <summary>
        /// Any command by its verb, with the fields of a script's step. It gives its outcome's value.
        /// </summary>
        public static Command<JsonValue> Raw(string verb, params (string Key, JsonValue? Value)[] fields) =>
            Of(verb, fields).Giving(json => json);

        /// <summary>The same command with one more field.</summary>
        public Command With(string key, JsonValue? value) => new Command(Fields.With(key, value));

        /// <summary>As JSON.</summary>
        public override string ToString() => Fields.ToString();

        private static Command Of(string verb, params (string Key, JsonValue? Value)[] fields) =>
            new Command(JsonValue.Table(fields).With("do", verb));

        private Command Placed(string key, Position? place) => new Command(place?.WriteTo(Fields, key) ?? Fields);

        private Command<T> Giving<T>(Func<JsonValue, T> read) => new Command<T>(Fields, read);
    }

    /// <summary>A command that gives a <typeparamref name="T"/>.</summary>
    public sealed class Command<T> : Command
    {
        internal Command(JsonValue fields, Func<JsonValue, T> read) : base(fields) => Read = read;

        internal Func<JsonValue, T> Read { get; }

        /// <summary>The same command with one more field.</summary>
        public new Command<T> With(string key, JsonValue? value) => new Command<T>(Fields.With(key, value), Read);
    }
}
