#nullable enable
using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Text;

namespace Haulcraft
{
    /// <summary>
    /// A JSON value that never changes: a field of a command, or an answer. Strings and numbers convert to it.
    /// </summary>
    public sealed class JsonValue
    {
        // Null, or a bool, string, decimal (a whole number), double, list or dictionary.
        private readonly object? value;

        internal JsonValue(object? value) => this.value = value;

        /// <summary>JSON's null, which is also what a missing field reads as.</summary>
        public static JsonValue Null { get; } = new JsonValue(null);

        /// <summary>Whether it is null or missing.</summary>
        public bool IsNull => value is null;

        /// <summary>The items of a list. Null has none.</summary>
        public IReadOnlyList<JsonValue> Items =>
            IsNull ? Array.Empty<JsonValue>() : As<IReadOnlyList<JsonValue>>("a list");

        /// <summary>The fields of a table. Null has none.</summary>
        public IReadOnlyDictionary<string, JsonValue> Fields =>
            IsNull ? new Dictionary<string, JsonValue>() : As<Dictionary<string, JsonValue>>("a table");

        internal JsonValue? OrNull => IsNull ? null : this;

        internal bool IsFalse => value is false;

        internal ObjectId IdOrNone => IsNull ? default : AsId();

        /// <summary>One field of a table, or <see cref="Null"/>.</summary>
        public JsonValue this[string key] => Fields.TryGetValue(key, out JsonValue? field) ? field : Null;

        /// <summary>One item of a list.</summary>
        public JsonValue this[int index] => Items[index];

        /// <summary>A string.</summary>
        public static implicit operator JsonValue(string? text) => new JsonValue(text);

        /// <summary>A list of strings.</summary>
        public static implicit operator JsonValue(string[]? texts) =>
            texts is null ? Null : List(Array.ConvertAll(texts, text => (JsonValue)text));

        /// <summary>True or false.</summary>
        public static implicit operator JsonValue(bool flag) => new JsonValue(flag);

        /// <summary>A whole number.</summary>
        public static implicit operator JsonValue(int number) => new JsonValue((decimal)number);

        /// <summary>A whole number.</summary>
        public static implicit operator JsonValue(long number) => new JsonValue((decimal)number);

        /// <summary>A whole number.</summary>
        public static implicit operator JsonValue(ulong number) => new JsonValue((decimal)number);

        /// <summary>A finite number.</summary>
        public static implicit operator JsonValue(double number) => double.IsFinite(number)
            ? new JsonValue(number)
            : throw new ArgumentOutOfRangeException(nameof(number), "It must be finite.");

        /// <summary>A list.</summary>
        public static JsonValue List(params JsonValue[] items) =>
            new JsonValue(items.Select(item => item ?? Null).ToList());

        /// <summary>A table, without the fields that are null.</summary>
        public static JsonValue Table(params (string Key, JsonValue? Value)[] fields) =>
            fields.Aggregate(new JsonValue(new Dictionary<string, JsonValue>()),
                (table, field) => table.With(field.Key, field.Value));

        /// <summary>A copy of a table with one field set, or removed if it is null.</summary>
        public JsonValue With(string key, JsonValue? field)
        {
            var fields = new Dictionary<string, JsonValue>(Fields) { [key] = field ?? Null };
            if (fields[key].IsNull)
            {
                fields.Remove(key);
            }
            return new JsonValue(fields);
        }

        /// <summary>The string that it is.</summary>
        public string AsString() => As<string>("a string");

        /// <summary>The truth value that it is.</summary>
        public bool AsBool() => As<bool>("true or false");

        /// <summary>The whole number that it is.</summary>
        public long AsLong() => (long)As<decimal>("a whole number");

        /// <summary>The whole number that it is, such as an object's user number.</summary>
        public ulong AsULong() => (ulong)As<decimal>("a whole number");

        /// <summary>The number that it is.</summary>
        public double AsDouble() => value is decimal whole ? (double)whole : As<double>("a number");

        /// <summary>The handle that it is.</summary>
        public ObjectId AsId() => new ObjectId((ulong)As<decimal>("a handle"));

        /// <summary>As JSON text.</summary>
        public override string ToString() => Write(new StringBuilder()).ToString();

        internal static JsonValue? ListOf<T>(IEnumerable<T>? items, Func<T, JsonValue?> write) =>
            items is null ? null : List(items.Select(item => write(item) ?? Null).ToArray());

        internal static JsonValue? TableOf<T>(IDictionary<string, T> entries, Func<T, JsonValue?> write) =>
            entries.Count == 0 ? null : Table(entries.Select(pair => (pair.Key, write(pair.Value))).ToArray());

        internal static JsonValue? Owner(ObjectId? of) => of is ObjectId id ? Table(("id", id)) : null;

        internal IReadOnlyList<T> Map<T>(Func<JsonValue, T> read) => Items.Select(read).ToArray();

        internal IReadOnlyDictionary<string, T> MapFields<T>(Func<JsonValue, T> read) =>
            Fields.ToDictionary(field => field.Key, field => read(field.Value));

        private T As<T>(string wanted) =>
            value is T found ? found : throw new InvalidCastException($"{this} is not {wanted}.");

        private StringBuilder Write(StringBuilder text)
        {
            int written = 0;
            switch (value)
            {
                case IReadOnlyList<JsonValue> items:
                    text.Append('[');
                    foreach (JsonValue item in items)
                    {
                        item.Write(text.Append(written++ > 0 ? "," : ""));
                    }
                    return text.Append(']');
                case Dictionary<string, JsonValue> fields:
                    text.Append('{');
                    foreach (KeyValuePair<string, JsonValue> field in fields)
                    {
                        field.Value.Write(Quote(text.Append(written++ > 0 ? "," : ""), field.Key).Append(':'));
                    }
                    return text.Append('}');
                case string words:
                    return Quote(text, words);
                case bool flag:
                    return text.Append(flag ? "true" : "false");
                case decimal whole:
                    return text.Append(whole.ToString(CultureInfo.InvariantCulture));
                case double number:
                    // "R" does not always give the same number back on Mono.
                    return text.Append(number.ToString("G17", CultureInfo.InvariantCulture));
                default:
                    return text.Append("null");
            }
        }

        private static StringBuilder Quote(StringBuilder text, string words)
        {
            text.Append('"');
            foreach (char letter in words)
            {
                _ = letter is < ' ' or '"' or '\\'
                    ? text.Append("\\u").Append(((int)letter).ToString("x4", CultureInfo.InvariantCulture))
                    : text.Append(letter);
            }
            return text.Append('"');
        }
    }
}
