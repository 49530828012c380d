namespace Haulcraft.Tests
{
    /// <summary>The workshop scenario in C#, which reaches the same hash as workshop.rs.</summary>
    internal static class Workshop
    {
        public static ulong Play(string folder)
        {
            using Loader loader = new Loader()
                .AddEffect("blessing", Bless, new[] { "amount" })
                .AddDecorator("toll", TakeHealth, TakeGold, new[] { "fee" })
                .AddCondition("hurt", effect => effect.MaxHealth - effect.Health >= effect.ReadFields()["hurt"].AsDouble());
            using Content content = loader.Load($"{folder}/workshop.toml");
            using var economy = new Economy(content, seed: 7);
            InstallSeams(economy);
            using Economy again = economy.Clone(), later = economy.Clone();
            economy.Populate(content);
            ActorId player = economy.FindActor("player");

            economy.StartRecording(checkEvery: 60);
            economy.Execute(Command.Add("player.backpack", $"{content.Plan("4 ingot").Missing["ore"]} ore"));
            economy.Execute(Command.Craft(player, "ingot", 4, "forge"));
            economy.Advance(300);
            Expect.Refused(economy, Command.Craft(player, "sword", 3, "forge"), "rejected");
            economy.Execute(Command.Craft(player, "sword", 2, "forge"));
            economy.Execute(Command.Spawn("5 log", (-3, 4)));
            for (int frame = 0; frame < 100; frame++)
            {
                economy.MoveActor(player, (frame / 8.0, -2));
                economy.Update(1.0 / 32);
            }
            again.Replay(economy.FinishRecording());
            Expect.Equal(again.Hash(), economy.Hash());

            Expect.Equal(later.TryLoadWithin(economy.Save(), 100, out _, out _), false);
            Expect.Equal(later.TryLoadWithin(economy.Save(), 10_000_000, out _, out _), true);
            Expect.Throws<RefusedException>(() => later.ExecuteAs(player, Command.Craft(player, "ingot")), "hands off");
            later.ExecuteAs(player, Command.Use(player, "charm"));
            using Content modded = loader.AddContent($"{folder}/workshop_mod.toml").Load($"{folder}/workshop.toml");
            later.SetContent(modded);
            later.Advance(1200);
            // The player is no longer hurt enough, so this one gives no log.
            later.ExecuteAs(player, Command.Use(player, "charm"));
            Expect.Equal(later.Count(later.FindContainer("player.rack"), "#weapon"), 2);
            Expect.Equal(later.Count(later.FindContainer("player.backpack"), "log"), 1);

            ObjectId was = later.FindContainer("chest"), chest = later.Import(later.Export(was)).Handles[was];
            using Feed feed = later.OpenFeed();
            using var replica = new Replica();
            replica.Apply(feed.Update(new Sight { Open = { chest } }));
            Expect.Equal(replica.Find(chest)?.Count("log"), 4);
            return later.Hash();
        }

        private static void InstallSeams(Economy economy)
        {
            economy.InstallRouter("armoury", craft => craft.Item == "sword" ? "rack" : null);
            economy.InstallValidator("guild", craft =>
                craft.Recipe == "sword" ? CraftVerdict.AtMost(2, "the guild allows two") : CraftVerdict.Allow);
            economy.InstallModifier("master",
                craft => new Factors(time: craft.Recipe == "sword" ? 0.5 : 1),
                output => output.Craft.Recipe == "sword" ? output.Data.With("quality", 3) : null);
            economy.InstallRule("tidy", entry => 4 - entry.Container.Count("log"));
            economy.InstallNavigator("streets", trip => Way.Via((trip.From.X, trip.To.Y)));
            economy.InstallAuthority("referee", sent => sent.Verb == "use" ? Verdict.Allow : Verdict.Refuse("hands off"));
            economy.InstallWithinReach("reach", 3);
        }

        private static bool TakeHealth(EffectContext effect)
        {
            effect.Damage(effect.Target, effect.ReadFields()["fee"].AsDouble());
            return true;
        }

        private static void TakeGold(EffectContext effect) =>
            effect.Debit(effect.Target, "gold", effect.ReadFields()["fee"].AsLong());

        private static void Bless(EffectContext effect)
        {
            effect.Heal(effect.Target, effect.ReadFields()["amount"].AsDouble());
            effect.Credit(effect.Target, "gold", 1 + effect.Roll(6));
            effect.Give(effect.Target, "log");
        }
    }
}
