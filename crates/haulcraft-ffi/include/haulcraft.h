/* Haulcraft: the item economy of a game. Generated from haulcraft-ffi: do not edit.
 *
 * Errors. A call returns HC_OK, or a status and changes nothing; hc_last_error() then says why.
 * Pointers. None may be NULL unless its text says so, and each must point to as much as its type
 *   or its length says. Strings are UTF-8 and end in a zero. The library keeps none of yours.
 * Handles. Free each hc_loader, hc_content, hc_economy and hc_replica, in any order. They are serial
 *   numbers, not addresses: one that was freed, or is of another type, is refused with HC_STALE.
 * Names. A `const char *` in a struct that the library fills lasts as long as the process, unless
 *   its text says otherwise, and equal names have equal addresses.
 * Text. An hc_text is the library's. It lasts until this thread's next call that gives one.
 * Lists. A call fills at most `capacity` entries, and a hc_read_ call gives in `count` how many
 *   there are in all. With a capacity of 0 the buffer may be NULL.
 * Growth. A later library works with this header. It may add fields to the end of a struct, so
 *   `size` is the sizeof one of yours, and no more than that is written. It may add values to an
 *   enum, and codes and keys to JSON: pass over an event that you do not know, and take a status
 *   that you do not know as a failure.
 * Threads. Any thread may use any handle. An economy serves one call at a time.
 * Callbacks. They run on the calling thread, and must return: no exception and no longjmp.
 */

#ifndef HAULCRAFT_H
#define HAULCRAFT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Goes up whenever this header gains something. Nothing in it is ever changed or removed.
#define HC_ABI_VERSION 2

// How a call ended.
enum hc_status
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // It was done.
  HC_OK = 0,
  // The game's rules refuse it. hc_last_error_code() is a word such as "no_space".
  HC_REFUSED = 1,
  // A pointer is NULL.
  HC_NULL_ARGUMENT = 2,
  // An argument makes no sense, such as JSON that is no command.
  HC_INVALID_ARGUMENT = 3,
  // A loader, content, economy, replica or call is gone, or never was one.
  HC_STALE = 4,
  // The files have errors, which hc_last_error() shows with their lines, and
  // hc_last_error_json() lists as `diagnostics`.
  HC_BAD_CONTENT = 5,
  // The save cannot be loaded. hc_last_error_json() has a `reason`, such as "newer" or "damaged".
  HC_BAD_SAVE = 6,
  // A callback called the economy that is calling it.
  HC_REENTRANT = 7,
  // Another thread is using it.
  HC_BUSY = 8,
  // A fault in the library. The economy that it happened in can only be freed.
  HC_PANICKED = 9,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum hc_status hc_status;
#else
typedef uint32_t hc_status;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What happened, and which fields of an hc_event tell of it.
enum hc_event_kind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // A kind that only its JSON tells of.
  HC_EVENT_OTHER = 0,
  // `count` events were lost: read again what you mirror.
  HC_EVENT_OVERFLOW = 1,
  // The whole state was replaced: read again what you mirror.
  HC_EVENT_LOADED = 2,
  // The object now exists.
  HC_EVENT_CREATED = 3,
  // Its settings changed.
  HC_EVENT_CONFIGURED = 4,
  // It is gone, and `count` was its user number.
  HC_EVENT_DESTROYED = 5,
  // One of its vars changed.
  HC_EVENT_VAR_CHANGED = 6,
  // A container's slot `index` holds `count` of `item`.
  HC_EVENT_SLOT_CHANGED = 7,
  // A container has `count` slots.
  HC_EVENT_RESIZED = 8,
  // An `item` went into the equipment slot `name`.
  HC_EVENT_EQUIPPED = 9,
  // An `item` left the equipment slot `name`.
  HC_EVENT_UNEQUIPPED = 10,
  // `count` of `item` perished.
  HC_EVENT_SPOILED = 11,
  // The ground stack `at` a place is `count` of `item`, or gone.
  HC_EVENT_GROUND_CHANGED = 12,
  // `count` of `item` entered the economy.
  HC_EVENT_ENTERED = 13,
  // `count` of `item` left the economy.
  HC_EVENT_LEFT = 14,
  // It is now `at` a place.
  HC_EVENT_MOVED = 15,
  // An actor's health is `value`.
  HC_EVENT_HEALTH_CHANGED = 16,
  // An actor has `count` of the currency `name`.
  HC_EVENT_WALLET_CHANGED = 17,
  // A job is for `count` of the recipe `name`, by the actor `other`.
  HC_EVENT_JOB_ACCEPTED = 18,
  // A job's hc_job_state is `index`, with the code `name` if it is blocked or failed.
  HC_EVENT_JOB_CHANGED = 19,
  // A job made `count` of `item`, into the container `other` or onto the ground.
  HC_EVENT_CRAFTED = 20,
  // A job has delivered `count` units.
  HC_EVENT_JOB_PROGRESSED = 21,
  // A job was moved among those that wait.
  HC_EVENT_JOB_REORDERED = 22,
  // A job wore out `count` of `item`.
  HC_EVENT_TOOL_BROKE = 23,
  // A bench lit an `item`, which lasts `until` a tick if it works without a break.
  HC_EVENT_FUEL_LIT = 24,
  // A bench's order for the recipe `name` changed.
  HC_EVENT_ORDER_CHANGED = 25,
  // Routes changed.
  HC_EVENT_ROUTES_CHANGED = 26,
  // The recipe `name` is known if `index` is 1, and else no longer is.
  HC_EVENT_LEARNED = 27,
  // An actor's cooldown of the effect, group or recipe `name` runs `until` a tick, or is over.
  HC_EVENT_COOLDOWN_CHANGED = 28,
  // Play or show `name`, whose `name_kind` is such as "sound" or "vfx".
  HC_EVENT_CUE = 29,
  // The effect `name` was applied by the actor `other`.
  HC_EVENT_EFFECT_APPLIED = 30,
  // The effect `name` ran a declared kind, `name_kind`, that has no code.
  HC_EVENT_HOST_EFFECT = 31,
  // An actor used one `item`.
  HC_EVENT_ITEM_USED = 32,
  // The effect `name` lasts on an actor `until` a tick.
  HC_EVENT_TIMED_STARTED = 33,
  // The effect `name` ended on an actor.
  HC_EVENT_TIMED_ENDED = 34,
  // An actor's shield is `value`.
  HC_EVENT_SHIELD_CHANGED = 35,
  // An actor picked up `count` of `item` that lay `at` a place.
  HC_EVENT_PICKED_UP = 36,
  // The actor `other` took a pickup, which is away `until` a tick, or for good.
  HC_EVENT_PICKUP_TAKEN = 37,
  // A pickup is back.
  HC_EVENT_PICKUP_RESPAWNED = 38,
  // The actor `other` was refused a pickup, with the code `name`.
  HC_EVENT_PICKUP_REFUSED = 39,
  // The actor `other` must hold a pickup `until` a tick.
  HC_EVENT_HOLD_STARTED = 40,
  // The actor `other` let go early.
  HC_EVENT_HOLD_CANCELLED = 41,
  // With `count` 1, the cell `at` a place is a wall if `index` is 1. With 0, all of its map changed.
  HC_EVENT_MAP_CHANGED = 42,
  // A robot's hc_robot_status is `index`.
  HC_EVENT_STATUS_CHANGED = 43,
  // A robot is in fuel section `index`, with the speed `value` and the look `name`.
  HC_EVENT_SECTION_CHANGED = 44,
  // A robot's light is on if `index` is 1.
  HC_EVENT_LIGHT_CHANGED = 45,
  // A robot wears `item`, or no hat.
  HC_EVENT_HAT_CHANGED = 46,
  // A robot's work circle is `at` a place, with the radius `value`.
  HC_EVENT_HOME_CHANGED = 47,
  // A robot has `value` seconds of fuel.
  HC_EVENT_FUEL_CHANGED = 48,
  // A robot's wetness is `value`.
  HC_EVENT_WETNESS_CHANGED = 49,
  // A robot took `count` of `item` from `other`.
  HC_EVENT_FETCHED = 50,
  // A robot stored `count` of `item` in the container `other`.
  HC_EVENT_STORED = 51,
  // A robot's navigator failed.
  HC_EVENT_ROBOT_BLOCKED = 52,
  // A robot walks towards `at`.
  HC_EVENT_WALK_STARTED = 53,
  // A robot was stopped short, or put down, `at` a place.
  HC_EVENT_STOPPED = 54,
  // A job now has only `count` units in all.
  HC_EVENT_JOB_SHORTENED = 55,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum hc_event_kind hc_event_kind;
#else
typedef uint32_t hc_event_kind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// Where a crafting job stands.
enum hc_job_state
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // It waits for its turn.
  HC_JOB_QUEUED = 0,
  // It is under way.
  HC_JOB_RUNNING = 1,
  // It was paused.
  HC_JOB_PAUSED = 2,
  // It cannot go on for now.
  HC_JOB_BLOCKED = 3,
  // It delivered every unit.
  HC_JOB_COMPLETED = 4,
  // It was cancelled.
  HC_JOB_CANCELLED = 5,
  // It ended early.
  HC_JOB_FAILED = 6,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum hc_job_state hc_job_state;
#else
typedef uint32_t hc_job_state;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What a robot is doing.
enum hc_robot_status
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // Nothing, or walking home.
  HC_ROBOT_IDLE = 0,
  // An errand.
  HC_ROBOT_WORKING = 1,
  // Gaining fuel at home.
  HC_ROBOT_CHARGING = 2,
  // Out of fuel until it is repaired.
  HC_ROBOT_BROKEN = 3,
  // Lifted.
  HC_ROBOT_CARRIED = 4,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum hc_robot_status hc_robot_status;
#else
typedef uint32_t hc_robot_status;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What an object is. Its handle, shifted right by 50 bits, is its kind.
enum hc_object_kind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // A container.
  HC_OBJECT_CONTAINER = 1,
  // An actor.
  HC_OBJECT_ACTOR = 2,
  // A bench.
  HC_OBJECT_BENCH = 3,
  // A robot.
  HC_OBJECT_ROBOT = 4,
  // A placed pickup.
  HC_OBJECT_PICKUP = 5,
  // A stack on the ground.
  HC_OBJECT_GROUND = 6,
  // A crafting job.
  HC_OBJECT_JOB = 7,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum hc_object_kind hc_object_kind;
#else
typedef uint32_t hc_object_kind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// One run of a callback, through which it answers. It is stale once the callback has returned,
// and on any other thread.
typedef struct hc_call hc_call;

// Loaded content, with its starting world. It never changes, and many economies can share it.
typedef struct hc_content hc_content;

// All the state of one game's items, actors, benches, pickups and robots.
typedef struct hc_economy hc_economy;

// How content is loaded: files held in memory, extra content, and the host's own kinds.
typedef struct hc_loader hc_loader;

// A client's read-only copy of the objects that it may see. It needs no content.
typedef struct hc_replica hc_replica;

// JSON, or the bytes of a save. It lasts until this thread's next call that gives one.
// It never grows.
typedef struct hc_text {
  // The bytes, and after them a zero.
  const char *data;
  // How many there are, without that zero.
  size_t length;
} hc_text;

// One application of an effect.
typedef struct hc_effect {
  // The actor that applies it, or 0.
  uint64_t user;
  // The actor that it acts on, or 0.
  uint64_t target;
  // The target's health.
  double health;
  // The most that the target can have, which is 0 if it cannot be damaged.
  double max_health;
  // The effect's name.
  const char *name;
  // The item that is being spent, or NULL.
  const char *item;
  // The effect's fields, as a JSON object. It lasts only until the callback returns.
  const char *fields;
} hc_effect;

// The code of an effect kind. It acts through `call`. If the rules refuse one of its actions, the
// whole application is refused with that code, and undone.
typedef void (*hc_effect_fn)(void *user_data, struct hc_call *call, const struct hc_effect *effect);

// The code of any seam. `ask` is what it is asked:
//
// - a router "route", a validator "validate", a rule "allows", an authority "judge",
// - a modifier "factors" or "finish", a navigator "way" or "reaches",
// - an effect "apply", a decorator "before" or "after", a condition "holds".
//
// It reads the question with hc_call_request(), hc_call_number() or hc_call_string(), and answers
// with hc_call_answer() or not at all. It must pass over an `ask` that it does not know. It may
// depend only on what `call` gives: it is asked any number of times, and must answer alike on
// every peer.
typedef void (*hc_seam_fn)(void *user_data, struct hc_call *call, const char *ask);

// Who crafts what, and where.
typedef struct hc_craft {
  // The actor, or 0 if a bench works by itself.
  uint64_t crafter;
  // The bench, or 0.
  uint64_t bench;
  // The recipe.
  const char *recipe;
  // The station tag, or NULL. It lasts only until the callback returns.
  const char *station;
  // The output that a router is asked about. For a validator it is NULL.
  const char *item;
} hc_craft;

// A router or a validator. It answers through `call`, and may depend only on its arguments and
// on hc_call_vars(): it is asked any number of times, and must answer alike on every peer.
typedef void (*hc_craft_fn)(void *user_data, struct hc_call *call, const struct hc_craft *craft);

// A place. It never grows.
typedef struct hc_position {
  // The first coordinate.
  double x;
  // The second.
  double y;
  // The third, which is 0 in a flat world.
  double z;
  // The name of its space, or NULL for the main one.
  const char *space;
} hc_position;

// Something that happened. Read only the fields that its kind names; hc_event_json() has those
// that do not fit here.
typedef struct hc_event {
  // Its number, for hc_event_json().
  uint64_t serial;
  // When it happened.
  uint64_t tick;
  // What it happened to, or 0.
  uint64_t object;
  // A second object.
  uint64_t other;
  // A quantity.
  uint64_t count;
  // A tick to come.
  uint64_t until;
  // A measure.
  double value;
  // A place.
  struct hc_position at;
  // An item.
  const char *item;
  // The name of a recipe, an effect, a cue or the like.
  const char *name;
  // What sort of thing `name` is.
  const char *name_kind;
  // What happened.
  hc_event_kind kind;
  // A slot, a state or a flag.
  uint32_t index;
} hc_event;

// An actor, for its health bar.
typedef struct hc_actor {
  // Where it is.
  struct hc_position at;
  // Its health.
  double health;
  // The most that it can have, which is 0 if it cannot be damaged.
  double max_health;
  // All of its shields.
  double shield;
} hc_actor;

// Items of one kind, together.
typedef struct hc_stack {
  // The item, or NULL in an empty slot.
  const char *item;
  // How many.
  uint64_t count;
  // The container that it is, such as a pouch's inside, or 0.
  uint64_t contents;
  // What is left of its durability, or 0 if it has none.
  uint32_t durability;
  // Its quarter turns in a grid.
  uint32_t turns;
} hc_stack;

// A stack on the ground.
typedef struct hc_ground {
  // Its handle.
  uint64_t id;
  // Where it lies.
  struct hc_position at;
  // The item.
  const char *item;
  // How many.
  uint64_t count;
  // The container that it is, such as a pouch's inside, or 0.
  uint64_t contents;
  // The robot that is coming for it, or 0.
  uint64_t claimed_by;
  // What is left of its durability, or 0 if it has none.
  uint32_t durability;
  // Whether robots must leave it.
  bool forbidden;
} hc_ground;

// A crafting job, for a progress bar.
typedef struct hc_job {
  // Its handle.
  uint64_t id;
  // The actor, or 0.
  uint64_t crafter;
  // The bench, or 0.
  uint64_t bench;
  // How many units it is for.
  uint64_t count;
  // How many it has delivered.
  uint64_t done;
  // How far the present unit is, from 0 to 1.
  double progress;
  // Its recipe.
  const char *recipe;
  // The code of what blocked or failed it, or NULL.
  const char *reason;
  // Where it stands.
  hc_job_state state;
} hc_job;

// A robot, to draw.
typedef struct hc_robot {
  // Its handle.
  uint64_t id;
  // The host's own number for it, from the `set_user` command.
  uint64_t user;
  // The container that holds its load.
  uint64_t cargo;
  // Where it is. After hc_update() that may be between two ticks.
  struct hc_position at;
  // Its fuel, from 0 to 1.
  double fuel_fraction;
  // The look of its fuel section.
  const char *look;
  // The item that it wears, or NULL.
  const char *wearing;
  // What it is doing.
  hc_robot_status status;
  // Whether its light is on.
  bool light;
  // Whether things should collide with it.
  bool solid;
} hc_robot;

// How far time came. It never grows.
typedef struct hc_advanced {
  // The ticks that passed.
  uint64_t ticks;
  // The ticks that did not, because the budget or time itself ran out.
  uint64_t left;
  // The work that was done, in the units of a budget.
  uint64_t work;
  // How many events found the queue full.
  uint64_t dropped_events;
} hc_advanced;

// The time in an economy. It never grows.
typedef struct hc_time {
  // The present tick.
  uint64_t tick;
  // The content's tick rate.
  uint32_t ticks_per_second;
} hc_time;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// The HC_ABI_VERSION that the library was built with. It must be at least the header's.
uint32_t hc_abi_version(void);

// The library's version, such as "0.1.0".
const char *hc_version(void);

// Answers with JSON, in place of any earlier answer. An answer that does not fit the question ends
// what asked with the code "seam_failed".
hc_status hc_call_answer(struct hc_call *call, const char *json);

// Reads or does something that the callback is allowed: "question" gives all that it is asked,
// and the manual lists the other words. `arguments` is a JSON object or NULL, and `result` may be
// NULL.
hc_status hc_call_request(struct hc_call *call,
                          const char *word,
                          const char *arguments,
                          struct hc_text *result);

// Gives one number of the question, for a program with no JSON reader. `path` is a JSON Pointer,
// such as "/fields/amount". A handle fits a double exactly, and true and false are 1 and 0.
hc_status hc_call_number(struct hc_call *call, const char *path, double *number);

// Gives one string of the question, without its quotes. `path` is as for hc_call_number().
hc_status hc_call_string(struct hc_call *call, const char *path, struct hc_text *text);

// A validator, an effect, a decorator or a condition refuses, with the code "rejected", and what
// the effect did is undone. An authority refuses with the code "not_allowed".
hc_status hc_call_refuse(struct hc_call *call, const char *reason);

// Any callback says that it has gone wrong. What asked it ends with the code "seam_failed".
hc_status hc_call_fail(struct hc_call *call, const char *why);

// Gives, as JSON, the saved values that a callback may depend on: the vars of the `economy`, and
// of a craft's `crafter` and `bench`, a rule's `container`, an authority's `sender`, or an
// effect's `target`, with the spent `item`'s data.
hc_status hc_call_vars(struct hc_call *call, struct hc_text *json);

// Makes a loader, which reads the disk until it is given a file.
hc_status hc_loader_new(struct hc_loader **loader);

// Frees a loader. NULL is allowed.
hc_status hc_loader_free(struct hc_loader *loader);

// Copies a file in, or replaces the one at that path. From then on the loader reads only the
// files that it was given, and never the disk.
hc_status hc_loader_add_file(struct hc_loader *loader,
                             const char *path,
                             const void *bytes,
                             size_t length);

// Names a file of extra content, such as a mod, to be read after the loaded file's `include`.
hc_status hc_loader_add_content(struct hc_loader *loader, const char *path);

// Adds or replaces an effect kind. `fields` names, with commas between, the keys that an effect
// of the kind may have. With `needs_health` it runs only on a target that has health.
//
// `user_data` may be NULL. It stays yours, and must outlive every economy that has this content.
hc_status hc_loader_add_effect(struct hc_loader *loader,
                               const char *kind,
                               const char *fields,
                               bool needs_health,
                               hc_effect_fn callback,
                               void *user_data);

// Adds or replaces a kind that content can name, as a `seam`: "effect", "decorator" or
// "condition". A condition's name is one of its fields. The rest is as for hc_loader_add_effect(),
// but only an effect can need health.
hc_status hc_loader_add_kind(struct hc_loader *loader,
                             const char *seam,
                             const char *kind,
                             const char *fields,
                             bool needs_health,
                             hc_seam_fn callback,
                             void *user_data);

// Loads a TOML or JSON file with its includes. With NULL for `loader`, it reads the disk.
hc_status hc_content_load(const struct hc_loader *loader,
                          const char *path,
                          struct hc_content **content);

// Frees content. Economies that were made from it live on. NULL is allowed.
hc_status hc_content_free(struct hc_content *content);

// Gives JSON with the `files` that were read, to watch for a hot reload, and the `warnings`.
hc_status hc_content_describe(const struct hc_content *content, struct hc_text *json);

// Works out the crafts that yield some goals. `request` is JSON such as {"goals": "3 ingot",
// "have": ["ore"]}, and may also have `raw`, `prefer` and `work`. `plan` gets what
// `haulcraft plan --json` prints.
hc_status hc_plan(const struct hc_content *content, const char *request, struct hc_text *plan);

// Installs a router, which is asked where each output goes before older routers and the route
// tables. It answers with hc_call_route(). A save records its `name`.
//
// `user_data` may be NULL. It stays yours, and must outlive the router in this economy and its clones.
// `token`, which may be NULL, gets the number for hc_uninstall().
hc_status hc_install_router(struct hc_economy *economy,
                            const char *name,
                            hc_craft_fn callback,
                            void *user_data,
                            uint64_t *token);

// Installs a validator, which allows each craft unless it calls hc_call_refuse() or
// hc_call_at_most(). The arguments are as for hc_install_router().
hc_status hc_install_validator(struct hc_economy *economy,
                               const char *name,
                               hc_craft_fn callback,
                               void *user_data,
                               uint64_t *token);

// A router sends the item to a container, such as "rack" or "player.backpack". If it does not
// call this, the next router is asked.
hc_status hc_call_route(struct hc_call *call, const char *container);

// A validator allows at most this many units, and gives the reason why a larger batch is refused.
hc_status hc_call_at_most(struct hc_call *call, uint64_t most, const char *reason);

// Makes an economy at tick 0, whose random streams all come from `seed`. It is empty until
// hc_populate() or hc_load(), so that callbacks can be installed first.
hc_status hc_economy_new(const struct hc_content *content,
                         uint64_t seed,
                         struct hc_economy **economy);

// Frees an economy. NULL is allowed.
hc_status hc_economy_free(struct hc_economy *economy);

// Creates the starting world that was loaded with `content`.
hc_status hc_populate(struct hc_economy *economy, const struct hc_content *content);

// Carries out a command, such as {"do": "add", "to": "chest", "items": "3 ore"}.
// `outcome`, which may be NULL, gets JSON such as {"outcome": "count", "value": 3}.
hc_status hc_execute(struct hc_economy *economy, const char *command, struct hc_text *outcome);

// Carries out a command from the player of the actor `sender`, if every installed authority allows
// it. With none installed, it is refused as "not_allowed". A `command` that cannot be read is
// refused as "invalid", since it is the client's.
hc_status hc_execute_as(struct hc_economy *economy,
                        uint64_t sender,
                        const char *command,
                        struct hc_text *outcome);

// Answers a query, such as {"get": "container", "container": "chest"}, in JSON.
hc_status hc_query(const struct hc_economy *economy, const char *query, struct hc_text *answer);

// Finds the handle of a named object. `kind` is an hc_object_kind. A container's name is a
// reference, such as "player.backpack". A handle is never 0, fits in 53 bits, and stays the same
// across saves, clones and hot reloads.
hc_status hc_find(const struct hc_economy *economy,
                  uint32_t kind,
                  const char *name,
                  uint64_t *object);

// An effect heals an actor, unless that is dead or has no health.
hc_status hc_call_heal(struct hc_call *call, uint64_t actor, double amount);

// An effect damages an actor, its shields first.
hc_status hc_call_damage(struct hc_call *call, uint64_t actor, double amount);

// An effect adds an amount, such as "3 ore", to an actor's main container.
hc_status hc_call_give(struct hc_call *call, uint64_t actor, const char *items);

// An effect removes an amount from an actor's main container.
hc_status hc_call_take(struct hc_call *call, uint64_t actor, const char *items);

// An effect adds to an actor's wallet.
hc_status hc_call_credit(struct hc_call *call,
                         uint64_t actor,
                         const char *currency,
                         uint64_t amount);

// An effect takes from an actor's wallet.
hc_status hc_call_debit(struct hc_call *call,
                        uint64_t actor,
                        const char *currency,
                        uint64_t amount);

// An effect runs another of the content's effects on the same target, without its cooldown.
hc_status hc_call_run(struct hc_call *call, const char *effect);

// An effect emits a cue on its target, such as the "sound" named "gulp".
hc_status hc_call_cue(struct hc_call *call, const char *kind, const char *name);

// An effect draws a number below `bound` from a random stream that is saved with the state.
hc_status hc_call_roll(struct hc_call *call, uint64_t bound, uint64_t *roll);

// Takes up to `capacity` events, oldest first, and gives in `count` how many it took. The rest
// wait: call it until it gives fewer than `capacity`.
hc_status hc_drain_events(struct hc_economy *economy,
                          struct hc_event *buffer,
                          size_t size,
                          size_t capacity,
                          size_t *count);

// Gives every field of one event of the last hc_drain_events(), as JSON.
hc_status hc_event_json(const struct hc_economy *economy, uint64_t serial, struct hc_text *json);

// Takes `count` objects out of the economy, with all that they hold, and gives them as compact
// bytes or as JSON. They then exist nowhere else. To leave them in place, export from a clone.
hc_status hc_export(struct hc_economy *economy,
                    const uint64_t *objects,
                    size_t count,
                    bool as_json,
                    struct hc_text *exported);

// Gives JSON with the `objects` in an export, and the links that it `cuts`, each with `from`, `to`
// and a `message`. `memory` is as for hc_load_within().
hc_status hc_export_describe(const void *exported,
                             size_t length,
                             uint64_t memory,
                             struct hc_text *json);

// Brings exported objects in, under new handles. `memory` is as for hc_load_within(). `report`,
// which may be NULL, gets JSON with the `handles`, each with what it `was` and its new `id`, and
// the `adjustments`.
hc_status hc_import(struct hc_economy *economy,
                    const void *exported,
                    size_t length,
                    uint64_t memory,
                    struct hc_text *report);

// Puts an actor at a place. `space` is NULL for the one that it is in, and "" for the main one.
hc_status hc_move_actor(struct hc_economy *economy,
                        uint64_t actor,
                        double x,
                        double y,
                        double z,
                        const char *space);

// Gives the seconds until an actor can apply an effect again.
hc_status hc_cooldown_left(const struct hc_economy *economy,
                           uint64_t actor,
                           const char *effect,
                           double *seconds);

// Reads an actor's place and health.
hc_status hc_read_actor(const struct hc_economy *economy,
                        uint64_t actor,
                        struct hc_actor *state,
                        size_t size);

// Reads only the handles and places of the robots in one space, in the order of hc_read_robots().
// `space` is NULL or "" for the main one. `ids` has room for `capacity` handles, and `xyz` for
// three floats for each. `count` is how many robots there are, even if fewer fit.
hc_status hc_read_robot_positions(const struct hc_economy *economy,
                                  const char *space,
                                  uint64_t *ids,
                                  float *xyz,
                                  size_t capacity,
                                  size_t *count);

// Counts an item, a "#tag" or "a|b" directly in a container.
hc_status hc_count(const struct hc_economy *economy,
                   uint64_t container,
                   const char *item,
                   uint64_t *count);

// Gives a number that changes whenever the container does, so that a UI can skip the rest.
hc_status hc_revision(const struct hc_economy *economy, uint64_t container, uint32_t *revision);

// Reads a container's slots in order, the empty ones too.
hc_status hc_read_slots(const struct hc_economy *economy,
                        uint64_t container,
                        struct hc_stack *buffer,
                        size_t size,
                        size_t capacity,
                        size_t *count);

// Reads every stack on the ground.
hc_status hc_read_ground(const struct hc_economy *economy,
                         struct hc_ground *buffer,
                         size_t size,
                         size_t capacity,
                         size_t *count);

// Reads every crafting job.
hc_status hc_read_jobs(const struct hc_economy *economy,
                       struct hc_job *buffer,
                       size_t size,
                       size_t capacity,
                       size_t *count);

// Tells where the host has walked a host-driven robot to. `space` is as for hc_move_actor().
hc_status hc_report_position(struct hc_economy *economy,
                             uint64_t robot,
                             double x,
                             double y,
                             double z,
                             const char *space);

// Reads every robot.
hc_status hc_read_robots(const struct hc_economy *economy,
                         struct hc_robot *buffer,
                         size_t size,
                         size_t capacity,
                         size_t *count);

// Lets `ticks` pass. A `budget` above 0 stops early after about that much work, or when the event
// queue is full. `advanced` may be NULL.
hc_status hc_advance(struct hc_economy *economy,
                     uint64_t ticks,
                     uint64_t budget,
                     struct hc_advanced *advanced);

// Lets a frame's time pass, and keeps the part of a tick that is left over for the next frame.
// `advanced` may be NULL.
hc_status hc_update(struct hc_economy *economy, double seconds, struct hc_advanced *advanced);

// Gives the present tick and the tick rate.
hc_status hc_now(const struct hc_economy *economy, struct hc_time *time);

// Begins to record every command, move and advance, with at least `check_every` ticks between two
// checks of the state, each of which costs a hash. Until hc_record_finish(), a change that is no
// command, such as a load, is a mistake.
hc_status hc_record_start(struct hc_economy *economy, uint64_t check_every);

// Ends the recording, and gives its text, which `haulcraft replay` also reads.
hc_status hc_record_finish(struct hc_economy *economy, struct hc_text *recording);

// Replaces the state with a recording's start, and runs it all again. The economy brings the
// content and the callbacks. It is refused as "bad_recording" if it cannot be used, or as
// "diverged", with the `tick` and the `parts` that differ; the economy is then left on that tick.
hc_status hc_replay(struct hc_economy *economy, const void *recording, size_t length);

// Opens a feed for one client, and gives its number in this economy.
hc_status hc_feed_open(struct hc_economy *economy, uint64_t *feed);

// Gives the next text to send to the client, reliably and in order. `sight` is JSON: `around`, an
// actor, with a `radius` to see and a `reach` to open; and lists of handles to `see`, `open` and
// `hide`. The events that it tells of still wait for hc_drain_events().
hc_status hc_feed_update(struct hc_economy *economy,
                         uint64_t feed,
                         const char *sight,
                         struct hc_text *update);

// Makes a feed's next update a snapshot: for a client that connects again, or has lost one.
hc_status hc_feed_restart(struct hc_economy *economy, uint64_t feed);

// Closes a feed. Freeing its economy does so too.
hc_status hc_feed_close(struct hc_economy *economy, uint64_t feed);

// Makes an empty replica, which waits for a snapshot.
hc_status hc_replica_new(struct hc_replica **replica);

// Frees a replica. NULL is allowed.
hc_status hc_replica_free(struct hc_replica *replica);

// Takes a feed's next update, or refuses it as "out_of_order" or "bad_update". `news`, which may
// be NULL, gets JSON with the server's `tick` and `ticks_per_second`, whether it was a `snapshot`,
// its `events`, and the objects that were sent `whole` or are `gone`.
hc_status hc_replica_apply(struct hc_replica *replica, const char *update, struct hc_text *news);

// Gives one object as JSON, which is null if it is out of sight; or for an `object` of 0, a list
// of all. Robots and gauges are as they will be `ticks` after the last update.
hc_status hc_replica_read(const struct hc_replica *replica,
                          uint64_t object,
                          double ticks,
                          struct hc_text *json);

// Gives all of the state, as compact bytes with a checksum.
hc_status hc_save(const struct hc_economy *economy, struct hc_text *save);

// Gives all of the state, as JSON.
hc_status hc_save_json(const struct hc_economy *economy, struct hc_text *save);

// Replaces the state with a save's, of either form. Install first the callbacks that it was made
// with. `report`, which may be NULL, gets a JSON list of what had to be adjusted to the content.
hc_status hc_load(struct hc_economy *economy,
                  const void *save,
                  size_t length,
                  struct hc_text *report);

// As hc_load(), for a save that you do not trust: it is refused, with the reason "too_large",
// unless reading and loading it take at most `memory` bytes. 0 is hc_load()'s own bound.
hc_status hc_load_within(struct hc_economy *economy,
                         const void *save,
                         size_t length,
                         uint64_t memory,
                         struct hc_text *report);

// Goes on under new content: a hot reload. `report` is as for hc_load().
hc_status hc_set_content(struct hc_economy *economy,
                         const struct hc_content *content,
                         struct hc_text *report);

// Makes an independent copy, with the same callbacks, unread events and recording so far, but no
// feeds: a snapshot.
hc_status hc_economy_clone(const struct hc_economy *economy, struct hc_economy **copy);

// Makes `economy` a copy of `snapshot`, but for its feeds: a rollback.
hc_status hc_economy_restore(struct hc_economy *economy, const struct hc_economy *snapshot);

// Gives the hash of the state, which is equal for equal states in every language. It costs a
// pass over the whole state.
hc_status hc_hash(const struct hc_economy *economy, uint64_t *hash);

// Installs a callback as a `seam`: "router", "validator", "modifier", "rule", "navigator" or
// "authority". A save records its `name`, by which containers list a rule and robots choose a
// navigator.
//
// `user_data` may be NULL. It stays yours, and must outlive the seam in this economy and its clones.
// `token`, which may be NULL, gets the number for hc_uninstall().
hc_status hc_install(struct hc_economy *economy,
                     const char *seam,
                     const char *name,
                     hc_seam_fn callback,
                     void *user_data,
                     uint64_t *token);

// Installs the library's own authority, which allows a player their own actor and what is within
// `reach` of it and of its team or none. `token` is as for hc_install().
hc_status hc_install_within_reach(struct hc_economy *economy,
                                  const char *name,
                                  double reach,
                                  uint64_t *token);

// Removes an installed seam from this economy, in any order. Its clones keep theirs.
hc_status hc_uninstall(struct hc_economy *economy, uint64_t token);

// Why this thread's last failed call failed, or "". It lasts until its next one fails.
const char *hc_last_error(void);

// The stable word for that failure: a refusal's code, or else the status, as in "bad_save".
const char *hc_last_error_code(void);

// That failure as JSON: `code`, `message`, and a refusal's own fields, such as `available`.
const char *hc_last_error_json(void);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* HAULCRAFT_H */
