//! Content as an asset.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Cursor};
use std::sync::Arc;

use bevy_asset::io::Reader;
use bevy_asset::{Asset, AssetId, AssetLoader, AssetPath, Assets, Handle, LoadContext};
use bevy_ecs::prelude::*;
use bevy_reflect::TypePath;
use haulcraft::files::{Diagnostics, Document, Loader, OpenFile};
use haulcraft::seams::Registry;

use crate::mended::FailedLoads;
use crate::{ContentApplied, Haulcraft};

/// A content file with all that it includes. A change to any of them reloads it.
#[derive(Asset, TypePath, Clone, Debug)]
pub struct ContentAsset(Arc<Document>);

impl ContentAsset {
    /// Its content, starting world and warnings.
    pub fn document(&self) -> &Document {
        &self.0
    }
}

impl From<Document> for ContentAsset {
    fn from(document: Document) -> Self {
        Self(Arc::new(document))
    }
}

/// The asset whose content the economy runs under. Insert another to change content in mid-game.
#[derive(Resource, Clone, Debug)]
pub struct ContentHandle(pub Handle<ContentAsset>);

/// The bytes of each file that was asked for, or why it could not be read.
pub(crate) type Fetched = BTreeMap<String, Result<Arc<[u8]>, String>>;

#[derive(TypePath)]
pub(crate) struct ContentLoader {
    pub registry: Registry,
    pub failed: FailedLoads,
}

impl ContentLoader {
    /// Loads from the files that are at hand, and also returns the paths that were not.
    fn attempt(
        &self,
        root: &str,
        fetched: &Fetched,
    ) -> (Result<Document, Diagnostics>, BTreeSet<String>) {
        let wanted = RefCell::new(BTreeSet::new());
        let source = |path: &str| {
            let path = shortest(path);
            match fetched.get(&path) {
                Some(Ok(bytes)) => Ok(OpenFile::new(path, Cursor::new(bytes.clone()))),
                Some(Err(why)) => Err(io::Error::other(why.clone())),
                None => {
                    wanted.borrow_mut().insert(path);
                    Err(io::ErrorKind::WouldBlock.into())
                }
            }
        };
        let result = Loader::new(source).registry(self.registry.clone()).load(root);
        (result, wanted.into_inner())
    }
}

/// A path from the root of the asset source, with its `.` and `..` worked out.
fn shortest(path: &str) -> String {
    let resolved = AssetPath::default().resolve(&AssetPath::from_path(path.as_ref()));
    resolved.path().to_string_lossy().replace('\\', "/")
}

async fn fetch(context: &mut LoadContext<'_>, path: &str) -> Result<Arc<[u8]>, String> {
    let source = context.path().source().clone_owned();
    let path = AssetPath::from_path_buf(path.into()).with_source(source);
    if path.is_unapproved() {
        return Err("it is outside the asset folder".into());
    }
    context.read_asset_bytes(path).await.map(Arc::from).map_err(|error| error.to_string())
}

impl AssetLoader for ContentLoader {
    type Asset = ContentAsset;
    type Settings = ();
    type Error = BevyError;

    /// The library reads files as it meets their names, and cannot await: so it is run again for
    /// each level of includes, until it asks for nothing new.
    async fn load(
        &self,
        reader: &mut dyn Reader,
        _: &(),
        context: &mut LoadContext<'_>,
    ) -> Result<ContentAsset, BevyError> {
        let root = shortest(&context.path().path().to_string_lossy());
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).await?;
        let mut fetched = Fetched::from([(root.clone(), Ok(bytes.into()))]);
        loop {
            let (result, wanted) = self.attempt(&root, &fetched);
            if wanted.is_empty() {
                // Bevy watches the root whatever becomes of the load.
                fetched.remove(&root);
                self.failed.note(context.path(), result.is_err().then_some(fetched));
                return Ok(result?.into());
            }
            for path in wanted {
                let file = fetch(context, &path).await;
                fetched.insert(path, file);
            }
        }
    }

    fn extensions(&self) -> &[&str] {
        &["haul.toml", "haul.json"]
    }
}

/// Puts the asset's content in force whenever it is new, and the first time creates its world.
pub(crate) fn apply_content(
    mut economy: ResMut<Haulcraft>,
    mut applied: MessageWriter<ContentApplied>,
    mut last: Local<Option<Arc<Document>>>,
    handle: Res<ContentHandle>,
    assets: Res<Assets<ContentAsset>>,
) {
    // Asset events last two frames, which a fixed schedule could miss.
    let Some(ContentAsset(document)) = assets.get(AssetId::from(&handle.0)) else { return };
    if last.replace(document.clone()).is_some_and(|last| Arc::ptr_eq(&last, document)) {
        return;
    }
    for warning in document.warnings().iter() {
        log::warn!("{warning}");
    }
    let is_first = !economy.is_ready();
    let report = match economy.set_content(document.content().clone()) {
        Ok(report) => report,
        Err(error) => return log::error!("the old content stays: {error}"),
    };
    if is_first && let Err(problem) = economy.populate(document.world()) {
        log::error!("{}", document.locate(&problem));
    }
    applied.write(ContentApplied { report });
}
