/* The workshop scenario in C. Run it in this folder; it prints the same hash as workshop.rs.
 * Halfway it saves and loads. `--save FILE` keeps that save, and `--load FILE` loads another's. */

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "haulcraft.h"

#define CHECK(call) expect((call) == HC_OK, #call)
#define EXPECT(condition) expect((condition), #condition)
#define LENGTH(array) (sizeof(array) / sizeof(array)[0])
/* Saves a backslash before each quote. */
#define JSON(...) #__VA_ARGS__

static void expect(bool holds, const char *what) {
    if (!holds) {
        fprintf(stderr, "failed: %s\nlast error: %s\n", what, hc_last_error());
        exit(EXIT_FAILURE);
    }
}

/* Heals by its amount, and gives from 1 to 6 gold and a log. */
static void bless(void *user_data, hc_call *call, const hc_effect *effect) {
    (void)user_data;
    double amount = 0;
    if (sscanf(effect->fields, "{\"amount\":%lf", &amount) != 1) {
        hc_call_fail(call, "a blessing needs an amount");
        return;
    }
    uint64_t roll = 0;
    hc_call_heal(call, effect->target, amount);
    hc_call_roll(call, 6, &roll);
    hc_call_credit(call, effect->target, "gold", 1 + roll);
    hc_call_give(call, effect->target, "log");
}

/* A number of the question, or 0 if it has none there. */
static double number(hc_call *call, const char *path) {
    double found = 0;
    hc_call_number(call, path, &found);
    return found;
}

static bool says(hc_call *call, const char *path, const char *word) {
    hc_text found;
    return hc_call_string(call, path, &found) == HC_OK && strcmp(found.data, word) == 0;
}

/* A decorator, which takes its fee in health beforehand and in gold afterwards. */
static void toll(void *user_data, hc_call *call, const char *ask) {
    (void)user_data;
    uint64_t target = (uint64_t)number(call, "/target");
    double fee = number(call, "/fields/fee");
    if (strcmp(ask, "before") == 0) hc_call_damage(call, target, fee);
    if (strcmp(ask, "after") == 0) hc_call_debit(call, target, "gold", (uint64_t)fee);
}

/* A condition: the target lacks at least so much health. */
static void hurt(void *user_data, hc_call *call, const char *ask) {
    (void)user_data, (void)ask;
    double lacking = number(call, "/max_health") - number(call, "/health");
    hc_call_answer(call, lacking >= number(call, "/fields/hurt") ? "true" : "false");
}

/* A modifier: swords take half the time, and are marked. */
static void master(void *user_data, hc_call *call, const char *ask) {
    (void)user_data;
    if (!says(call, "/recipe", "sword")) return;
    if (strcmp(ask, "factors") == 0) hc_call_answer(call, JSON({"time": 0.5}));
    if (strcmp(ask, "finish") == 0) hc_call_answer(call, JSON({"quality": 3}));
}

/* A container rule: four logs at most. */
static void tidy(void *user_data, hc_call *call, const char *ask) {
    (void)user_data, (void)ask;
    char room[16];
    snprintf(room, sizeof room, "%d", 4 - (int)number(call, "/container/holds/log"));
    hc_call_answer(call, room);
}

/* A navigator: first along y, then along x. */
static void streets(void *user_data, hc_call *call, const char *ask) {
    (void)user_data;
    if (strcmp(ask, "way") != 0) return;
    char corners[64];
    snprintf(corners, sizeof corners, "[[%.3f, %.3f]]", number(call, "/from/0"), number(call, "/to/1"));
    hc_call_answer(call, corners);
}

/* An authority: players may only use things. */
static void referee(void *user_data, hc_call *call, const char *ask) {
    (void)user_data, (void)ask;
    if (says(call, "/command/do", "use")) hc_call_answer(call, "true");
    else hc_call_refuse(call, "hands off");
}

static void armoury(void *container, hc_call *call, const hc_craft *craft) {
    if (strcmp(craft->item, "sword") == 0) hc_call_route(call, container);
}

static void guild(void *user_data, hc_call *call, const hc_craft *craft) {
    (void)user_data;
    if (strcmp(craft->recipe, "sword") == 0) hc_call_at_most(call, 2, "the guild allows two");
}

static uint64_t find(const hc_economy *economy, hc_object_kind kind, const char *name) {
    uint64_t found = 0;
    CHECK(hc_find(economy, kind, name, &found));
    return found;
}

static uint64_t hash(const hc_economy *economy) {
    uint64_t found = 0;
    CHECK(hc_hash(economy, &found));
    return found;
}

static uint64_t count(const hc_economy *economy, const char *name, const char *item) {
    uint64_t found = 0;
    CHECK(hc_count(economy, find(economy, HC_OBJECT_CONTAINER, name), item, &found));
    return found;
}

/* Takes every event, and says how many ingots they tell of. */
static uint64_t ingots_made(hc_economy *economy) {
    hc_event events[8];
    size_t taken = 0;
    uint64_t ingots = 0;
    do {
        CHECK(hc_drain_events(economy, events, sizeof *events, LENGTH(events), &taken));
        for (const hc_event *event = events; event < events + taken; event++) {
            if (event->kind == HC_EVENT_CRAFTED && strcmp(event->item, "ingot") == 0) {
                ingots += event->count;
            }
        }
    } while (taken == LENGTH(events));
    return ingots;
}

static void work(hc_economy *economy, const hc_content *content) {
    hc_text plan;
    CHECK(hc_plan(content, JSON({"goals": "4 ingot"}), &plan));
    EXPECT(strstr(plan.data, JSON("missing":{"ore":8})) != NULL);
    CHECK(hc_execute(economy, JSON({"do": "add", "to": "player.backpack", "items": "8 ore"}), NULL));
    CHECK(hc_execute(economy,
        JSON({"do": "craft", "actor": "player", "recipe": "ingot", "station": "forge", "count": 4}), NULL));
    CHECK(hc_advance(economy, 300, 0, NULL));
    EXPECT(ingots_made(economy) == 4);

    hc_status three = hc_execute(economy,
        JSON({"do": "craft", "actor": "player", "recipe": "sword", "station": "forge", "count": 3}), NULL);
    EXPECT(three == HC_REFUSED && strcmp(hc_last_error_code(), "rejected") == 0);
    CHECK(hc_execute(economy,
        JSON({"do": "craft", "actor": "player", "recipe": "sword", "station": "forge", "count": 2}), NULL));
    CHECK(hc_execute(economy, JSON({"do": "spawn", "at": [-3, 4], "items": "5 log"}), NULL));
}

static void play_frames(hc_economy *economy) {
    uint64_t player = find(economy, HC_OBJECT_ACTOR, "player");
    hc_robot robots[4];
    size_t robot_count = 0;
    for (int frame = 0; frame < 100; frame++) {
        CHECK(hc_move_actor(economy, player, frame / 8.0, -2, 0, NULL));
        CHECK(hc_update(economy, 1.0 / 32, NULL));
        CHECK(hc_read_robots(economy, robots, sizeof *robots, LENGTH(robots), &robot_count));
    }
    EXPECT(robot_count == 1 && robots[0].status == HC_ROBOT_WORKING && robots[0].at.y > 1);
}

static void install_seams(hc_economy *economy) {
    static char rack[] = "rack";
    CHECK(hc_install_router(economy, "armoury", armoury, rack, NULL));
    CHECK(hc_install_validator(economy, "guild", guild, NULL, NULL));
    CHECK(hc_install(economy, "modifier", "master", master, NULL, NULL));
    CHECK(hc_install(economy, "rule", "tidy", tidy, NULL, NULL));
    CHECK(hc_install(economy, "navigator", "streets", streets, NULL, NULL));
    CHECK(hc_install(economy, "authority", "referee", referee, NULL, NULL));
    CHECK(hc_install_within_reach(economy, "reach", 3, NULL));
}

static void replay_on_a_clone(hc_economy *recorded, const hc_economy *empty) {
    hc_economy *again = NULL;
    hc_text recording;
    CHECK(hc_economy_clone(empty, &again));
    CHECK(hc_record_finish(recorded, &recording));
    CHECK(hc_replay(again, recording.data, recording.length));
    EXPECT(hash(again) == hash(recorded));
    CHECK(hc_economy_free(again));
}

static void hand_over(const hc_economy *from, hc_economy *to, const char *option, const char *path) {
    static char bytes[1 << 16];
    hc_text save;
    CHECK(hc_save(from, &save));
    if (path) {
        bool keeps = strcmp(option, "--save") == 0;
        FILE *file = fopen(path, keeps ? "wb" : "rb");
        EXPECT(file != NULL && (keeps || strcmp(option, "--load") == 0));
        if (keeps) EXPECT(fwrite(save.data, 1, save.length, file) == save.length);
        else save = (hc_text){bytes, fread(bytes, 1, sizeof bytes, file)};
        EXPECT(fclose(file) == 0);
    }
    EXPECT(hc_load_within(to, save.data, save.length, 100, NULL) == HC_BAD_SAVE);
    CHECK(hc_load_within(to, save.data, save.length, 10000000, NULL));
}

/* The chest leaves and comes back, and a client sees what it holds. */
static void move_and_show_the_chest(hc_economy *economy) {
    hc_text text;
    uint64_t chest = find(economy, HC_OBJECT_CONTAINER, "chest"), feed = 0;
    CHECK(hc_export(economy, &chest, 1, false, &text));
    CHECK(hc_import(economy, text.data, text.length, 0, NULL));
    chest = find(economy, HC_OBJECT_CONTAINER, "chest");

    char sight[64];
    hc_replica *replica = NULL;
    snprintf(sight, sizeof sight, "{\"open\": [%" PRIu64 "]}", chest);
    CHECK(hc_replica_new(&replica));
    CHECK(hc_feed_open(economy, &feed));
    CHECK(hc_feed_update(economy, feed, sight, &text));
    CHECK(hc_replica_apply(replica, text.data, NULL));
    CHECK(hc_replica_read(replica, chest, 0, &text));
    EXPECT(strstr(text.data, JSON("holds":{"log":4})) != NULL);
    CHECK(hc_replica_free(replica));
}

int main(int argc, char **argv) {
    EXPECT(argc == 1 || argc == 3);
    EXPECT(hc_abi_version() >= HC_ABI_VERSION);

    hc_loader *loader = NULL;
    hc_content *content = NULL, *modded = NULL;
    CHECK(hc_loader_new(&loader));
    CHECK(hc_loader_add_effect(loader, "blessing", "amount", false, bless, NULL));
    CHECK(hc_loader_add_kind(loader, "decorator", "toll", "fee", false, toll, NULL));
    CHECK(hc_loader_add_kind(loader, "condition", "hurt", "", false, hurt, NULL));
    CHECK(hc_content_load(loader, "workshop.toml", &content));

    hc_economy *economy = NULL, *later = NULL;
    CHECK(hc_economy_new(content, 7, &economy));
    install_seams(economy);
    CHECK(hc_economy_clone(economy, &later));
    CHECK(hc_populate(economy, content));
    CHECK(hc_record_start(economy, 60));
    work(economy, content);
    play_frames(economy);
    replay_on_a_clone(economy, later);

    hand_over(economy, later, argv[1], argc == 3 ? argv[2] : NULL);
    CHECK(hc_economy_free(economy));
    EXPECT(hc_advance(economy, 1, 0, NULL) == HC_STALE);

    uint64_t player = find(later, HC_OBJECT_ACTOR, "player");
    const char *charm = JSON({"do": "use", "actor": "player", "item": "charm"});
    hc_status crafted = hc_execute_as(later, player,
        JSON({"do": "craft", "actor": "player", "recipe": "ingot"}), NULL);
    EXPECT(crafted == HC_REFUSED && strstr(hc_last_error(), "hands off") != NULL);
    CHECK(hc_execute_as(later, player, charm, NULL));
    CHECK(hc_loader_add_content(loader, "workshop_mod.toml"));
    CHECK(hc_content_load(loader, "workshop.toml", &modded));
    CHECK(hc_set_content(later, modded, NULL));
    CHECK(hc_advance(later, 1200, 0, NULL));
    /* The player is no longer hurt enough, so this one gives no log. */
    CHECK(hc_execute_as(later, player, charm, NULL));
    EXPECT(count(later, "player.rack", "#weapon") == 2 && count(later, "player.backpack", "log") == 1);
    move_and_show_the_chest(later);
    printf("%016" PRIx64 "\n", hash(later));

    CHECK(hc_economy_free(later));
    CHECK(hc_content_free(modded));
    CHECK(hc_content_free(content));
    CHECK(hc_loader_free(loader));
    return EXIT_SUCCESS;
}
