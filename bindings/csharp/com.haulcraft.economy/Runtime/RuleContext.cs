#nullable enable
using System;

namespace Haulcraft
{
    /// <summary>
    /// Gives how many more like the stack may enter: 0 is none, and <see cref="long.MaxValue"/> is any.
    /// </summary>
    public delegate long ContainerRule(RuleContext entry);

    /// <summary>A stack that would enter a container. It lasts until the callback returns.</summary>
    public readonly ref struct RuleContext
    {
        private readonly IntPtr call;
        private readonly JsonValue question;

        internal RuleContext(IntPtr call, JsonValue question) => (this.call, this.question) = (call, question);

        /// <summary>The container, without the stack.</summary>
        public ContainerFacts Container => new ContainerFacts(question["container"]);

        /// <summary>The stack.</summary>
        public StackFacts Stack => new StackFacts(question["stack"]);

        /// <summary>The saved values of the <c>economy</c> and the <c>container</c>.</summary>
        public JsonValue ReadVars() => Callback.Vars(call);
    }
}
