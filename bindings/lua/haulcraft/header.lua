-- Generated from haulcraft.h: do not edit.
return {
  abi_version = 2,
  declarations = [[
enum hc_status
 {
  HC_OK = 0,
  HC_REFUSED = 1,
  HC_NULL_ARGUMENT = 2,
  HC_INVALID_ARGUMENT = 3,
  HC_STALE = 4,
  HC_BAD_CONTENT = 5,
  HC_BAD_SAVE = 6,
  HC_REENTRANT = 7,
  HC_BUSY = 8,
  HC_PANICKED = 9,
};
typedef uint32_t hc_status;
enum hc_event_kind
 {
  HC_EVENT_OTHER = 0,
  HC_EVENT_OVERFLOW = 1,
  HC_EVENT_LOADED = 2,
  HC_EVENT_CREATED = 3,
  HC_EVENT_CONFIGURED = 4,
  HC_EVENT_DESTROYED = 5,
  HC_EVENT_VAR_CHANGED = 6,
  HC_EVENT_SLOT_CHANGED = 7,
  HC_EVENT_RESIZED = 8,
  HC_EVENT_EQUIPPED = 9,
  HC_EVENT_UNEQUIPPED = 10,
  HC_EVENT_SPOILED = 11,
  HC_EVENT_GROUND_CHANGED = 12,
  HC_EVENT_ENTERED = 13,
  HC_EVENT_LEFT = 14,
  HC_EVENT_MOVED = 15,
  HC_EVENT_HEALTH_CHANGED = 16,
  HC_EVENT_WALLET_CHANGED = 17,
  HC_EVENT_JOB_ACCEPTED = 18,
  HC_EVENT_JOB_CHANGED = 19,
  HC_EVENT_CRAFTED = 20,
  HC_EVENT_JOB_PROGRESSED = 21,
  HC_EVENT_JOB_REORDERED = 22,
  HC_EVENT_TOOL_BROKE = 23,
  HC_EVENT_FUEL_LIT = 24,
  HC_EVENT_ORDER_CHANGED = 25,
  HC_EVENT_ROUTES_CHANGED = 26,
  HC_EVENT_LEARNED = 27,
  HC_EVENT_COOLDOWN_CHANGED = 28,
  HC_EVENT_CUE = 29,
  HC_EVENT_EFFECT_APPLIED = 30,
  HC_EVENT_HOST_EFFECT = 31,
  HC_EVENT_ITEM_USED = 32,
  HC_EVENT_TIMED_STARTED = 33,
  HC_EVENT_TIMED_ENDED = 34,
  HC_EVENT_SHIELD_CHANGED = 35,
  HC_EVENT_PICKED_UP = 36,
  HC_EVENT_PICKUP_TAKEN = 37,
  HC_EVENT_PICKUP_RESPAWNED = 38,
  HC_EVENT_PICKUP_REFUSED = 39,
  HC_EVENT_HOLD_STARTED = 40,
  HC_EVENT_HOLD_CANCELLED = 41,
  HC_EVENT_MAP_CHANGED = 42,
  HC_EVENT_STATUS_CHANGED = 43,
  HC_EVENT_SECTION_CHANGED = 44,
  HC_EVENT_LIGHT_CHANGED = 45,
  HC_EVENT_HAT_CHANGED = 46,
  HC_EVENT_HOME_CHANGED = 47,
  HC_EVENT_FUEL_CHANGED = 48,
  HC_EVENT_WETNESS_CHANGED = 49,
  HC_EVENT_FETCHED = 50,
  HC_EVENT_STORED = 51,
  HC_EVENT_ROBOT_BLOCKED = 52,
  HC_EVENT_WALK_STARTED = 53,
  HC_EVENT_STOPPED = 54,
  HC_EVENT_JOB_SHORTENED = 55,
};
typedef uint32_t hc_event_kind;
enum hc_job_state
 {
  HC_JOB_QUEUED = 0,
  HC_JOB_RUNNING = 1,
  HC_JOB_PAUSED = 2,
  HC_JOB_BLOCKED = 3,
  HC_JOB_COMPLETED = 4,
  HC_JOB_CANCELLED = 5,
  HC_JOB_FAILED = 6,
};
typedef uint32_t hc_job_state;
enum hc_robot_status
 {
  HC_ROBOT_IDLE = 0,
  HC_ROBOT_WORKING = 1,
  HC_ROBOT_CHARGING = 2,
  HC_ROBOT_BROKEN = 3,
  HC_ROBOT_CARRIED = 4,
};
typedef uint32_t hc_robot_status;
enum hc_object_kind
 {
  HC_OBJECT_CONTAINER = 1,
  HC_OBJECT_ACTOR = 2,
  HC_OBJECT_BENCH = 3,
  HC_OBJECT_ROBOT = 4,
  HC_OBJECT_PICKUP = 5,
  HC_OBJECT_GROUND = 6,
  HC_OBJECT_JOB = 7,
};
typedef uint32_t hc_object_kind;
typedef struct hc_call hc_call;
typedef struct hc_content hc_content;
typedef struct hc_economy hc_economy;
typedef struct hc_loader hc_loader;
typedef struct hc_replica hc_replica;
typedef struct hc_text {
  const char *data;
  size_t length;
} hc_text;
typedef struct hc_effect {
  uint64_t user;
  uint64_t target;
  double health;
  double max_health;
  const char *name;
  const char *item;
  const char *fields;
} hc_effect;
typedef void (*hc_effect_fn)(void *user_data, struct hc_call *call, const struct hc_effect *effect);
typedef void (*hc_seam_fn)(void *user_data, struct hc_call *call, const char *ask);
typedef struct hc_craft {
  uint64_t crafter;
  uint64_t bench;
  const char *recipe;
  const char *station;
  const char *item;
} hc_craft;
typedef void (*hc_craft_fn)(void *user_data, struct hc_call *call, const struct hc_craft *craft);
typedef struct hc_position {
  double x;
  double y;
  double z;
  const char *space;
} hc_position;
typedef struct hc_event {
  uint64_t serial;
  uint64_t tick;
  uint64_t object;
  uint64_t other;
  uint64_t count;
  uint64_t until;
  double value;
  struct hc_position at;
  const char *item;
  const char *name;
  const char *name_kind;
  hc_event_kind kind;
  uint32_t index;
} hc_event;
typedef struct hc_actor {
  struct hc_position at;
  double health;
  double max_health;
  double shield;
} hc_actor;
typedef struct hc_stack {
  const char *item;
  uint64_t count;
  uint64_t contents;
  uint32_t durability;
  uint32_t turns;
} hc_stack;
typedef struct hc_ground {
  uint64_t id;
  struct hc_position at;
  const char *item;
  uint64_t count;
  uint64_t contents;
  uint64_t claimed_by;
  uint32_t durability;
  bool forbidden;
} hc_ground;
typedef struct hc_job {
  uint64_t id;
  uint64_t crafter;
  uint64_t bench;
  uint64_t count;
  uint64_t done;
  double progress;
  const char *recipe;
  const char *reason;
  hc_job_state state;
} hc_job;
typedef struct hc_robot {
  uint64_t id;
  uint64_t user;
  uint64_t cargo;
  struct hc_position at;
  double fuel_fraction;
  const char *look;
  const char *wearing;
  hc_robot_status status;
  bool light;
  bool solid;
} hc_robot;
typedef struct hc_advanced {
  uint64_t ticks;
  uint64_t left;
  uint64_t work;
  uint64_t dropped_events;
} hc_advanced;
typedef struct hc_time {
  uint64_t tick;
  uint32_t ticks_per_second;
} hc_time;
uint32_t hc_abi_version(void);
const char *hc_version(void);
hc_status hc_call_answer(struct hc_call *call, const char *json);
hc_status hc_call_request(struct hc_call *call,
                          const char *word,
                          const char *arguments,
                          struct hc_text *result);
hc_status hc_call_number(struct hc_call *call, const char *path, double *number);
hc_status hc_call_string(struct hc_call *call, const char *path, struct hc_text *text);
hc_status hc_call_refuse(struct hc_call *call, const char *reason);
hc_status hc_call_fail(struct hc_call *call, const char *why);
hc_status hc_call_vars(struct hc_call *call, struct hc_text *json);
hc_status hc_loader_new(struct hc_loader **loader);
hc_status hc_loader_free(struct hc_loader *loader);
hc_status hc_loader_add_file(struct hc_loader *loader,
                             const char *path,
                             const void *bytes,
                             size_t length);
hc_status hc_loader_add_content(struct hc_loader *loader, const char *path);
hc_status hc_loader_add_effect(struct hc_loader *loader,
                               const char *kind,
                               const char *fields,
                               bool needs_health,
                               hc_effect_fn callback,
                               void *user_data);
hc_status hc_loader_add_kind(struct hc_loader *loader,
                             const char *seam,
                             const char *kind,
                             const char *fields,
                             bool needs_health,
                             hc_seam_fn callback,
                             void *user_data);
hc_status hc_content_load(const struct hc_loader *loader,
                          const char *path,
                          struct hc_content **content);
hc_status hc_content_free(struct hc_content *content);
hc_status hc_content_describe(const struct hc_content *content, struct hc_text *json);
hc_status hc_plan(const struct hc_content *content, const char *request, struct hc_text *plan);
hc_status hc_install_router(struct hc_economy *economy,
                            const char *name,
                            hc_craft_fn callback,
                            void *user_data,
                            uint64_t *token);
hc_status hc_install_validator(struct hc_economy *economy,
                               const char *name,
                               hc_craft_fn callback,
                               void *user_data,
                               uint64_t *token);
hc_status hc_call_route(struct hc_call *call, const char *container);
hc_status hc_call_at_most(struct hc_call *call, uint64_t most, const char *reason);
hc_status hc_economy_new(const struct hc_content *content,
                         uint64_t seed,
                         struct hc_economy **economy);
hc_status hc_economy_free(struct hc_economy *economy);
hc_status hc_populate(struct hc_economy *economy, const struct hc_content *content);
hc_status hc_execute(struct hc_economy *economy, const char *command, struct hc_text *outcome);
hc_status hc_execute_as(struct hc_economy *economy,
                        uint64_t sender,
                        const char *command,
                        struct hc_text *outcome);
hc_status hc_query(const struct hc_economy *economy, const char *query, struct hc_text *answer);
hc_status hc_find(const struct hc_economy *economy,
                  uint32_t kind,
                  const char *name,
                  uint64_t *object);
hc_status hc_call_heal(struct hc_call *call, uint64_t actor, double amount);
hc_status hc_call_damage(struct hc_call *call, uint64_t actor, double amount);
hc_status hc_call_give(struct hc_call *call, uint64_t actor, const char *items);
hc_status hc_call_take(struct hc_call *call, uint64_t actor, const char *items);
hc_status hc_call_credit(struct hc_call *call,
                         uint64_t actor,
                         const char *currency,
                         uint64_t amount);
hc_status hc_call_debit(struct hc_call *call,
                        uint64_t actor,
                        const char *currency,
                        uint64_t amount);
hc_status hc_call_run(struct hc_call *call, const char *effect);
hc_status hc_call_cue(struct hc_call *call, const char *kind, const char *name);
hc_status hc_call_roll(struct hc_call *call, uint64_t bound, uint64_t *roll);
hc_status hc_drain_events(struct hc_economy *economy,
                          struct hc_event *buffer,
                          size_t size,
                          size_t capacity,
                          size_t *count);
hc_status hc_event_json(const struct hc_economy *economy, uint64_t serial, struct hc_text *json);
hc_status hc_export(struct hc_economy *economy,
                    const uint64_t *objects,
                    size_t count,
                    bool as_json,
                    struct hc_text *exported);
hc_status hc_export_describe(const void *exported,
                             size_t length,
                             uint64_t memory,
                             struct hc_text *json);
hc_status hc_import(struct hc_economy *economy,
                    const void *exported,
                    size_t length,
                    uint64_t memory,
                    struct hc_text *report);
hc_status hc_move_actor(struct hc_economy *economy,
                        uint64_t actor,
                        double x,
                        double y,
                        double z,
                        const char *space);
hc_status hc_cooldown_left(const struct hc_economy *economy,
                           uint64_t actor,
                           const char *effect,
                           double *seconds);
hc_status hc_read_actor(const struct hc_economy *economy,
                        uint64_t actor,
                        struct hc_actor *state,
                        size_t size);
hc_status hc_read_robot_positions(const struct hc_economy *economy,
                                  const char *space,
                                  uint64_t *ids,
                                  float *xyz,
                                  size_t capacity,
                                  size_t *count);
hc_status hc_count(const struct hc_economy *economy,
                   uint64_t container,
                   const char *item,
                   uint64_t *count);
hc_status hc_revision(const struct hc_economy *economy, uint64_t container, uint32_t *revision);
hc_status hc_read_slots(const struct hc_economy *economy,
                        uint64_t container,
                        struct hc_stack *buffer,
                        size_t size,
                        size_t capacity,
                        size_t *count);
hc_status hc_read_ground(const struct hc_economy *economy,
                         struct hc_ground *buffer,
                         size_t size,
                         size_t capacity,
                         size_t *count);
hc_status hc_read_jobs(const struct hc_economy *economy,
                       struct hc_job *buffer,
                       size_t size,
                       size_t capacity,
                       size_t *count);
hc_status hc_report_position(struct hc_economy *economy,
                             uint64_t robot,
                             double x,
                             double y,
                             double z,
                             const char *space);
hc_status hc_read_robots(const struct hc_economy *economy,
                         struct hc_robot *buffer,
                         size_t size,
                         size_t capacity,
                         size_t *count);
hc_status hc_advance(struct hc_economy *economy,
                     uint64_t ticks,
                     uint64_t budget,
                     struct hc_advanced *advanced);
hc_status hc_update(struct hc_economy *economy, double seconds, struct hc_advanced *advanced);
hc_status hc_now(const struct hc_economy *economy, struct hc_time *time);
hc_status hc_record_start(struct hc_economy *economy, uint64_t check_every);
hc_status hc_record_finish(struct hc_economy *economy, struct hc_text *recording);
hc_status hc_replay(struct hc_economy *economy, const void *recording, size_t length);
hc_status hc_feed_open(struct hc_economy *economy, uint64_t *feed);
hc_status hc_feed_update(struct hc_economy *economy,
                         uint64_t feed,
                         const char *sight,
                         struct hc_text *update);
hc_status hc_feed_restart(struct hc_economy *economy, uint64_t feed);
hc_status hc_feed_close(struct hc_economy *economy, uint64_t feed);
hc_status hc_replica_new(struct hc_replica **replica);
hc_status hc_replica_free(struct hc_replica *replica);
hc_status hc_replica_apply(struct hc_replica *replica, const char *update, struct hc_text *news);
hc_status hc_replica_read(const struct hc_replica *replica,
                          uint64_t object,
                          double ticks,
                          struct hc_text *json);
hc_status hc_save(const struct hc_economy *economy, struct hc_text *save);
hc_status hc_save_json(const struct hc_economy *economy, struct hc_text *save);
hc_status hc_load(struct hc_economy *economy,
                  const void *save,
                  size_t length,
                  struct hc_text *report);
hc_status hc_load_within(struct hc_economy *economy,
                         const void *save,
                         size_t length,
                         uint64_t memory,
                         struct hc_text *report);
hc_status hc_set_content(struct hc_economy *economy,
                         const struct hc_content *content,
                         struct hc_text *report);
hc_status hc_economy_clone(const struct hc_economy *economy, struct hc_economy **copy);
hc_status hc_economy_restore(struct hc_economy *economy, const struct hc_economy *snapshot);
hc_status hc_hash(const struct hc_economy *economy, uint64_t *hash);
hc_status hc_install(struct hc_economy *economy,
                     const char *seam,
                     const char *name,
                     hc_seam_fn callback,
                     void *user_data,
                     uint64_t *token);
hc_status hc_install_within_reach(struct hc_economy *economy,
                                  const char *name,
                                  double reach,
                                  uint64_t *token);
hc_status hc_uninstall(struct hc_economy *economy, uint64_t token);
const char *hc_last_error(void);
const char *hc_last_error_code(void);
const char *hc_last_error_json(void);
]],
}
