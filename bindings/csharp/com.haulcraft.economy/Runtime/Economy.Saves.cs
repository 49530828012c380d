#nullable enable
using System;
using System.Collections.Generic;
using System.Diagnostics.CodeAnalysis;
using System.Runtime.InteropServices;
using System.Text;

namespace Haulcraft
{
    public sealed unsafe partial class Economy
    {
        /// <summary>All of the state, as compact bytes with a checksum.</summary>
        public byte[] Save()
        {
            Native.Check(Native.hc_save(handle, out Text save));
            return save.Bytes.ToArray();
        }

        /// <summary>All of the state as JSON, which <see cref="Load"/> takes as UTF-8.</summary>
        public string SaveJson()
        {
            Native.Check(Native.hc_save_json(handle, out Text save));
            return save.ToString();
        }

        /// <summary>Replaces the state with a save's. Install its seams first.</summary>
        /// <returns>What had to be adjusted to the content.</returns>
        public IReadOnlyList<Adjustment> Load(ReadOnlySpan<byte> save) =>
            TryLoad(save, out IReadOnlyList<Adjustment> adjustments, out Refusal? why)
                ? adjustments
                : throw new RefusedException(why);

        /// <summary>
        /// Replaces the state with a save's, unless that is damaged or needs a callback that is not installed.
        /// </summary>
        public bool TryLoad(
            ReadOnlySpan<byte> save, out IReadOnlyList<Adjustment> adjustments,
            [NotNullWhen(false)] out Refusal? refusal) => TryLoad(save, Native.Bound(null), out adjustments, out refusal);

        /// <summary>
        /// As <c>TryLoad</c>, for a save that you do not trust. It is refused, with the <c>reason</c>
        /// <c>too_large</c>, unless reading and loading it take at most <paramref name="memory"/> bytes.
        /// </summary>
        public bool TryLoadWithin(
            ReadOnlySpan<byte> save, long memory, out IReadOnlyList<Adjustment> adjustments,
            [NotNullWhen(false)] out Refusal? refusal) => TryLoad(save, Native.Bound(memory), out adjustments, out refusal);

        /// <summary>Takes objects out, with all that they hold. They then exist nowhere else.</summary>
        public byte[] Export(params ObjectId[] objects) => TakeOut(objects, false).Bytes.ToArray();

        /// <summary>As <see cref="Export"/>, but readable.</summary>
        public string ExportJson(params ObjectId[] objects) => TakeOut(objects, true).ToString();

        /// <summary>Brings exported objects in, under new handles.</summary>
        /// <param name="exported">An export of either form.</param>
        /// <param name="memory">As for <see cref="TryLoadWithin"/>.</param>
        public Imported Import(ReadOnlySpan<byte> exported, long? memory = null) =>
            TryImport(exported, out Imported? made, out Refusal? why, memory) ? made : throw new RefusedException(why);

        /// <summary>Brings exported objects in, unless the export is damaged or a name in it is taken.</summary>
        public bool TryImport(
            ReadOnlySpan<byte> exported, [NotNullWhen(true)] out Imported? imported,
            [NotNullWhen(false)] out Refusal? refusal, long? memory = null)
        {
            fixed (byte* bytes = &MemoryMarshal.GetReference(exported))
            {
                Status status =
                    Native.hc_import(handle, bytes, (nuint)exported.Length, Native.Bound(memory), out Text report);
                bool done = Native.Try(status, out refusal);
                imported = done ? new Imported(report.Parse()) : null;
                return done;
            }
        }

        /// <summary>Begins to record every command, move and advance.</summary>
        /// <param name="checkEvery">The fewest ticks between two checks, each of which costs a hash.</param>
        public void StartRecording(long checkEvery = 0) =>
            Native.Check(Native.hc_record_start(handle, Native.Unsigned(checkEvery, nameof(checkEvery))));

        /// <summary>Ends the recording, and gives its text, which <c>haulcraft replay</c> also reads.</summary>
        public string FinishRecording()
        {
            Native.Check(Native.hc_record_finish(handle, out Text recording));
            return recording.ToString();
        }

        /// <summary>Replaces the state with a recording's start, and runs it all again.</summary>
        /// <exception cref="RefusedException">
        /// <c>bad_recording</c>, or <c>diverged</c> with the <c>tick</c> that it is left on and the <c>parts</c>.
        /// </exception>
        public void Replay(string recording)
        {
            byte[] text = Encoding.UTF8.GetBytes(recording);
            fixed (byte* bytes = text)
            {
                Native.Check(Native.hc_replay(handle, bytes, (nuint)text.Length));
            }
        }

        private bool TryLoad(
            ReadOnlySpan<byte> save, ulong bound, out IReadOnlyList<Adjustment> adjustments,
            [NotNullWhen(false)] out Refusal? refusal)
        {
            // Mono 6 has no matching ReadOnlySpan.GetPinnableReference.
            fixed (byte* bytes = &MemoryMarshal.GetReference(save))
            {
                Status status = Native.hc_load_within(handle, bytes, (nuint)save.Length, bound, out Text report);
                bool done = Native.Try(status, out refusal);
                adjustments = done ? Adjustments(report) : Array.Empty<Adjustment>();
                return done;
            }
        }

        private Text TakeOut(ObjectId[] objects, bool asJson)
        {
            fixed (ObjectId* first = Given(objects))
            {
                Native.Check(
                    Native.hc_export(handle, first, (nuint)objects.Length, Convert.ToByte(asJson), out Text exported));
                return exported;
            }
        }
    }
}
