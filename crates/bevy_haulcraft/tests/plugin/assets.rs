use std::path::Path;
use std::sync::{Arc, OnceLock};

use bevy_app::TaskPoolPlugin;
use bevy_asset::io::memory::{Dir, MemoryAssetReader};
use bevy_asset::io::{AssetSourceBuilder, AssetSourceEvent, AssetSourceId, AssetWatcher};
use bevy_asset::{AssetApp, AssetLoadFailedEvent, AssetPlugin};
use bevy_haulcraft::ContentAsset;

use super::*;

type Failure = AssetLoadFailedEvent<ContentAsset>;
type Notify = Box<dyn Fn(AssetSourceEvent) + Send + Sync>;

const GAME: &str = r#"
include = "../shared/base.toml"
containers.chest = { at = [3, 4], holds = "5 gem" }
"#;

/// An asset folder in memory, which tells the app of changes as a file watcher would.
#[derive(Clone, Default)]
struct Folder(Dir, Arc<OnceLock<Notify>>);

impl AssetWatcher for Folder {}

impl Folder {
    fn with_game(game: &str) -> Self {
        let folder = Self::default();
        folder.write("rules/game.toml", game);
        folder.write("shared/base.toml", "include = 'items.csv'");
        folder.write_items("Gem");
        folder
    }

    fn write(&self, path: &str, bytes: impl Into<Vec<u8>>) {
        self.0.insert_asset(Path::new(path), bytes.into());
        if let Some(notify) = self.1.get() {
            notify(AssetSourceEvent::ModifiedAsset(path.into()));
        }
    }

    fn write_items(&self, title: &str) {
        let mut sheet = csv::Writer::from_writer(Vec::new());
        sheet.write_record(["item", "name"]).unwrap();
        sheet.write_record(["gem", title]).unwrap();
        self.write("shared/items.csv", sheet.into_inner().unwrap());
    }

    fn game(&self) -> Game {
        let (root, folder) = (self.0.clone(), self.clone());
        let reader = move || Box::new(MemoryAssetReader { root: root.clone() }) as _;
        let source = AssetSourceBuilder::new(reader).with_watcher(move |sender| {
            folder.1.get_or_init(|| Box::new(move |event| sender.try_send(event).unwrap()));
            Some(Box::new(folder.clone()))
        });
        let assets = AssetPlugin { watch_for_changes_override: Some(true), ..Default::default() };
        let mut app = App::new();
        app.register_asset_source(AssetSourceId::Default, source);
        app.add_plugins((TaskPoolPlugin::default(), assets));
        listen::<Failure>(&mut app);
        Game::on(app, HaulcraftPlugin::load("rules/game.toml"))
    }
}

/// Runs frames until that many of a message have come, since assets load on other threads.
fn wait_for<M: Message>(game: &mut Game, count: usize) {
    for _ in 0..4000 {
        if game.heard::<M>().len() >= count {
            return;
        }
        game.frames(1);
        std::thread::sleep(Duration::from_millis(2));
    }
    panic!("it never came; failures: {:?}", game.heard::<Failure>());
}

fn title(game: &mut Game) -> String {
    let economy = game.economy();
    economy.content()[economy.content().item_id("gem").unwrap()].title().into()
}

#[test]
fn an_assets_world_gets_entities() {
    let mut game = Folder::with_game(GAME).game();
    wait_for::<ContentApplied>(&mut game, 1);
    let chest: ContainerId = game.economy().find("chest").unwrap();
    let entity = game.economy().entity(chest).unwrap();
    assert_eq!(game.at(entity), [3.0, 4.0, 0.0]);
}

#[test]
fn editing_an_included_file_reloads_and_keeps_items_and_entities() {
    let folder = Folder::with_game(GAME);
    let mut game = folder.game();
    wait_for::<ContentApplied>(&mut game, 1);
    let (entity, player) = game.player("2 gem");
    folder.write_items("Ruby, cut");
    wait_for::<ContentApplied>(&mut game, 2);
    assert_eq!(title(&mut game), "Ruby, cut");
    assert_eq!(game.economy().total("gem").unwrap(), 7);
    assert_eq!(game.id::<ActorId>(entity), player);
}

#[test]
fn a_bad_edit_is_reported_with_its_line_and_the_old_content_stays() {
    let folder = Folder::with_game(GAME);
    let mut game = folder.game();
    wait_for::<ContentApplied>(&mut game, 1);
    folder.write("shared/base.toml", "\nitems.gem = { stak = 3 }");
    wait_for::<Failure>(&mut game, 1);
    let error = game.heard::<Failure>()[0].error.to_string();
    assert!(error.contains("shared/base.toml:2") && error.contains("stak"), "{error}");
    assert_eq!(title(&mut game), "Gem");

    folder.write("shared/base.toml", "items.gem = { name = 'Mended' }");
    wait_for::<ContentApplied>(&mut game, 2);
    assert_eq!(title(&mut game), "Mended");
}

#[test]
fn components_and_time_wait_for_the_content() {
    let folder = Folder::with_game("include = 'absent.toml'");
    let mut game = folder.game();
    let entity = game.spawn(Haul(Container::named("bag").holds("gem")), [0.0; 3]);
    wait_for::<Failure>(&mut game, 1);
    assert!(game.heard::<Failure>()[0].error.to_string().contains("rules/absent.toml"));
    assert_eq!(game.economy().now(), 0);
    assert!(!game.entity(entity).contains::<Linked<ContainerId>>());

    folder.write("rules/game.toml", GAME);
    wait_for::<ContentApplied>(&mut game, 1);
    assert_eq!(game.count("bag", "gem"), 1);
    assert!(game.heard::<Refused>().is_empty());
}

#[test]
fn an_include_stays_inside_the_asset_folder() {
    let mut game = Folder::with_game("include = '../../other.toml'").game();
    wait_for::<Failure>(&mut game, 1);
    assert!(game.heard::<Failure>()[0].error.to_string().contains("outside the asset folder"));
}

#[test]
fn mending_an_included_file_reloads_after_a_failed_first_load() {
    let folder = Folder::with_game(GAME);
    folder.write("shared/base.toml", "include = 'gems.toml'");
    folder.write("shared/gems.toml", "items.gem = { stak = 3 }");
    let mut game = folder.game();
    wait_for::<Failure>(&mut game, 1);
    // A file that stays broken is not read again and again.
    game.frames(20);
    assert_eq!(game.heard::<Failure>().len(), 1);
    folder.write("shared/gems.toml", "items.gem = { name = 'Mended' }");
    wait_for::<ContentApplied>(&mut game, 1);
    assert_eq!(title(&mut game), "Mended");
}

#[test]
fn writing_a_newly_included_file_that_was_absent_reloads() {
    let folder = Folder::with_game(GAME);
    let mut game = folder.game();
    wait_for::<ContentApplied>(&mut game, 1);
    folder.write("shared/base.toml", "include = 'gems.toml'");
    wait_for::<Failure>(&mut game, 1);
    game.frames(20);
    folder.write("shared/gems.toml", "items.gem = { name = 'New' }");
    wait_for::<ContentApplied>(&mut game, 2);
    assert_eq!(title(&mut game), "New");
}
