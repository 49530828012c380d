using System;
using System.Globalization;
using System.Reflection;

namespace Haulcraft.Tests
{
    /// <summary>`rules HEADER` runs the tests, `workshop FOLDER` prints a hash, and `api` the public API.</summary>
    internal static class Program
    {
        private static int Main(string[] arguments)
        {
            // A game's players have decimal commas too.
            var culture = (CultureInfo)CultureInfo.InvariantCulture.Clone();
            culture.NumberFormat.NumberDecimalSeparator = ",";
            CultureInfo.CurrentCulture = culture;

            if (arguments[0] == "workshop")
            {
                Console.WriteLine(Workshop.Play(arguments[1]).ToString("x16", culture));
                return 0;
            }
            if (arguments[0] == "api")
            {
                Console.WriteLine(string.Join("\n", Surface.Lines()));
                return 0;
            }
            Rules.HeaderPath = arguments[1];
            int passed = 0, failed = 0;
            foreach (MethodInfo rule in typeof(Rules).GetMethods(BindingFlags.Public | BindingFlags.Static))
            {
                try
                {
                    rule.Invoke(null, null);
                    passed++;
                }
                catch (TargetInvocationException thrown)
                {
                    failed++;
                    Console.WriteLine($"FAILED {rule.Name}: {thrown.InnerException}");
                }
            }
            Console.WriteLine($"{passed} passed, {failed} failed");
            return failed == 0 && passed > 0 ? 0 : 1;
        }
    }

    internal static class Expect
    {
        public static void Equal<T>(T found, T wanted)
        {
            if (!Equals(found, wanted))
            {
                throw new InvalidOperationException($"expected {wanted}, found {found}");
            }
        }

        public static T Throws<T>(Action action, string part) where T : Exception
        {
            try
            {
                action();
            }
            catch (T thrown) when (thrown.Message.Contains(part, StringComparison.Ordinal))
            {
                return thrown;
            }
            throw new InvalidOperationException($"expected {typeof(T).Name}");
        }

        public static Refusal Refused(Economy economy, Command command, string code)
        {
            ulong before = economy.Hash();
            economy.TryExecute(command, out Refusal? refusal);
            Equal((refusal?.Code, economy.Hash()), (code, before));
            return refusal!;
        }
    }
}
