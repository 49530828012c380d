using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Runtime.CompilerServices;
using System.Text.RegularExpressions;
using System.Threading;
using static Haulcraft.Tests.Expect;

namespace Haulcraft.Tests
{
    /// <summary>Each public method is a test.</summary>
    internal static class Rules
    {
        private const string Toml = @"
            recipes.ingot = { seconds = 1, inputs = 'ore', outputs = 'ingot' }
            effects.luck = { kind = 'blessing', cooldown = 5 }
            effects.mend = { kind = 'heal', amount = 1 }
            bench_kinds.forge = { station = 'forge', input = 'chest', output = 'chest' }
            containers.chest = { at = [9, 0], slots = 3, role = 'storage' }
            robots.bot = { kind = 'hauler', at = [1, 2, 3] }
            pickups.flask = { effect = 'mend', trigger = 'press' }

            [items]
            ore = {}
            ingot = {}
            folded = {}
            cap = { equip = 'head' }
            pick = { durability = 9 }
            charm = { on_use = 'luck' }

            [robot_kinds.hauler]
            fuel = 100
            item = 'folded'
            sections = { from = 0, speed = 5, look = 'bright' }

            [actors.player]
            health = 5
            max_health = 9
            containers.backpack.holds = ['50 ore', 'pick', 'charm', 'folded', 'cap']";

        private static readonly Command<JobId> Smelt = Command.Craft("player", "ingot");
        private static readonly Command UseCharm = Command.Use("player", "charm");

        internal static string HeaderPath { get; set; } = "";

        public static void AFrameMakesNoGarbage()
        {
            using Economy economy = Game();
            (ActorId player, ContainerId chest) = (economy.FindActor("player"), economy.FindContainer("chest"));
            var (slots, robots, ground, jobs) = (new StackInfo[3], new RobotInfo[1], new GroundInfo[1], new JobInfo[1]);
            long seen = 0, crafted = 0, routed = 0;
            economy.InstallRouter("counting", craft => ++routed > 0 && craft.Item == "ingot" ? "chest" : null);
            economy.Happened += happened => seen += happened.Item?.Length ?? 0;
            economy.Crafted += made => crafted += made.Count;

            long GarbageOfTenSeconds()
            {
                economy.Execute(Command.Craft(player, "ingot", 9));
                economy.Execute(Command.Spawn("ore", 5, 5));
                (crafted, routed) = (0, 0);
                long before = GC.GetAllocatedBytesForCurrentThread();
                for (int frame = 0; frame < 600; frame++)
                {
                    economy.MoveActor(player, frame, 50);
                    economy.Update(1.0 / 60);
                    seen += economy.Count(chest, "ingot") + economy.Revision(chest) + economy.Now.Tick;
                    seen += economy.ReadSlots(chest, slots) + economy.ReadRobots(robots) + robots[0].Look.Length;
                    seen += economy.ReadGround(ground) + economy.ReadJobs(jobs) + jobs[0].Recipe.Length;
                    seen += (long)(economy.ReadActor(player).Health + economy.Cooldown(player, "luck"));
                }
                return GC.GetAllocatedBytesForCurrentThread() - before;
            }

            // The first time decodes each name, which also shows that the runtime counts.
            Equal(GarbageOfTenSeconds() > 0, true);
            Equal(GarbageOfTenSeconds(), 0);
            Equal((crafted, routed >= 9), (9, true));
        }

        public static void EnumsAreThoseOfTheHeader()
        {
            string header = File.ReadAllText(HeaderPath);
            foreach (var (prefix, type) in new[] { ("EVENT", typeof(EventKind)), ("JOB", typeof(JobState)),
                ("ROBOT", typeof(RobotStatus)) })
            {
                var theirs = Regex.Matches(header, $@"HC_{prefix}_(\w+ = \d+)")
                    .Select(match => match.Groups[1].Value.Replace("_", ""));
                var ours = Enum.GetValues(type).Cast<object>()
                    .Select(value => $"{value} = {(int)value}".ToUpperInvariant());
                Equal(string.Join(", ", ours), string.Join(", ", theirs));
            }
        }

        public static void TypedReadsHaveEachFieldInItsPlace()
        {
            using Economy economy = Game();
            var (slots, robots, ground, jobs) = (new StackInfo[2], new RobotInfo[2], new GroundInfo[2], new JobInfo[2]);
            ActorId player = economy.FindActor("player");
            JobId job = economy.Execute(Command.Craft(player, "ingot", 3));
            Equal(economy.Execute(Command.Give("bot", player, "cap")), true);
            Equal(economy.ReadRobots(robots), 1);
            RobotInfo bot = robots[0];
            Equal((bot.Id, bot.Cargo, bot.At.Z, bot.Fuel), (economy.FindRobot("bot"),
                economy.FindContainer("bot.cargo"), 3, 1));
            Equal((bot.Look, bot.Hat, bot.Status, bot.Solid), ("bright", "cap", RobotStatus.Idle, true));

            GroundId lying = economy.Execute(Command.Spawn("2 ore", 70.5, 80))[0];
            Equal((economy.Update(1.5).Ticks, economy.Now.Tick, economy.Now.TicksPerSecond), (90, 90, 60));
            Equal((economy.ReadGround(ground), ground[0].Id, ground[0].At.X, ground[0].Stack.Count),
                (1, lying, 70.5, 2));
            Equal((economy.ReadJobs(jobs), jobs[0].Id, jobs[0].Crafter, jobs[0].Recipe), (1, job, player, "ingot"));
            Equal((jobs[0].Count, jobs[0].Done, jobs[0].Progress, jobs[0].State), (3, 1, 0.5, JobState.Running));
            Equal(economy.ReadSlots(economy.FindContainer("player.backpack"), slots), 20);
            Equal((slots[0].Item, slots[0].Count, slots[1].Durability), ("ore", 47, 9));
            economy.MoveActor(player, 1, 2, space: "cave");
            ActorInfo state = economy.ReadActor(player);
            Equal((state.At.Y, state.At.Space, state.Health, state.MaxHealth), (2, "cave", 5, 9));
        }

        public static void EveryInventoryCommandIsUnderstood()
        {
            using Economy economy = Game();
            ContainerId box = economy.Execute(Command.CreateContainer("box").With("slots", 4));
            Equal(economy.Execute(Command.Add(box, "500 ore", partial: true)), 396);
            Equal(economy.Execute(Command.Remove(box, "386 ore")), 386);
            Equal(economy.Execute(Command.Move(box, "chest", "6 ore")), 6);
            Equal(economy.Execute(Command.Split("chest", 0, 2)), 1);
            economy.Execute(Command.Swap("chest", 1, "chest", 2));
            economy.Execute(Command.MoveStack("chest", 2, box, 0, count: 1));
            Equal(economy.Execute(Command.QuickTransfer("chest", 2, box)), 1);
            economy.Execute(Command.Sort(box));
            Equal(economy.Execute(Command.TakeAll("chest", box)), 4);
            Refused(economy, Command.All(Command.Add(box, "ore"), Command.Remove(box, "ingot")), "missing_items");
            Equal((economy.Ask(Query.Room(box, "ore")), economy.Ask(Query.Total("ore"))), (386, 60));
            economy.Execute(Command.Destroy(box));
            Refused(economy, Command.Sort(box), "stale_handle");
            Equal(economy.Execute(Command.PickUp("player", economy.Execute(Command.Spawn("3 ingot", 0, 0))[0])), 3);
        }

        public static void EveryOtherCommandIsUnderstood()
        {
            using Economy economy = Game();
            var states = new List<JobState>();
            economy.JobChanged += changed => states.Add(changed.JobState);
            economy.Execute(Command.SetRoute("forge", "chest"));
            JobId job = economy.Execute(Smelt);
            Array.ForEach(new[] { Command.Pause(job), Command.Resume(job), Command.Cancel(job) }, economy.Execute);
            economy.RaiseEvents();
            Equal((states.Contains(JobState.Paused), states.Last()), (true, JobState.Cancelled));
            economy.Execute(Command.Keep(economy.Execute(Command.CreateBench("anvil", "forge")), "ingot", 2));

            ActorId friend = economy.Execute(Command.CreateActor("friend").With("health", 10));
            economy.Execute(Command.Damage(friend, 2.5));
            economy.Execute(Command.Apply("mend", friend));
            economy.Execute(Command.Credit(friend, "gold", 5));
            economy.Execute(Command.Debit(friend, "gold", 2));
            economy.Execute(Command.TakePickup("player", economy.FindPickup("flask")));
            Equal((economy.ReadActor(friend).Health, economy.ReadActor(economy.FindActor("player")).Health), (8.5, 6));
            Equal((economy.Ask(Query.Balance(friend, "gold")), economy.Ask(Query.Balance("player", "gold"))), (3, 0));

            RobotId robot = economy.Execute(Command.Deploy("player", "folded", 4, 4));
            economy.Execute(Command.Lift(robot));
            economy.Execute(Command.SetDown(robot, 5, 6));
            Equal(economy.Ask(Query.Raw("robot", ("robot", robot.Bits)))["home"][1].AsDouble(), 6);
            Refused(economy, Command.Repair(economy.Execute(Command.CreateRobot("new", "hauler")), "player"),
                "not_needed");
        }

        public static void ARefusalHasItsFieldsAndAPreflightForeseesIt()
        {
            using Economy economy = Game();
            Equal(Refused(economy, Command.Add("chest", "300 ore"), "no_space").Fields["available"].AsLong(), 297);
            Throws<RefusedException>(() => economy.FindActor("playr"), "did you mean");
            Preflight preflight = economy.Ask(Query.Preflight(Command.Craft("player", "ingot", 60)));
            Equal((preflight.Refusal?.Code, preflight.Max, preflight.UnitSeconds), ("missing_items", 50, 1));
            Equal((preflight.Inputs[0].Name, preflight.Inputs[0].Wanted, preflight.Inputs[0].Available),
                ("ore", 60, 50));
        }

        public static void AMistakeThrowsEvenFromATryMethod()
        {
            Economy economy = Game();
            Throws<ArgumentException>(() => economy.TryExecute(Command.Raw("ad"), out _), "unknown variant");
            Throws<ArgumentException>(() => economy.Count(default, "ore"), "not a handle");
            Throws<ArgumentException>(() => economy.FindActor("player\0x"), "zero");
            Throws<ArgumentOutOfRangeException>(() => economy.Advance(-1), "below 0");
            economy.Dispose();
            Throws<ObjectDisposedException>(() => economy.Update(1), "");
        }

        public static void BadFilesAndSavesSayWhy()
        {
            using ContentLoader loader = new ContentLoader().AddFile("é.toml", "\nitems.ore.stak = 1");
            Throws<RefusedException>(() => loader.Load("é.toml"), "é.toml:2");
            using Economy economy = Game();
            Equal((economy.TryLoad(economy.Save().AsSpan(0, 30), out _, out Refusal? why), why?.Code),
                (false, "bad_save"));
        }

        public static void ValuesComeBackAsTheyWent()
        {
            using Economy economy = Game();
            const string Text = "q\"\\\n\u0001\0 é 😀";
            JsonValue sent =
                JsonValue.List(Text, long.MinValue, -0.125, false, JsonValue.Table(("a", JsonValue.List())));
            economy.Execute(Command.Raw("set_var", ("key", "k"), ("value", sent)));
            JsonValue back = economy.Ask(Query.Raw("vars"))["k"];
            Equal((back.ToString(), back[0].AsString(), back[2].AsDouble()), (sent.ToString(), Text, -0.125));
        }

        public static void AThrowingHandlerLosesNoLaterEvent()
        {
            using Economy economy = Game();
            economy.Execute(Command.Craft("player", "ingot", 40));
            long made = 0;
            economy.Crafted += crafted =>
            {
                Equal(economy.Details(crafted)["item"].AsString(), crafted.Item);
                _ = ++made == 1 ? throw new TimeoutException() : 0;
            };
            Throws<TimeoutException>(() => economy.Update(40), "");
            using Economy snapshot = economy.Clone();
            economy.RaiseEvents();
            Equal(made, 40);
            economy.Restore(snapshot);
            economy.RaiseEvents();
            Equal(made, 79);
        }

        public static void AnExceptionOrACallBackInIsARefusal()
        {
            using Economy economy = Game();
            ulong token = economy.InstallValidator("faulty", _ => throw new TimeoutException("oops"));
            Equal(Refused(economy, Smelt, "seam_failed").Message.Contains("oops"), true);
            economy.Uninstall(token);
            economy.InstallRouter("nosy", _ => $"{economy.Now.Tick}");
            Equal(Refused(economy, Smelt, "seam_failed").Message.Contains("a callback may not"), true);
        }

        public static void ARefusedEffectIsUndone()
        {
            using Economy taking =
                Game(effect => { effect.Damage(effect.Target, 1); effect.Take(effect.User, "ingot"); });
            Refused(taking, UseCharm, "missing_items");
            using Economy refusing = Game(effect => { effect.Run("mend"); effect.Refuse("not today"); });
            Refused(refusing, UseCharm, "rejected");
        }

        public static void CallbacksLastAsLongAsACloneAndKeepNoEconomyAlive()
        {
            (Economy clone, WeakReference original) = (null!, null!);
            // On a thread of its own, since Mono's collector would find old references on this one's stack.
            var maker = new Thread(() => (clone, original) = CloneOfAForgottenEconomy());
            maker.Start();
            maker.Join();
            GC.Collect();
            GC.WaitForPendingFinalizers();
            GC.Collect();
            Equal(original.IsAlive, false);

            string? cue = null;
            clone.Cue += played => cue = $"{played.Group}:{played.Name}";
            clone.Execute(UseCharm);
            clone.RaiseEvents();
            Equal(cue, "charm:luck 5/9");
            Equal(Refused(clone, Smelt, "rejected").Message.Contains("ingot"), true);
            clone.Dispose();
        }

        [MethodImpl(MethodImplOptions.NoInlining)]
        private static (Economy, WeakReference) CloneOfAForgottenEconomy()
        {
            Economy economy =
                Game(effect => effect.Cue(effect.Item!, $"{effect.Name} {effect.Health}/{effect.MaxHealth}"));
            economy.InstallValidator("closed", craft => Verdict.Refuse(craft.Recipe));
            Economy clone = economy.Clone();
            economy.InstallRouter("cycle", _ => economy.ToString());
            return (clone, new WeakReference(economy));
        }

        private static Economy Game(EffectCode? blessing = null)
        {
            using ContentLoader loader = new ContentLoader().AddFile("game.toml", Toml)
                .AddEffect("blessing", blessing ?? (_ => { }));
            using Content content = loader.Load("game.toml");
            var economy = new Economy(content);
            economy.Populate(content);
            return economy;
        }
    }
}
