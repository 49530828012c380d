#nullable enable
using System.Diagnostics.CodeAnalysis;

namespace Haulcraft
{
    public sealed unsafe partial class Economy
    {
        /// <summary>
        /// Carries out a command from the player of the actor <paramref name="sender"/>, if every installed
        /// <see cref="Authority"/> allows it. With none installed, all are refused.
        /// </summary>
        public void ExecuteAs(ActorId sender, Command command) =>
            Native.Check(SendAs(sender, Given(command).ToString(), out _));

        /// <summary>Carries out a player's command, and gives its result.</summary>
        public T ExecuteAs<T>(ActorId sender, Command<T> command)
        {
            Native.Check(SendAs(sender, Given(command).ToString(), out Text outcome));
            return command.Read(outcome.Parse()["value"]);
        }

        /// <summary>Carries out a player's command, unless an authority or the rules refuse it.</summary>
        public bool TryExecuteAs(ActorId sender, Command command, [NotNullWhen(false)] out Refusal? refusal) =>
            TryExecuteAs(sender, Given(command).ToString(), out refusal);

        /// <summary>
        /// The same for the text that a client sent, which is a command's <c>ToString()</c>. Text that is no
        /// command is refused as <c>invalid</c>.
        /// </summary>
        public bool TryExecuteAs(ActorId sender, string json, [NotNullWhen(false)] out Refusal? refusal) =>
            Native.Try(SendAs(sender, json, out _), out refusal);

        /// <summary>Opens a feed for one client's <see cref="Replica"/>.</summary>
        public Feed OpenFeed() => new Feed(handle);

        private Status SendAs(ActorId sender, string json, out Text outcome)
        {
            using Utf8 text = Utf8.OfPeer(json);
            fixed (byte* bytes = text)
            {
                return Native.hc_execute_as(handle, sender.Bits, bytes, out outcome);
            }
        }
    }
}
