#nullable enable
using System;
using System.Collections.Generic;
using System.Globalization;
using System.Text;

namespace Haulcraft
{
    /// <summary>
    /// Reads the library's own JSON, which is well formed and has no spaces. .NET Standard has no reader.
    /// </summary>
    internal sealed class JsonReader
    {
        private readonly string text;
        private int at;

        private JsonReader(string text) => this.text = text;

        public static JsonValue Read(string text) => new JsonReader(text).ReadValue();

        private bool Take(string word)
        {
            bool found = string.CompareOrdinal(text, at, word, 0, word.Length) == 0;
            at += found ? word.Length : 0;
            return found;
        }

        private JsonValue ReadValue() =>
            Take("{") ? ReadTable()
            : Take("[") ? ReadList()
            : text[at] == '"' ? new JsonValue(ReadString())
            : Take("true") ? new JsonValue(true)
            : Take("false") ? new JsonValue(false)
            : Take("null") ? JsonValue.Null
            : ReadNumber();

        private JsonValue ReadTable()
        {
            var fields = new Dictionary<string, JsonValue>();
            for (; !Take("}"); Take(","))
            {
                string key = ReadString();
                Take(":");
                fields[key] = ReadValue();
            }
            return new JsonValue(fields);
        }

        private JsonValue ReadList()
        {
            var items = new List<JsonValue>();
            for (; !Take("]"); Take(","))
            {
                items.Add(ReadValue());
            }
            return new JsonValue(items);
        }

        private JsonValue ReadNumber()
        {
            int start = at;
            while (at < text.Length && text[at] is not (',' or ']' or '}'))
            {
                at++;
            }
            ReadOnlySpan<char> digits = text.AsSpan(start, at - start);
            return decimal.TryParse(digits, NumberStyles.Integer, CultureInfo.InvariantCulture, out decimal whole)
                ? new JsonValue(whole)
                : new JsonValue(double.Parse(digits, NumberStyles.Float, CultureInfo.InvariantCulture));
        }

        private string ReadString()
        {
            var words = new StringBuilder();
            for (at++; !Take("\"");)
            {
                char letter = text[at++];
                words.Append(letter == '\\' ? ReadEscape() : letter);
            }
            return words.ToString();
        }

        private char ReadEscape()
        {
            if (Take("u"))
            {
                at += 4;
                return (char)int.Parse(text.AsSpan(at - 4, 4), NumberStyles.HexNumber, CultureInfo.InvariantCulture);
            }
            char letter = text[at++];
            return letter switch { 'b' => '\b', 'f' => '\f', 'n' => '\n', 'r' => '\r', 't' => '\t', _ => letter };
        }
    }
}
