#nullable enable
using System;

namespace Haulcraft
{
    /// <summary>Decides whether a client may send a command.</summary>
    public delegate Verdict Authority(CommandContext sent);

    /// <summary>A client's command, before any of it runs. It lasts until the callback returns.</summary>
    public readonly ref struct CommandContext
    {
        private readonly IntPtr call;
        private readonly JsonValue question;

        internal CommandContext(IntPtr call, JsonValue question) => (this.call, this.question) = (call, question);

        /// <summary>The actor of the player who sent it.</summary>
        public ActorId Sender => (ActorId)question["sender"].AsId();

        /// <summary>Its verb, such as <c>craft</c>.</summary>
        public string Verb => Command["do"].AsString();

        /// <summary>All of its fields.</summary>
        public JsonValue Command => question["command"];

        /// <summary>
        /// A list of what it <c>acts</c> as, <c>addresses</c> and <c>uses</c>, and each <c>place</c>. It is null if
        /// only a host may send it, or if it names what is not there.
        /// </summary>
        public JsonValue Touches => question["touches"];

        /// <summary>Answers any query.</summary>
        public T Query<T>(Query<T> query) => Economy.Given(query).Read(Callback.Request(call, "query", query.Fields));

        /// <summary>The saved values of the <c>economy</c> and the <c>sender</c>.</summary>
        public JsonValue ReadVars() => Callback.Vars(call);
    }

    /// <summary>An authority's answer. The default refuses.</summary>
    public readonly struct Verdict
    {
        private Verdict(JsonValue json) => Value = json;

        /// <summary>It may be tried. The economy's own rules still apply.</summary>
        public static Verdict Allow => new Verdict(true);

        internal JsonValue? Value { get; }

        /// <summary>It is <c>not_allowed</c>, for a reason that the sender may be shown.</summary>
        public static Verdict Refuse(string reason) => new Verdict(JsonValue.Table(("refuse", Economy.Given(reason))));
    }
}
