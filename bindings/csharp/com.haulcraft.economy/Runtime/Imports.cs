#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Haulcraft
{
    /// <summary>The functions of haulcraft.h.</summary>
    internal static unsafe partial class Native
    {
#if (UNITY_IOS || UNITY_TVOS) && !UNITY_EDITOR
        private const string Library = "__Internal";
#else
        private const string Library = "haulcraft_ffi";
#endif

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern uint hc_abi_version();

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern IntPtr hc_version();

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern IntPtr hc_last_error_json();

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status hc_loader_new(out LoaderHandle loader);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status hc_loader_free(IntPtr loader);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status hc_loader_add_file(LoaderHandle loader, byte* path, byte* bytes, nuint length);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status hc_loader_add_content(LoaderHandle loader, byte* path);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status hc_loader_add_effect(
            LoaderHandle loader, byte* kind, byte* fields, byte needsHealth, IntPtr callback, IntPtr userData);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status hc_content_load(LoaderHandle loader, byte* path, out ContentHandle content);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status hc_content_free(IntPtr content);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status hc_content_describe(ContentHandle content, out Text json);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status hc_economy_new(ContentHandle content, ulong seed, out EconomyHandle economy);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status hc_economy_free(IntPtr economy);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status hc_economy_clone(EconomyHandle economy, out EconomyHandle copy);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status hc_economy_restore(EconomyHandle economy, EconomyHandle snapshot);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status hc_populate(EconomyHandle economy, ContentHandle content);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status hc_execute(EconomyHandle economy, byte* command, out Text outcome);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status hc_query(EconomyHandle economy, byte* query, out Text answer);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status hc_find(EconomyHandle economy, ObjectKind kind, byte* name, out ulong found);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status hc_save(EconomyHandle economy, out Text save);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status hc_save_json(EconomyHandle economy, out Text save);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status hc_set_content(EconomyHandle economy, ContentHandle content, out Text report);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status hc_hash(EconomyHandle economy, out ulong hash);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status hc_advance(
            EconomyHandle economy, ulong ticks, ulong budget, out Advanced advanced);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status hc_update(EconomyHandle economy, double seconds, out Advanced advanced);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status hc_move_actor(
            EconomyHandle economy, ulong actor, double x, double y, double z, IntPtr space);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status hc_report_position(
            EconomyHandle economy, ulong robot, double x, double y, double z, IntPtr space);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status hc_now(EconomyHandle economy, out EconomyTime time);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status hc_count(EconomyHandle economy, ulong container, byte* item, out ulong count);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status hc_revision(EconomyHandle economy, ulong container, out uint revision);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status hc_cooldown_left(
            EconomyHandle economy, ulong actor, byte* effect, out double seconds);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status hc_read_actor(
            EconomyHandle economy, ulong actor, out ActorInfo state, nuint size);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status hc_read_slots(
            EconomyHandle economy, ulong container, void* buffer, nuint size, nuint capacity, out nuint count);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status hc_read_ground(
            EconomyHandle economy, void* buffer, nuint size, nuint capacity, out nuint count);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status hc_read_jobs(
            EconomyHandle economy, void* buffer, nuint size, nuint capacity, out nuint count);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status hc_read_robots(
            EconomyHandle economy, void* buffer, nuint size, nuint capacity, out nuint count);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status hc_drain_events(
            EconomyHandle economy, void* buffer, nuint size, nuint capacity, out nuint count);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status hc_event_json(EconomyHandle economy, ulong serial, out Text json);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status hc_install_router(
            EconomyHandle economy, byte* name, IntPtr callback, IntPtr userData, out ulong token);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status hc_install_validator(
            EconomyHandle economy, byte* name, IntPtr callback, IntPtr userData, out ulong token);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status hc_uninstall(EconomyHandle economy, ulong token);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status hc_call_route(IntPtr call, byte* container);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status hc_call_at_most(IntPtr call, ulong most, byte* reason);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status hc_call_refuse(IntPtr call, byte* reason);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status hc_call_fail(IntPtr call, byte* why);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status hc_call_vars(IntPtr call, out Text json);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status hc_call_heal(IntPtr call, ulong actor, double amount);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status hc_call_damage(IntPtr call, ulong actor, double amount);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status hc_call_give(IntPtr call, ulong actor, byte* items);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status hc_call_take(IntPtr call, ulong actor, byte* items);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status hc_call_credit(IntPtr call, ulong actor, byte* currency, ulong amount);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status hc_call_debit(IntPtr call, ulong actor, byte* currency, ulong amount);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status hc_call_run(IntPtr call, byte* effect);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status hc_call_cue(IntPtr call, byte* kind, byte* name);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status hc_call_roll(IntPtr call, ulong bound, out ulong roll);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status hc_call_answer(IntPtr call, byte* json);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status hc_call_request(IntPtr call, byte* word, byte* arguments, out Text result);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status hc_loader_add_kind(
            LoaderHandle loader, byte* seam, byte* kind, byte* fields, byte needsHealth, IntPtr callback,
            IntPtr userData);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status hc_install(
            EconomyHandle economy, byte* seam, byte* name, IntPtr callback, IntPtr userData, out ulong token);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status hc_install_within_reach(
            EconomyHandle economy, byte* name, double reach, out ulong token);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status hc_execute_as(
            EconomyHandle economy, ulong sender, byte* command, out Text outcome);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status hc_plan(ContentHandle content, byte* request, out Text plan);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status hc_load_within(
            EconomyHandle economy, byte* save, nuint length, ulong memory, out Text report);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status hc_export(
            EconomyHandle economy, ObjectId* objects, nuint count, byte asJson, out Text exported);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status hc_export_describe(byte* exported, nuint length, ulong memory, out Text json);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status hc_import(
            EconomyHandle economy, byte* exported, nuint length, ulong memory, out Text report);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status hc_record_start(EconomyHandle economy, ulong checkEvery);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status hc_record_finish(EconomyHandle economy, out Text recording);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status hc_replay(EconomyHandle economy, byte* recording, nuint length);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status hc_feed_open(EconomyHandle economy, out ulong feed);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status hc_feed_update(EconomyHandle economy, ulong feed, byte* sight, out Text update);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status hc_feed_restart(EconomyHandle economy, ulong feed);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status hc_feed_close(EconomyHandle economy, ulong feed);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status hc_replica_new(out ReplicaHandle replica);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status hc_replica_free(IntPtr replica);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status hc_replica_apply(ReplicaHandle replica, byte* update, out Text news);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status hc_replica_read(ReplicaHandle replica, ulong id, double ticks, out Text json);
    }
}
