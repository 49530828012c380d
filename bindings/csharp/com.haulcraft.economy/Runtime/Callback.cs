#nullable enable
using System;
using System.Collections.Concurrent;
using System.Runtime.InteropServices;
using System.Threading;

namespace Haulcraft
{
    /// <summary>
    /// IL2CPP knows this attribute by its name, and compiles a native entry for the method that has it.
    /// </summary>
    [AttributeUsage(AttributeTargets.Method)]
    internal sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type type) => Type = type;

        public Type Type { get; }
    }

    /// <summary>Any seam: what it is asked, the question, and its answer or null for none.</summary>
    internal delegate JsonValue? SeamCode(IntPtr call, string ask, JsonValue question);

    /// <summary>
    /// A game's delegate that the library may call. The library has only one static method and a key,
    /// since IL2CPP cannot hand a closure to native code. The key is weak, so that a delegate which
    /// mentions its own economy does not keep that alive.
    /// </summary>
    internal sealed unsafe class Callback
    {
        private static readonly ConcurrentDictionary<long, WeakReference<Callback>> Live =
            new ConcurrentDictionary<long, WeakReference<Callback>>();

        // In a field, because the native entry lasts only as long as its delegate.
        private static readonly Signature Enter = Run;
        private static long lastKey;

        private readonly Delegate code;
        private readonly long key = Interlocked.Increment(ref lastKey);

        public Callback(Delegate code)
        {
            this.code = code;
            Live[key] = new WeakReference<Callback>(this);
        }

        ~Callback() => Live.TryRemove(key, out _);

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate void Signature(IntPtr userData, IntPtr call, IntPtr argument);

        public static IntPtr Entry { get; } = Marshal.GetFunctionPointerForDelegate(Enter);

        public IntPtr Key => new IntPtr(key);

        public static JsonValue Vars(IntPtr call)
        {
            Native.Check(Native.hc_call_vars(call, out Text json));
            return json.Parse();
        }

        public static JsonValue Request(IntPtr call, string word, JsonValue? arguments = null)
        {
            using Utf8 wordText = new Utf8(word), argumentText = new Utf8(arguments?.ToString() ?? "{}");
            fixed (byte* wordBytes = wordText)
            fixed (byte* argumentBytes = argumentText)
            {
                Native.Check(Native.hc_call_request(call, wordBytes, argumentBytes, out Text result));
                return result.Parse();
            }
        }

        [MonoPInvokeCallback(typeof(Signature))]
        private static void Run(IntPtr userData, IntPtr call, IntPtr argument)
        {
            try
            {
                Live[userData.ToInt64()].TryGetTarget(out Callback? callback);
                switch (callback?.code)
                {
                    case OutputRouter router:
                        Route(call, router(new CraftContext(call, argument)));
                        break;
                    case CraftValidator validator:
                        validator(new CraftContext(call, argument)).Send(call);
                        break;
                    case EffectCode effect:
                        effect(new EffectContext(call, argument));
                        break;
                    case SeamCode seam:
                        Answer(call, seam(call, Native.Name(argument) ?? "", Request(call, "question")));
                        break;
                    default:
                        throw new ObjectDisposedException(nameof(Callback));
                }
            }
            catch (Exception thrown)
            {
                // No exception may unwind through the library.
                using var why = new Utf8($"{thrown.GetType().Name}: {thrown.Message}".Replace('\0', ' '));
                fixed (byte* bytes = why)
                {
                    _ = Native.hc_call_fail(call, bytes);
                }
            }
        }

        private static void Answer(IntPtr call, JsonValue? answer)
        {
            if (answer is null)
            {
                return;
            }
            using var json = new Utf8(answer.ToString());
            fixed (byte* bytes = json)
            {
                Native.Check(Native.hc_call_answer(call, bytes));
            }
        }

        private static void Route(IntPtr call, string? container)
        {
            if (container is null)
            {
                return;
            }
            using var name = new Utf8(container);
            fixed (byte* bytes = name)
            {
                Native.Check(Native.hc_call_route(call, bytes));
            }
        }
    }
}
