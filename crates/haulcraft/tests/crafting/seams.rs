//! The host's routers, validators and modifiers, and what a UI reads.

use haulcraft::seams::{CraftContext, CraftModifier, CraftVerdict, Factors, Finished, SeamError};
use haulcraft::{ActorId, Container, Craft, Data, Economy, ErrorCode, Item, JobState, Role};

use crate::{count, economy, wait};

fn workshop() -> (Economy, ActorId) {
    let economy =
        economy("actors.p.containers.backpack.holds = '9 log'\ncontainers = { a = {}, b = {} }");
    let player = economy.find("p").unwrap();
    (economy, player)
}

#[test]
fn routers_are_asked_newest_first_and_removed_in_any_order() {
    let (mut economy, player) = workshop();
    let [a, b, _] = ["a", "b", " "].map(|to| {
        economy.install_router(to, move |_: CraftContext<'_>, _: &Item| Ok(Some(to.into())))
    });
    assert_eq!(
        economy
            .installed(haulcraft::seams::SeamKind::Router)
            .into_iter()
            .cloned()
            .collect::<Vec<_>>(),
        ["", "b", "a"]
    );
    for (token, to) in [(b, "b"), (a, "a")] {
        economy.craft(player, Craft::of("stick")).unwrap();
        wait(&mut economy, 1.0);
        assert_eq!(count(&economy, to, "stick"), 4);
        assert!(economy.uninstall(token) && !economy.uninstall(token));
    }
}

#[test]
fn a_failing_router_blocks_its_job_until_a_var_changes() {
    let (mut economy, player) = workshop();
    let job = economy.craft(player, Craft::of("stick")).unwrap();
    economy.install_router("gate", |craft: CraftContext<'_>, _: &Item| {
        craft.vars().get("open").map(|_| None).ok_or("it is shut".into())
    });
    let refusal = economy.craft(player, Craft::of("stick")).unwrap_err();
    assert!(refusal.to_string().contains("\"gate\" failed: it is shut"), "{refusal}");
    wait(&mut economy, 5.0);
    assert_eq!(economy.job(job).unwrap().reason(), Some(ErrorCode::SeamFailed));
    economy.set_var(None, "open", true).unwrap();
    wait(&mut economy, 0.0);
    assert_eq!(economy.job(job).unwrap().state(), JobState::Completed);
}

#[test]
fn renaming_a_container_wakes_the_job_that_waits_for_the_name() {
    let (mut economy, player) = workshop();
    economy.craft(player, Craft::of("stick").at("saw")).unwrap();
    economy.set_route("saw", "c");
    wait(&mut economy, 5.0);
    economy.configure_container(economy.find("a").unwrap(), Container::named("c")).unwrap();
    wait(&mut economy, 0.0);
    assert_eq!(count(&economy, "c", "stick"), 4);
}

#[test]
fn a_validator_bounds_the_largest_batch() {
    let (mut economy, player) = workshop();
    economy.install_validator("quota", |_: CraftContext<'_>| {
        Ok(CraftVerdict::AtMost(2, "two a day".into()))
    });
    let preflight = economy.preflight(player, &Craft::of("stick")).unwrap();
    assert_eq!((preflight.max, preflight.limit.unwrap().code()), (2, ErrorCode::Rejected));
}

#[test]
fn modifiers_set_factors_and_quality() {
    struct Quality;
    impl CraftModifier for Quality {
        fn finish(&self, output: &Finished<'_>, data: &mut Data) -> Result<(), SeamError> {
            data.insert("inputs".into(), (output.inputs().len() as i64).into());
            Ok(())
        }
    }
    let (mut economy, player) = workshop();
    economy.install_modifier("quality", Quality);
    economy.install_modifier("haste", |_: CraftContext<'_>| Ok(Factors::default().time(0.0)));
    economy.craft(player, Craft::of("stick").to("a")).unwrap();
    let made = economy.container(economy.find("a").unwrap()).unwrap().stack(0).unwrap();
    assert_eq!((made.count(), made.data()["inputs"].as_i64()), (4, Some(1)));
}

#[test]
fn the_preflight_tells_shortfall_and_destinations() {
    let (economy, player) = workshop();
    let preflight = economy.preflight(player, &Craft::of("stick").count(12).to("a")).unwrap();
    assert_eq!(preflight.refusal.unwrap().code(), ErrorCode::MissingItems);
    let (input, output) = (&preflight.inputs[0], &preflight.outputs[0]);
    assert_eq!((preflight.max, input.wanted, input.available, input.short), (9, 12, 9, 3));
    assert_eq!((output.count, output.container), (48, economy.find("a").ok()));
    let craftable = economy.craftable(player, &Craft::anything().at("forge")).unwrap();
    assert_eq!(
        Vec::from_iter(craftable.iter().map(|(r, max)| (&**r.name(), *max))),
        [("stick", 9)]
    );
}

#[test]
fn a_kinds_containers_are_private_and_its_output_a_provider() {
    let economy = economy(
        "bench_kinds.kiln.containers = { input = {}, output = {}, fuel.role = 'storage' }
         benches.b.kind = 'kiln'",
    );
    let bench = economy.bench(economy.find("b").unwrap()).unwrap();
    let links = [bench.input(), bench.output(), bench.fuel()];
    let roles = links.map(|id| economy.container(id.unwrap()).unwrap().role());
    assert_eq!(roles, [Role::Private, Role::Provider, Role::Storage]);
}

#[test]
fn a_var_wakes_only_the_blocked_jobs_whose_seams_can_read_it() {
    let mut economy = crate::economy(
        "actors.ann.containers.backpack.holds = '20 log'
        actors.bob.containers.backpack.holds = 'log'
        containers.full = { slots = 1, holds = 'stone' }",
    );
    let [ann, bob] = ["ann", "bob"].map(|name| economy.find::<haulcraft::ActorId>(name).unwrap());
    for crafter in [ann; 20].into_iter().chain([bob]) {
        let request = haulcraft::Craft::of("stick").to("full").wait_for_room();
        economy.craft(crafter, request).unwrap();
    }
    let woken_by = |economy: &mut haulcraft::Economy, owner: Option<haulcraft::ActorId>| {
        economy.advance(600);
        economy.set_var(owner.map(Into::into), "mood", 1).unwrap();
        economy.advance(0).work()
    };
    assert_eq!([None, Some(bob)].map(|owner| woken_by(&mut economy, owner)), [0, 1]);

    fn router(
        _: haulcraft::seams::CraftContext<'_>,
        _: &haulcraft::Item,
    ) -> Result<Option<haulcraft::Ref<haulcraft::ContainerId>>, haulcraft::seams::SeamError> {
        Ok(None)
    }
    economy.install_router("none", router);
    assert_eq!([None, Some(bob)].map(|owner| woken_by(&mut economy, owner)), [21, 1]);
}
