using System;
using System.Collections.Generic;
using System.Linq;
using System.Text;
using static Haulcraft.Tests.Expect;

namespace Haulcraft.Tests
{
    // What the workshop scenario leaves out of the seams, and of a server's calls.
    internal static partial class Rules
    {
        public static void ADecoratorThatSkipsStillRunsItsAfterAndMayUseTheTransaction()
        {
            using Loader loader = new Loader().AddFile("game.toml", Toml.Replace(
                    "amount = 1 }", "amount = 1, decorators = { kind = 'gate', key = 'seen' } }"))
                .AddEffect("blessing", _ => { })
                .AddDecorator("gate", _ => false, effect =>
                {
                    ContainerId bag = effect.ReadActor(effect.Target).Main;
                    effect.Execute(Command.Add(bag, "2 ingot"));
                    effect.SetVar(effect.ReadFields()["key"].AsString(), effect.ReadContainer(bag).Count("ingot"));
                    effect.SetVar("about", $"{effect.Name} {effect.Item} {effect.Pickup} {effect.User}");
                }, new[] { "key" });
            using Content content = loader.Load("game.toml");
            using var economy = new Economy(content);
            economy.Populate(content);
            economy.Execute(Command.Raw("apply", ("effect", "mend"), ("target", "player")));
            JsonValue vars = economy.Query(Query.Vars());
            Equal((vars["seen"].AsLong(), vars["about"].AsString()), (2, "mend  none actor #0"));
            Equal(economy.ReadActor(economy.FindActor("player")).Health, 5);
        }

        public static void AModifierIsShownWhatAUnitUsedUp()
        {
            using Economy economy = Game();
            string shown = "";
            economy.InstallModifier("maker", _ => default, output =>
            {
                StackFacts input = output.Inputs[0];
                shown = $"{input.Count} {input.Item} {output.Craft.Item} {output.Craft.Crafter} {output.Roll < 1}";
                return null;
            });
            economy.Execute(Smelt);
            economy.Advance(60);
            Equal(shown, "1 ore ingot actor #0 True");
        }

        public static void ARuleLimitsRefusesOrFails()
        {
            using Economy economy = Game();
            economy.InstallRule("picky", entry => entry.Stack.Item switch
            {
                "ore" => long.MaxValue, "ingot" => 2, "cap" => 0, _ => -1,
            });
            economy.Execute(Command.Raw("configure", ("container", "chest"), ("rules", "picky")));
            economy.Execute(Command.Add("chest", "70 ore"));
            Refused(economy, Command.Add("chest", "3 ingot"), "over_limit");
            Refused(economy, Command.Add("chest", "cap"), "not_accepted");
            Refused(economy, Command.Add("chest", "pick"), "seam_failed");
        }

        public static void ANavigatorSeesTheMapAndItsAnswerDecidesWhetherWorkIsDone()
        {
            foreach ((Way way, long stored) in new[] { (Way.Shortest, 1), (Way.NoPath, 0), (Way.HostDriven, 0) })
            {
                using Economy economy = Game();
                var shown = new HashSet<(int?, bool, long)>();
                economy.InstallNavigator("own", trip =>
                {
                    shown.Add((trip.ReadMap()?.Count, trip.ShortestPath() is null, trip.Space));
                    return way;
                });
                economy.Execute(Command.SetMap(new[] { "..........", "...#......", ".........." }));
                economy.Execute(Command.Raw("configure", ("robot", "bot"), ("navigation", "own")));
                economy.Execute(Command.Spawn("ore", (5, 1)));
                economy.Advance(1200);
                Equal((economy.Count(economy.FindContainer("chest"), "ore"), shown.Single()), (stored, (3, false, 0)));
            }
        }

        public static void AClientsTextIsRefusedAndNeverThrows()
        {
            using Economy economy = Game();
            ActorId player = economy.FindActor("player");
            string? CodeOf(string json) => economy.TryExecuteAs(player, json, out Refusal? why) ? null : why.Code;
            Equal(CodeOf(Smelt.ToString()), "not_allowed");
            ulong silent = economy.InstallAuthority("silent", _ => default);
            Equal(CodeOf(Smelt.ToString()), "not_allowed");
            economy.Uninstall(silent);
            economy.InstallAuthority("alive", sent =>
                sent.Query(Query.Actor(sent.Sender)).Health > 0 && !sent.Touches.IsNull ? Verdict.Allow : default);
            Equal((CodeOf(Smelt.ToString()), CodeOf(Command.Add("chest", "ore").ToString())), (null, "not_allowed"));
            Equal((CodeOf("{"), CodeOf(Smelt + "\0"), CodeOf("")), ("invalid", "invalid", "invalid"));
        }

        public static void AReplicaFollowsItsFeedAndRefusesAGap()
        {
            Economy economy = Game();
            ActorId player = economy.FindActor("player");
            using Feed feed = economy.OpenFeed();
            using var replica = new Replica();
            var sight = new Sight(player, 20, 1) { Hide = { economy.FindPickup("flask") } };
            Equal(replica.Apply(feed.Update(sight)).IsSnapshot, true);
            Equal(replica.Objects().Any(seen => seen.Name == "flask"), false);
            Seen bot = replica.Find(economy.FindRobot("bot"))!;
            Equal((bot.At, bot.Gauge, bot.IsOpen), (new Position(1, 2, 3), 1, false));

            economy.Execute(Smelt);
            economy.Update(1);
            News news = replica.Apply(feed.Update(sight));
            Equal((news.Tick, news.Events.Any(told => told["event"].AsString() == "slot_changed")), (60, true));
            Equal(replica.Find(replica.Find(player)!.Container("backpack"))!.Count("ingot"), 1);

            feed.Update(sight);
            Equal((replica.TryApply(feed.Update(sight), out _, out Refusal? why), why?.Code), (false, "out_of_order"));
            Equal((replica.TryApply("\0", out _, out why), why?.Code), (false, "bad_update"));
            feed.Restart();
            Equal(replica.Apply(feed.Update(sight)).IsSnapshot, true);
            economy.Dispose();
        }

        public static void AnExportIsImportedOnceAndNotDuringARecording()
        {
            using Economy economy = Game();
            ObjectId player = economy.FindActor("player");
            economy.StartRecording();
            Throws<ArgumentException>(() => economy.Export(player), "finish the recording");
            economy.FinishRecording();
            byte[] exported = Encoding.UTF8.GetBytes(economy.ExportJson(player));
            Equal(ExportInfo.Read(exported).Objects.Contains(player), true);
            economy.TryImport(exported, out _, out Refusal? why, memory: 0);
            Equal(why?.Fields["reason"].AsString(), "too_large");
            Equal(economy.Import(exported).Handles[player], economy.FindActor("player"));
            Equal(economy.TryImport(exported, out _, out _), false);
            Equal(Throws<RefusedException>(() => economy.Replay("junk"), "").Code, "bad_recording");
        }
    }
}
