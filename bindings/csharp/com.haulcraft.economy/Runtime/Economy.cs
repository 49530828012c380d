#nullable enable
using System;
using System.Collections.Generic;
using System.Diagnostics.CodeAnalysis;

namespace Haulcraft
{
    /// <summary>
    /// All the state of one game's items, actors, benches, pickups and robots. Use it from one thread at a time.
    /// </summary>
    /// <remarks>
    /// What is refused changes nothing: a <c>Try</c> method gives the <see cref="Refusal"/>, and any other
    /// throws it as a <see cref="RefusedException"/>.
    /// </remarks>
    public sealed unsafe partial class Economy : IDisposable
    {
        private readonly EconomyHandle handle;

        /// <summary>
        /// An empty economy. Install callbacks, then call <see cref="Populate"/> or <see cref="Load"/>.
        /// </summary>
        /// <param name="content">Its items, recipes and kinds.</param>
        /// <param name="seed">Where its random streams come from.</param>
        public Economy(Content content, ulong seed = 0)
        {
            Native.Check(Native.hc_economy_new(Given(content).Handle, seed, out handle));
            handle.Effects = content.Effects;
        }

        private Economy(EconomyHandle handle) => this.handle = handle;

        /// <summary>The version of the native library.</summary>
        public static string LibraryVersion => Native.Decode(Native.hc_version());

        /// <summary>Creates the starting world that was loaded with <paramref name="content"/>.</summary>
        public void Populate(Content content) => Native.Check(Native.hc_populate(handle, Given(content).Handle));

        /// <summary>Carries out a command.</summary>
        public void Execute(Command command) => Native.Check(Send(command, out _));

        /// <summary>Carries out a command, and gives its result.</summary>
        public T Execute<T>(Command<T> command) =>
            TryExecute(command, out T? result, out Refusal? why) ? result : throw new RefusedException(why);

        /// <summary>Carries out a command, unless the rules refuse it.</summary>
        public bool TryExecute(Command command, [NotNullWhen(false)] out Refusal? refusal) =>
            Native.Try(Send(command, out _), out refusal);

        /// <summary>Carries out a command and gives its result, unless the rules refuse it.</summary>
        public bool TryExecute<T>(
            Command<T> command, [MaybeNullWhen(false)] out T result, [NotNullWhen(false)] out Refusal? refusal)
        {
            bool done = Native.Try(Send(command, out Text outcome), out refusal);
            result = done ? command.Read(outcome.Parse()["value"]) : default;
            return done;
        }

        /// <summary>Answers a query.</summary>
        public T Query<T>(Query<T> query) =>
            TryQuery(query, out T? answer, out Refusal? why) ? answer : throw new RefusedException(why);

        /// <summary>Answers a query, unless it names something that is not there.</summary>
        public bool TryQuery<T>(
            Query<T> query, [MaybeNullWhen(false)] out T answer, [NotNullWhen(false)] out Refusal? refusal)
        {
            using var text = new Utf8(Given(query).ToString());
            fixed (byte* bytes = text)
            {
                bool done = Native.Try(Native.hc_query(handle, bytes, out Text json), out refusal);
                answer = done ? query.Read(json.Parse()) : default;
                return done;
            }
        }

        /// <summary>Goes on under new content: a hot reload.</summary>
        /// <returns>What had to be adjusted to it.</returns>
        public IReadOnlyList<Adjustment> SetContent(Content content)
        {
            Native.Check(Native.hc_set_content(handle, Given(content).Handle, out Text report));
            handle.Effects = content.Effects;
            return Adjustments(report);
        }

        /// <summary>An independent copy, with its seams and recording but no handlers or feeds: a snapshot.</summary>
        public Economy Clone()
        {
            Native.Check(Native.hc_economy_clone(handle, out EconomyHandle copy));
            return new Economy(copy).Follow(this);
        }

        /// <summary>
        /// Becomes a copy of <paramref name="snapshot"/>, and keeps its own event handlers: a rollback.
        /// </summary>
        public void Restore(Economy snapshot)
        {
            Native.Check(Native.hc_economy_restore(handle, Given(snapshot).handle));
            Follow(snapshot);
        }

        /// <summary>
        /// The hash of the state, which is the same in every language. It costs a pass over the whole state.
        /// </summary>
        public ulong Hash()
        {
            Native.Check(Native.hc_hash(handle, out ulong hash));
            return hash;
        }

        /// <summary>Frees it.</summary>
        public void Dispose() => handle.Dispose();

        internal static T Given<T>(T argument) where T : class =>
            argument ?? throw new ArgumentNullException(typeof(T).Name);

        private static IReadOnlyList<Adjustment> Adjustments(Text report) =>
            report.Parse().Map(item => new Adjustment(item));

        /// <summary>Takes on what goes with another economy's native state.</summary>
        private Economy Follow(Economy original)
        {
            handle.Effects = original.handle.Effects;
            handle.Seams = new Dictionary<ulong, Callback>(original.handle.Seams);
            original.batch.CopyTo(batch, 0);
            (next, filled) = (original.next, original.filled);
            return this;
        }

        private Status Send(Command command, out Text outcome)
        {
            using var text = new Utf8(Given(command).ToString());
            fixed (byte* bytes = text)
            {
                return Native.hc_execute(handle, bytes, out outcome);
            }
        }
    }
}
