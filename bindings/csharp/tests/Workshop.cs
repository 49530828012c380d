namespace Haulcraft.Tests
{
    /// <summary>The workshop scenario in C#, which reaches the same hash as workshop.rs.</summary>
    internal static class Workshop
    {
        public static ulong Play(string folder)
        {
            using Loader loader = new Loader().AddEffect("blessing", Bless, new[] { "amount" });
            using Content content = loader.Load($"{folder}/workshop.toml");
            using var economy = new Economy(content, seed: 7);
            economy.InstallRouter("armoury", craft => craft.Item == "sword" ? "rack" : null);
            economy.InstallValidator("guild", craft =>
                craft.Recipe == "sword" ? CraftVerdict.AtMost(2, "the guild allows two") : CraftVerdict.Allow);
            using Economy later = economy.Clone();
            economy.Populate(content);
            ActorId player = economy.FindActor("player");

            economy.Execute(Command.Add("player.backpack", "12 ore"));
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

            later.Load(economy.Save());
            later.Execute(Command.Use(player, "charm"));
            using Content modded = loader.AddContent($"{folder}/workshop_mod.toml").Load($"{folder}/workshop.toml");
            later.SetContent(modded);
            later.Advance(1200);
            Expect.Equal(later.Count(later.FindContainer("player.rack"), "#weapon"), 2);
            Expect.Equal(later.Count(later.FindContainer("chest"), "log"), 5);
            return later.Hash();
        }

        private static void Bless(EffectContext effect)
        {
            effect.Heal(effect.Target, effect.ReadFields()["amount"].AsDouble());
            effect.Credit(effect.Target, "gold", 1 + effect.Roll(6));
            effect.Give(effect.Target, "log");
        }
    }
}
