#nullable enable

namespace Haulcraft
{
    // Jobs, benches and routes.
    public partial class Command
    {
        /// <summary>
        /// Starts a crafting job, of one unit unless it has a count. At a bench the actor may be null.
        /// </summary>
        public static Command<JobId> Craft(
            Ref<ActorId> actor, string recipe, Batch count = default, string? station = null,
            Ref<BenchId> bench = default, Ref<ContainerId> from = default, Ref<ContainerId> to = default,
            double? within = null, WhenFull whenFull = WhenFull.Wait, bool waitForRoom = false, string? job = null) =>
            Of("craft", ("actor", actor.Value), ("recipe", recipe), ("count", count.Value), ("station", station),
                ("bench", bench.Value), ("from", from.Value), ("to", to.Value), ("within", within),
                ("when_full", Words.Of(whenFull)), ("wait_for_room", waitForRoom), ("job", job))
                .Giving(json => (JobId)json.AsId());

        /// <summary>Cancels a job, and refunds its unfinished units.</summary>
        public static Command Cancel(Ref<JobId> job) => Of("cancel", ("job", job.Value));

        /// <summary>Pauses a job.</summary>
        public static Command Pause(Ref<JobId> job) => Of("pause", ("job", job.Value));

        /// <summary>Resumes a job.</summary>
        public static Command Resume(Ref<JobId> job) => Of("resume", ("job", job.Value));

        /// <summary>Moves a queued or paused job among those of its bench, else its crafter.</summary>
        public static Command Reorder(Ref<JobId> job, int place) => Of("reorder", ("job", job.Value), ("place", place));

        /// <summary>
        /// Has a bench keep a stock of what a recipe makes. A count of 0 ends the order, and <see cref="Batch.Max"/>
        /// has no limit. With <paramref name="supply"/>, robots bring the inputs of that many units.
        /// </summary>
        public static Command Keep(Ref<BenchId> bench, string recipe, Batch count, int? supply = null) =>
            Of("keep", ("bench", bench.Value), ("recipe", recipe), ("count", count.Value), ("supply", supply));

        /// <summary>Puts a named modifier on an actor or a bench. Null takes it off.</summary>
        public static Command SetModifier(ObjectId of, string name, Modifier? modifier) =>
            Of("set_modifier", ("of", Owner(of)), ("name", name), ("modifier", modifier?.ToJson()));

        /// <summary>Opens a locked recipe to an actor, or to everyone at a bench.</summary>
        public static Command Learn(ObjectId of, string recipe) => Of("learn", ("of", Owner(of)), ("recipe", recipe));

        /// <summary>Closes a locked recipe again.</summary>
        public static Command Unlearn(ObjectId of, string recipe) =>
            Of("unlearn", ("of", Owner(of)), ("recipe", recipe));

        /// <summary>
        /// Sends what is crafted at a station tag to the container of that name. "" removes the route.
        /// </summary>
        public static Command SetRoute(
            string station, string container, string? recipe = null, string? item = null,
            Ref<ActorId> actor = default) =>
            Of("set_route", ("station", station), ("container", container), ("recipe", recipe), ("item", item),
                ("actor", actor.Value));

        /// <summary>Drops every route, or only an actor's own.</summary>
        public static Command ClearRoutes(Ref<ActorId> actor = default) => Of("clear_routes", ("actor", actor.Value));

        /// <summary>Leaves exactly the routes that the content has.</summary>
        public static Command ResetRoutes() => Of("reset_routes");
    }
}
