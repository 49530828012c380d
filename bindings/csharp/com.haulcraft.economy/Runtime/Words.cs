#nullable enable
using System;

namespace Haulcraft
{
    /// <summary>What robots do with a container, besides bringing what it wants.</summary>
    public enum Role
    {
        /// <summary>They store in it what it already holds.</summary>
        Match,
        /// <summary>They store anything in it, and take from it.</summary>
        Storage,
        /// <summary>They take from it.</summary>
        Provider,
        /// <summary>Nothing.</summary>
        Private,
    }

    /// <summary>How a placed pickup is taken.</summary>
    public enum Trigger
    {
        /// <summary>By coming near.</summary>
        Contact,
        /// <summary>By a command.</summary>
        Press,
        /// <summary>By holding it for a time.</summary>
        Hold,
    }

    /// <summary>What happens to a crafted unit that has no room.</summary>
    public enum WhenFull
    {
        /// <summary>The job is blocked.</summary>
        Wait,
        /// <summary>It falls to the ground.</summary>
        Drop,
        /// <summary>The job ends, and the rest is refunded.</summary>
        Fail,
    }

    /// <summary>What becomes of stacks that no longer fit in a container that shrinks.</summary>
    public enum Overflow
    {
        /// <summary>The change is refused.</summary>
        Refuse,
        /// <summary>They fall to the ground.</summary>
        Drop,
    }

    /// <summary>A family of events.</summary>
    public enum Topic
    {
        /// <summary>Objects and maps that are made, changed or destroyed.</summary>
        Objects,
        /// <summary>Containers' slots.</summary>
        Slots,
        /// <summary>Items that are equipped or spoil.</summary>
        Items,
        /// <summary>Stacks on the ground.</summary>
        Ground,
        /// <summary>Items that enter and leave the economy.</summary>
        Ledger,
        /// <summary>Actors' places, health and wallets.</summary>
        Actors,
        /// <summary>Jobs, benches and routes.</summary>
        Crafting,
        /// <summary>Effects and cooldowns.</summary>
        Effects,
        /// <summary>What is picked up.</summary>
        Pickups,
        /// <summary>Robots, but for their walks.</summary>
        Robots,
        /// <summary>Robots' walks.</summary>
        Walks,
        /// <summary>Sounds and sights.</summary>
        Cues,
    }

    /// <summary>Enums and handles as the library writes them.</summary>
    internal static class Words
    {
        public static string Of<T>(T value) where T : struct, Enum => value.ToString().ToLowerInvariant();

        public static string? OfAny<T>(T? value) where T : struct, Enum => value is T given ? Of(given) : null;

        public static string Label(ulong handle)
        {
            ObjectKind kind = new ObjectId(handle).Kind;
            (ulong index, ulong generation) = (handle & 0xfff_ffff, (handle >> 28) & 0x3f_ffff);
            string noun = kind == ObjectKind.Ground ? "ground stack" : Of(kind);
            return handle == 0 ? "none" : generation == 0 ? $"{noun} #{index}" : $"{noun} #{index}v{generation}";
        }

        /// <summary>A later library's word becomes a value without a name, as its number would.</summary>
        public static T Read<T>(JsonValue word) where T : struct, Enum =>
            Enum.TryParse(word.AsString(), true, out T value) ? value : (T)Enum.ToObject(typeof(T), -1);
    }
}
