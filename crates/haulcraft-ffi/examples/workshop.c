/* The workshop scenario in C. Run it in this folder; it prints the same hash as workshop.rs. */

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

static void armoury(void *container, hc_call *call, const hc_craft *craft) {
    if (strcmp(craft->item, "sword") == 0) hc_call_route(call, container);
}

static void guild(void *user_data, hc_call *call, const hc_craft *craft) {
    (void)user_data;
    if (strcmp(craft->recipe, "sword") == 0) hc_call_at_most(call, 2, "the guild allows two");
}

static uint64_t count(const hc_economy *economy, const char *name, const char *item) {
    uint64_t container = 0, found = 0;
    CHECK(hc_find(economy, HC_OBJECT_CONTAINER, name, &container));
    CHECK(hc_count(economy, container, item, &found));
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

static void work(hc_economy *economy) {
    CHECK(hc_execute(economy, JSON({"do": "add", "to": "player.backpack", "items": "12 ore"}), NULL));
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
    uint64_t player = 0;
    hc_robot robots[4];
    size_t robot_count = 0;
    CHECK(hc_find(economy, HC_OBJECT_ACTOR, "player", &player));
    for (int frame = 0; frame < 100; frame++) {
        CHECK(hc_move_actor(economy, player, frame / 8.0, -2, 0, NULL));
        CHECK(hc_update(economy, 1.0 / 32, NULL));
        CHECK(hc_read_robots(economy, robots, sizeof *robots, LENGTH(robots), &robot_count));
    }
    EXPECT(robot_count == 1 && robots[0].status == HC_ROBOT_WORKING && robots[0].at.y > 1);
}

int main(void) {
    static char rack[] = "rack";
    EXPECT(hc_abi_version() >= HC_ABI_VERSION);

    hc_loader *loader = NULL;
    hc_content *content = NULL, *modded = NULL;
    CHECK(hc_loader_new(&loader));
    CHECK(hc_loader_add_effect(loader, "blessing", "amount", false, bless, NULL));
    CHECK(hc_content_load(loader, "workshop.toml", &content));

    hc_economy *economy = NULL, *later = NULL;
    CHECK(hc_economy_new(content, 7, &economy));
    CHECK(hc_install_router(economy, "armoury", armoury, rack, NULL));
    CHECK(hc_install_validator(economy, "guild", guild, NULL, NULL));
    CHECK(hc_economy_clone(economy, &later));
    CHECK(hc_populate(economy, content));
    work(economy);
    play_frames(economy);

    hc_text save;
    CHECK(hc_save(economy, &save));
    CHECK(hc_load(later, save.data, save.length, NULL));
    CHECK(hc_economy_free(economy));
    EXPECT(hc_advance(economy, 1, 0, NULL) == HC_STALE);

    CHECK(hc_execute(later, JSON({"do": "use", "actor": "player", "item": "charm"}), NULL));
    CHECK(hc_loader_add_content(loader, "workshop_mod.toml"));
    CHECK(hc_content_load(loader, "workshop.toml", &modded));
    CHECK(hc_set_content(later, modded, NULL));
    CHECK(hc_advance(later, 1200, 0, NULL));
    EXPECT(count(later, "player.rack", "#weapon") == 2 && count(later, "chest", "log") == 5);

    uint64_t hash = 0;
    CHECK(hc_hash(later, &hash));
    printf("%016" PRIx64 "\n", hash);

    CHECK(hc_economy_free(later));
    CHECK(hc_content_free(modded));
    CHECK(hc_content_free(content));
    CHECK(hc_loader_free(loader));
    return EXIT_SUCCESS;
}
