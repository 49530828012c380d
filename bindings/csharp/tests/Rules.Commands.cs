using System;
using System.Collections.Generic;
using System.Linq;
using System.Text.RegularExpressions;
using static Haulcraft.Tests.Expect;

namespace Haulcraft.Tests
{
    // The typed commands and queries must say what the library understands, and read what it says.
    internal static partial class Rules
    {
        public static void EveryVerbHasAMethodOfItsName()
        {
            using Economy economy = Game();
            string known = Throws<ArgumentException>(() => economy.Execute(Command.Raw("?????")), "one of").Message;
            var verbs = Plain(known.Split("one of ")[1].Split(", ")).Split(' ');
            var methods = typeof(Command).GetMethods().Where(method => method.IsStatic && method.Name != "Raw")
                .Select(method => method.Name.ToUpperInvariant());
            Equal(string.Join(" ", methods.Distinct().OrderBy(name => name)),
                string.Join(" ", verbs.OrderBy(name => name)));
        }

        public static void InventoryCommandsAreUnderstood()
        {
            using Economy economy = Game();
            ContainerId box = economy.Execute(Command.Create(new ContainerDef { Slots = 4 }));
            Equal(economy.Execute(Command.Add(box, "500 ore", partial: true)), 396);
            Equal(economy.Execute(Command.Remove(box, "386 ore")), 386);
            Equal(economy.Execute(Command.Move(box, "chest", "6 ore")), 6);
            Equal(economy.Execute(Command.Split(("chest", 0), 2)), 1);
            economy.Execute(Command.Swap("chest", 1, "chest", 2));
            economy.Execute(Command.MoveStack(("chest", 2), box, slot: 0, count: 1));
            Equal(economy.Execute(Command.Merge((box, 0), (box, 3))), 1);
            Equal(economy.Execute(Command.QuickTransfer(("chest", 2), box)), 1);
            economy.Execute(Command.Sort(box));
            Equal(economy.Execute(Command.TakeAll("chest", box)), 4);
            Refused(economy, Command.All(Command.Add(box, "ore"), Command.Remove(box, "ingot")), "missing_items");
            Equal((economy.Query(Query.Room(box, "ore")), economy.Query(Query.Total("ore"))), (386, 60));

            economy.Execute(Command.MoveStack((box, 0), (50, 50), count: 1));
            economy.Execute(Command.MoveStack((box, 0), economy.FindActor("player"), count: 2));
            economy.Execute(Command.RemoveStack((box, 0), 3));
            Equal(economy.Execute(Command.PickUp("player", "ore")), 2);
            Equal(economy.Query(Query.Count(box, "ore")), 4);
            Equal(economy.Execute(Command.AddLoot(box, "purse")), 2);
            Refused(economy, Command.Resize(box, 1), "no_space");
            economy.Execute(Command.Resize(box, 1, Overflow.Drop));
            economy.Execute(Command.Destroy(box));
            Refused(economy, Command.Sort(box), "stale_handle");
            Equal(economy.Execute(Command.PickUp("player", economy.Execute(Command.Spawn("3 ingot", (0, 0)))[0])), 3);

            economy.Execute(Command.Add("chest", Amounts.Of("pick", durability: 4)));
            economy.Execute(Command.SetDurability(("chest", 0), 3));
            economy.Execute(Command.SetData(("chest", 0), JsonValue.Table(("by", "ada"))));
            StackView pick = economy.Query(Query.Container("chest")).Stacks[0];
            Equal((pick.Slot, pick.Item, pick.Count, pick.Durability, pick.Data["by"].AsString()),
                (0, "pick", 1, 3, "ada"));
        }

        public static void CraftingCommandsAreUnderstood()
        {
            using Economy economy = Game();
            var states = new List<JobState>();
            economy.JobChanged += changed => states.Add(changed.JobState);
            Equal(economy.Query(Query.Craftable("player")).Select(can => (can.Recipe, can.Max)).Single(),
                ("ingot", 50));
            JobId job = economy.Execute(
                Command.Craft("player", "ingot", Batch.Max, whenFull: WhenFull.Drop, within: 2, job: "all"));
            Equal(economy.FindJob("all"), job);
            Run(economy, Command.Pause(job), Command.Reorder(job, 0), Command.Resume(job), Command.Cancel(job));
            economy.RaiseEvents();
            Equal((states.Contains(JobState.Paused), states.Last()), (true, JobState.Cancelled));

            long Routes() => economy.Query(Query.Raw("routes"))["count"].AsLong();
            Run(economy, Command.SetRoute("forge", "chest"), Command.SetRoute("a", "chest", "ingot", actor: "player"));
            Equal(Routes(), 2);
            economy.Execute(Command.ClearRoutes("player"));
            Equal(Routes(), 1);
            economy.Execute(Command.ResetRoutes());
            Equal(Routes(), 0);

            ActorId player = economy.FindActor("player");
            Run(economy, Command.Learn(player, "ingot"), Command.Unlearn(player, "ingot"),
                Command.SetModifier(player, "slow", new Modifier { Recipe = "ingot", Time = 2, Cost = 1, Output = 1 }));
            Equal(economy.Query(Query.Preflight(Smelt)).UnitSeconds, 2);

            BenchId anvil = economy.Execute(Command.Create(new BenchDef
            {
                Station = "forge", Cap = 2, Speed = 3, Output = "chest",
                Containers = { ["input"] = new ContainerDef { Holds = "ore" } },
            }));
            Run(economy, Command.Keep(anvil, "ingot", Batch.Max, supply: 2), Command.Wait(0.1));
            BenchView bench = economy.Query(Query.Benches()).Single();
            Equal((bench.Id, bench.Station, bench.Speed, bench.Output, bench.Fuel.IsNone, bench.Jobs.Count),
                (anvil, "forge", 3, economy.FindContainer("chest"), true, 1));
            Equal((bench.Orders[0].Recipe, bench.Orders[0].Count, bench.Orders[0].Supply), ("ingot", null, 2));
            Equal(economy.Query(Query.Container(bench.Input)).Owner, (ObjectId)anvil);
        }

        public static void ActorAndEffectCommandsAreUnderstood()
        {
            using Economy economy = Game();
            ActorId friend = economy.Execute(Command.Create(new ActorDef
            {
                Name = "friend", Health = 10, MaxHealth = 12, Level = 2, Tags = new[] { "elf" }, Team = "red",
                Wallet = { ["gold"] = 1 }, Containers = { ["bag"] = new ContainerDef { Grid = (2, 3) } }, Main = "bag",
            }));
            Run(economy, Command.SetHealth(friend, 11), Command.Damage(friend, 2.5), Command.Apply("mend", friend),
                Command.Credit(friend, "gold", 5), Command.Debit(friend, "gold", 2),
                Command.Pay(friend, "player", "gold", 1), Command.SetUser(friend, ulong.MaxValue),
                Command.SetVar("mood", "calm", friend), Command.MoveActor(friend, new Position(1, 2, 3, "cave")));
            ActorView actor = economy.Query(Query.Actors())[1];
            Equal((actor.Id, actor.Name, actor.Health, actor.MaxHealth, actor.Level, actor.Tags[0], actor.Team),
                (friend, "friend", 9.5, 12, 2, "elf", "red"));
            Equal((actor.Balance("gold"), actor.Balance("gems"), actor.Wallet.Count, actor.User),
                (3, 0, 1, ulong.MaxValue));
            Equal((actor.At, actor.Vars["mood"].AsString()), (new Position(1, 2, 3, "cave"), "calm"));
            Equal((actor.Containers["bag"], economy.Query(Query.Container(actor.Main)).Slots), (actor.Main, 6));

            Equal((economy.Execute(Command.Dispel(friend)), economy.Query(Query.Stat(friend, "luck", 4))), (0, 4));
            economy.Execute(Command.SetCooldown("player", 3, effect: "luck"));
            EconomyEvent last = default;
            economy.CooldownChanged += changed => last = changed;
            economy.RaiseEvents();
            Equal((last.NameKind, last.Name, last.Until), ("effect", "luck", 180));
            Refused(economy, UseCharm, "cooldown");
            Run(economy, Command.ClearCooldowns(), Command.Use("player", ("player.backpack", 2)));

            economy.Execute(Command.PickUp("player", economy.FindPickup("flask")));
            Equal(economy.Query(Query.Actor("player")).Health, 6);
            PickupId lever = economy.Execute(
                Command.Create(new PickupDef { Items = "ingot", Trigger = Trigger.Hold, HoldSeconds = 1, Radius = 2 }));
            economy.Execute(Command.TouchPickup("player", lever));
            Equal(economy.Execute(Command.Release("player", lever)), true);
        }

        public static void RobotCommandsAreUnderstood()
        {
            using Economy economy = Game();
            RobotId robot = economy.Execute(Command.Deploy("player", "folded", (4, 4), "helper"));
            Run(economy, Command.Lift(robot), Command.SetDown(robot, (5, 6)), Command.Sleep(robot), Command.Wake(robot),
                Command.SetWetness(robot, 0.5), Command.Configure(robot, new RobotDef { Radius = 7, Enabled = false }));
            RobotView view = economy.Query(Query.Robot("helper"));
            Equal((view.Home, view.Radius, view.Enabled, view.Kind, view.Fuel), ((5, 6), 7, false, "hauler", 100));
            Refused(economy, Command.Repair(robot, "player"), "not_needed");
            Run(economy, Command.Teleport(robot, (1, 1)), Command.Drown(robot, (2, 2)));
            Equal(economy.Query(Query.Robots())[1].Status, RobotStatus.Broken);

            var maps = new List<(long, Position, int)>();
            economy.MapChanged += map => maps.Add((map.Count, map.At, map.Index));
            Run(economy, Command.SetMap(new[] { "..", ".#" }, "cave"),
                Command.SetCell(new Position(1, 0, 0, "cave"), true));
            economy.RaiseEvents();
            Equal((maps[0].Item1, maps[1]), (0, (1, new Position(1, 0, 0, "cave"), 1)));
            Equal((economy.Query(Query.Map("cave"))[0][1] != '.', economy.Query(Query.Map()).Count), (true, 0));
            GroundId ore = economy.Execute(Command.Spawn("ore", (3, 3)))[0];
            Equal(economy.Execute(Command.Forbid((3, 3))).Single(), ore);
            Equal(economy.Query(Query.WhyLying(ore)).Code, "forbidden");
        }

        public static void AHostDrivenRobotServesAWant()
        {
            using Economy economy = Game();
            RobotId bot = economy.FindRobot("bot");
            ContainerId site = economy.Execute(Command.Create(
                new ContainerDef { At = (4, 4), Wants = new[] { "2 ore", "ingot" }, Role = Role.Private }));
            Run(economy, Command.Configure(bot, new RobotDef { Navigation = "host" }), Command.Spawn("2 ore", (3, 3)),
                Command.Subscribe(new[] { Topic.Walks }));
            var goals = new List<Position>();
            economy.WalkStarted += walk =>
            {
                goals.Add(walk.At);
                Equal(economy.Query(Query.Robot((RobotId)walk.Object)).Path[^1], walk.At);
                Run(economy, Command.ReportPosition(bot, walk.At), Command.ReportArrival(bot));
            };
            for (int frame = 0; frame < 10; frame++)
            {
                economy.Update(1);
            }
            Equal((goals[0], goals[1]), ((3, 3), (4, 4)));
            ContainerView view = economy.Query(Query.Container(site));
            Equal((view.Holds["ore"], view.Wants[1].Item, view.Wants[1].Count, view.Role),
                (2, "ingot", 1, Role.Private));
            Equal(economy.Query(Query.WhyIdle(bot)).Message.Length > 0, true);
            Equal(economy.Query(Query.WhyWanting(site)).Code, "no_supply");
            Refused(economy, Command.ReportFailure(bot), "wrong_state");
        }

        public static void AStockpileShowsItsSettingsAndItsFilterCanBeLifted()
        {
            using Economy economy = Game();
            economy.Execute(
                Command.Configure("chest", new ContainerDef { Accepts = "ore", Limits = "7 ore", Priority = -2 }));
            ContainerView chest = economy.Query(Query.Container("chest"));
            Equal((chest.Accepts![0].Item, chest.Limits[0].Count, chest.Priority), ("ore", 7, -2));
            economy.Execute(Command.Configure("chest", new ContainerDef { Unset = new[] { "accepts" } }));
            Equal(economy.Query(Query.Container("chest")).Accepts, null);
        }

        public static void DefinitionsCanBeRead()
        {
            using Economy economy = Game();
            ItemView pick = economy.Query(Query.Item("pick"));
            Equal((pick.Name, pick.Title, pick.Stack, pick.Durability, pick.Weight), ("pick", "pick", 1, 9, 0));
            Equal(economy.Query(Query.Items()).Count, 6);
            RecipeView recipe = economy.Query(Query.Recipes(making: "ingot", @using: "ore")).Single();
            Equal((recipe.Name, recipe.Seconds, recipe.Inputs[0].Item, recipe.Outputs[0].Count, recipe.Cost.Count),
                ("ingot", 1, "ore", 1, 0));
        }

        public static void AnEventHasAClassOfItsKind()
        {
            using Economy economy = Game();
            economy.Execute(Command.Subscribe(new[] { Topic.Slots }));
            economy.RaiseEvents();
            ContainerId box = economy.Execute(Command.Create(new ContainerDef { Slots = 4 }));
            economy.Execute(Command.Add(box, "7 ore"));
            var seen = new List<EventView>();
            economy.Happened += happened => seen.Add(economy.Details(happened));
            economy.RaiseEvents();
            var changed = seen.OfType<SlotChangedEvent>().Single();
            Equal(((ContainerId)changed.Object, changed.Slot, changed.Stack!.Count), (box, 0, 7L));
        }

        public static void NestedSettingsReachTheLibrary()
        {
            using Economy economy = Game();
            var sections = new[] { new SectionDef { From = 0, Look = "rusty" } };
            RobotId robot = economy.Execute(Command.Create(new RobotDef { Sections = sections }));
            Equal(economy.Query(Query.Robot(robot)).Look, "rusty");
        }

        // Most typed members are one line that names a key, so the way that they fail is a key that is gone.
        public static void EverySettingAndEveryPropertyOfAnAnswerHasAKeyInTheLibrary()
        {
            using Economy economy = Game();
            Run(economy, Command.Create(new BenchDef { Name = "anvil", Kind = "forge" }),
                Command.Subscribe((Topic[])Enum.GetValues(typeof(Topic)), 99));
            Answer[] answers =
            {
                economy.Query(Query.Containers())[0], economy.Query(Query.Robot("bot")),
                economy.Query(Query.Actor("player")), economy.Query(Query.Bench("anvil")),
                economy.Query(Query.Item("ore")), economy.Query(Query.Recipe("ingot")),
                economy.Query(Query.Preflight(Smelt)),
            };
            foreach (Answer answer in answers)
            {
                var keys = Plain(answer.Fields.Fields.Keys).Split(' ').Append("FIELDS");
                Equal(Plain(answer.GetType().GetProperties().Select(property => property.Name.ToUpperInvariant())
                    .Except(keys)), "");
            }
            foreach (string kind in new[] { "Container", "Actor", "Bench", "Robot", "Pickup" })
            {
                Command unknown = Command.Raw("create", (kind.ToLowerInvariant(), ""), ("?????", 0));
                string known = Throws<ArgumentException>(() => economy.Execute(unknown), "one of").Message;
                var keys = Plain(Regex.Matches(known, @"\w+").Select(key => key.Value)).Split(' ').Append("NAME");
                Equal(Plain(Internal($"{kind}Def").GetProperties().Select(property => property.Name.ToUpperInvariant())
                    .Except(keys)), "");
            }
        }

        private static void Run(Economy economy, params Command[] commands) => Array.ForEach(commands, economy.Execute);
    }
}
