using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Text.RegularExpressions;
using static Haulcraft.Tests.Expect;

namespace Haulcraft.Tests
{
    // What is written by hand here must agree with haulcraft.h, and work with a later library.
    internal static partial class Rules
    {
        private const BindingFlags Own = BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic;

        internal static string HeaderPath { get; set; } = "";

        private static string Header => Regex.Replace(File.ReadAllText(HeaderPath), @"//.*|/\*[\s\S]*?\*/", "");

        public static void StructsHaveTheFieldsOfTheHeader()
        {
            var types = new Dictionary<string, Type>
            {
                ["text"] = Internal("Text"), ["craft"] = Internal("CraftContext+Layout"),
                ["effect"] = Internal("EffectContext+Layout"), ["position"] = typeof(Position),
                ["time"] = typeof(EconomyTime), ["advanced"] = typeof(Advanced), ["event"] = typeof(EconomyEvent),
                ["actor"] = typeof(ActorInfo), ["stack"] = typeof(StackInfo), ["ground"] = typeof(GroundInfo),
                ["job"] = typeof(JobInfo), ["robot"] = typeof(RobotInfo),
            };
            MatchCollection structs = Regex.Matches(Header, @"typedef struct hc_(\w+) \{([^}]*)\}");
            Equal(structs.Count, types.Count);
            foreach (Match found in structs)
            {
                var theirs = Regex.Matches(found.Groups[2].Value, @"\w+(?=;)").Select(field => field.Value);
                var ours = types[found.Groups[1].Value].GetFields(Own).Select(field => field.Name);
                Equal(Plain(ours), Plain(theirs));
            }
        }

        public static void ImportsHaveAsManyParametersAsTheHeader()
        {
            var imports = Internal("Native").GetMethods(BindingFlags.Static | BindingFlags.NonPublic)
                .Where(method => method.Name.StartsWith("hc_", StringComparison.Ordinal)).ToArray();
            Equal(imports.Length > 0, true);
            foreach (MethodInfo import in imports)
            {
                string theirs = Regex.Match(Header, $@"{import.Name}\(([^)]*)\)").Groups[1].Value;
                Equal((import.Name, import.GetParameters().Length),
                    (import.Name, theirs == "void" ? 0 : theirs.Split(',').Length));
            }
        }

        public static void AnEventOfALaterLibraryReachesOnlyHappened()
        {
            using Economy economy = Game();
            economy.RaiseEvents();
            object later = default(EconomyEvent);
            typeof(EconomyEvent).GetField("kind", Own)!.SetValue(later, (EventKind)1000);
            ((EconomyEvent[])typeof(Economy).GetField("batch", Own)!.GetValue(economy)!)[0] = (EconomyEvent)later;
            typeof(Economy).GetField("filled", Own)!.SetValue(economy, 1);
            int kind = 0;
            economy.Happened += happened => kind = (int)happened.Kind;
            economy.RaiseEvents();
            Equal(kind, 1000);
        }

        private static Type Internal(string name) => typeof(Economy).Assembly.GetType($"Haulcraft.{name}", true)!;

        private static string Plain(IEnumerable<string> names) =>
            string.Join(" ", names).Replace("_", "").ToUpperInvariant();
    }
}
