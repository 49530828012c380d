using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;
using System.Text;
using System.Threading;
using static Haulcraft.Tests.Expect;

namespace Haulcraft.Tests
{
    /// <summary>Each public method is a test.</summary>
    internal static partial class Rules
    {
        private const string Toml = @"
            recipes.ingot = { seconds = 1, inputs = 'ore', outputs = 'ingot' }
            effects.luck = { kind = 'blessing', cooldown = 5 }
            effects.mend = { kind = 'heal', amount = 1 }
            bench_kinds.forge = { station = 'forge', input = 'chest', output = 'chest' }
            containers.chest = { at = [9, 0], slots = 3, role = 'storage' }
            robots.bot = { kind = 'hauler', at = [1, 2, 3] }
            pickups.flask = { effect = 'mend', trigger = 'press' }
            loot.purse = { always = [{ item = 'ingot', count = 2 }] }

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

        public static void AFrameMakesNoGarbage()
        {
            using Economy economy = Game();
            (ActorId player, ContainerId chest) = (economy.FindActor("player"), economy.FindContainer("chest"));
            var (slots, ground, jobs) = (new StackInfo[3], new GroundInfo[1], new JobInfo[1]);
            var robots = new List<RobotInfo>();
            RobotId walked = economy.Execute(
                Command.Create(new RobotDef { Kind = "hauler", At = (90, 90), Navigation = "host" }));
            economy.Execute(Command.Create(new ContainerDef { At = (91, 90), Role = Role.Storage }));
            economy.Execute(Command.Spawn("ore", (95, 90)));
            long seen = 0, crafted = 0, routed = 0;
            economy.InstallRouter("counting", craft => ++routed > 0 && craft.Item == "ingot" ? "chest" : null);
            economy.Happened += happened => seen += happened.Item?.Length ?? 0;
            economy.Crafted += made => crafted += made.Count;

            long GarbageOfTenSeconds()
            {
                economy.Execute(Command.Craft(player, "ingot", 9));
                economy.Execute(Command.Spawn("ore", (5, 5)));
                (crafted, routed) = (0, 0);
                long before = GC.GetAllocatedBytesForCurrentThread();
                for (int frame = 0; frame < 600; frame++)
                {
                    economy.MoveActor(player, (frame, 50));
                    economy.Update(1.0 / 60);
                    economy.ReportPosition(walked, (90, 90 + frame / 600.0));
                    economy.ReadRobots(robots);
                    foreach (EconomyEvent moved in economy.DrainEvents())
                    {
                        seen += moved.Tick;
                    }
                    seen += economy.Count(chest, "ingot") + economy.Revision(chest) + economy.Now.Tick;
                    seen += economy.ReadSlots(chest, slots) + robots[0].Look.Length;
                    seen += economy.ReadGround(ground) + economy.ReadJobs(jobs) + jobs[0].Recipe.Length;
                    seen += (long)(economy.ReadActor(player).Health + economy.CooldownLeft(player, "luck"));
                }
                return GC.GetAllocatedBytesForCurrentThread() - before;
            }

            // The first time decodes each name, which also shows that the runtime counts.
            Equal(GarbageOfTenSeconds() > 0, true);
            Equal(GarbageOfTenSeconds(), 0);
            Equal((crafted, routed >= 9), (9, true));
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
            Equal((bot.Id, bot.Cargo, bot.At.Z, bot.FuelFraction), (economy.FindRobot("bot"),
                economy.FindContainer("bot.cargo"), 3, 1));
            Equal((bot.Look, bot.Wearing, bot.Status, bot.Solid), ("bright", "cap", RobotStatus.Idle, true));

            GroundId lying = economy.Execute(Command.Spawn("2 ore", (70.5, 80)))[0];
            Equal((economy.Update(1.5).Ticks, economy.Now.Tick, economy.Now.TicksPerSecond), (90, 90, 60));
            Equal((economy.ReadGround(ground), ground[0].Id, ground[0].At.X, ground[0].Count),
                (1, lying, 70.5, 2));
            Equal((economy.ReadJobs(jobs), jobs[0].Id, jobs[0].Crafter, jobs[0].Recipe), (1, job, player, "ingot"));
            Equal((jobs[0].Count, jobs[0].Done, jobs[0].Progress, jobs[0].State), (3, 1, 0.5, JobState.Running));
            economy.Execute(Command.Forbid(lying));
            GroundId near = economy.Execute(Command.Spawn("pick", (5, 5)))[0];
            economy.Advance(1);
            economy.ReadGround(ground);
            Equal((ground[0].Forbidden, ground[0].ClaimedBy.IsNone, ground[1].Forbidden), (true, true, false));
            Equal((ground[1].Id, ground[1].Item, ground[1].ClaimedBy, ground[1].Durability), (near, "pick", bot.Id, 9));
            Equal(economy.ReadSlots(economy.FindContainer("player.backpack"), slots), 20);
            Equal((slots[0].Item, slots[0].Count, slots[1].Durability), ("ore", 47, 9));
            economy.MoveActor(player, new Position(1, 2, space: "cave"));
            ActorInfo state = economy.ReadActor(player);
            Equal((state.At.Y, state.At.Space, state.Health, state.MaxHealth), (2, "cave", 5, 9));
            economy.MoveActor(player, (3, 4));
            Equal(economy.ReadActor(player).At, new Position(3, 4));
        }

        public static void AListGrowsAndShrinksToWhatThereIs()
        {
            using Economy economy = Game();
            var slots = new List<StackInfo>();
            economy.ReadSlots(economy.Execute(Command.Create(new ContainerDef { Slots = 500, Holds = "ore" })), slots);
            Equal((slots.Count, slots[0].ToString()), (500, "1 ore"));
            Equal((economy.TryFindContainer("chest", out ContainerId chest), economy.TryFindActor("chest", out _)),
                (true, false));
            economy.ReadSlots(chest, slots);
            Equal((slots.Count, slots[0].ToString()), (3, "empty"));
        }

        public static void ARefusalHasItsFieldsAndAPreflightForeseesIt()
        {
            using Economy economy = Game();
            Equal(Refused(economy, Command.Add("chest", "300 ore"), "no_space").Fields["available"].AsLong(), 297);
            Throws<RefusedException>(() => economy.FindActor("playr"), "did you mean");
            Preflight preflight = economy.Query(Query.Preflight(Command.Craft("player", "ingot", 60)));
            Equal((preflight.Refusal?.Code, preflight.Max, preflight.UnitSeconds), ("missing_items", 50, 1));
            Equal((preflight.Inputs[0].Name, preflight.Inputs[0].Wanted, preflight.Inputs[0].Available),
                ("ore", 60, 50));
        }

        public static void AMistakeThrowsEvenFromATryMethod()
        {
            Economy economy = Game();
            Throws<ArgumentException>(() => economy.TryExecute(Command.Raw("ad"), out _), "did you mean");
            Throws<ArgumentException>(() => economy.Count(default, "ore"), "not a handle");
            Throws<ArgumentException>(() => economy.FindActor("player\0x"), "zero");
            Throws<ArgumentOutOfRangeException>(() => economy.Advance(-1), "below 0");
            Throws<ArgumentException>(() => Command.Configure("chest", new ContainerDef { Name = "box" }), "name");
            economy.Dispose();
            Throws<ObjectDisposedException>(() => economy.Update(1), "");
        }

        public static void BadFilesAndSavesSayWhy()
        {
            using Loader loader = new Loader().AddFile("é.toml", "\nitems.ore.stak = 1");
            Throws<RefusedException>(() => loader.Load("é.toml"), "é.toml:2");
            using Economy economy = Game();
            Equal((economy.TryLoad(economy.Save().AsSpan(0, 30), out _, out Refusal? why), why?.Code),
                (false, "bad_save"));
            Equal(why!.Fields["reason"].AsString(), "truncated");
            Equal(economy.Load(Encoding.UTF8.GetBytes(economy.SaveJson())).Count, 0);
        }

        public static void ValuesComeBackAsTheyWent()
        {
            using Economy economy = Game();
            const string Text = "q\"\\\n\u0001\0 é 😀";
            JsonValue sent =
                JsonValue.List(Text, long.MinValue, -0.125, false, JsonValue.Table(("a", JsonValue.List())));
            economy.Execute(Command.SetVar("k", sent));
            JsonValue back = economy.Query(Query.Vars())["k"];
            Equal((back.ToString(), back[0].AsString(), back[2].AsDouble()), (sent.ToString(), Text, -0.125));
        }

        public static void EventsThatAreNotRaisedCanBeDrainedAndNameObjectsAsTheLibraryDoes()
        {
            using Economy economy = Game();
            economy.RaiseEvents();
            economy.Happened += _ => throw new TimeoutException();
            economy.Execute(Command.RemoveStack(economy.Execute(Command.Spawn("ore", (70, 70)))[0]));
            economy.Execute(Command.Spawn("ore", (70, 70)));
            economy.Execute(Command.Create(new ActorDef()));
            economy.Update(1, raiseEvents: false);
            var labels = new List<string>();
            foreach (EconomyEvent drained in economy.DrainEvents())
            {
                labels.Add(drained.Object.ToString());
                Equal(labels[^1], economy.EventJson(drained)["label"].AsString());
            }
            Equal((labels.Contains("ground stack #0v1"), labels[^1]), (true, "actor #1"));
        }

        public static void AThrowingHandlerLosesNoLaterEvent()
        {
            using Economy economy = Game();
            economy.Execute(Command.Craft("player", "ingot", 40));
            long made = 0;
            economy.Crafted += crafted =>
            {
                Equal(economy.EventJson(crafted)["item"].AsString(), crafted.Item);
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
            using Economy paying =
                Game(effect => { effect.Credit(effect.User, "gold", 1); effect.Debit(effect.User, "gold", 2); });
            Refused(paying, UseCharm, "cannot_afford");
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
            clone.Cue += played => cue = $"{played.NameKind}:{played.Name}";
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
            economy.InstallValidator("closed", craft => CraftVerdict.Refuse(craft.Recipe));
            Economy clone = economy.Clone();
            economy.InstallRouter("cycle", _ => economy.ToString());
            return (clone, new WeakReference(economy));
        }

        private static Economy Game(EffectCode? blessing = null)
        {
            using Loader loader = new Loader().AddFile("game.toml", Toml)
                .AddEffect("blessing", blessing ?? (_ => { }));
            using Content content = loader.Load("game.toml");
            var economy = new Economy(content);
            economy.Populate(content);
            return economy;
        }
    }
}
