//! Loading content again when a file that a failed load included is mended.
//!
//! Bevy learns what an asset includes only from a load that succeeds. So the files of one that
//! failed are loaded as assets of their own, which Bevy does watch.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use bevy_app::{App, PreUpdate};
use bevy_asset::io::Reader;
use bevy_asset::{
    Asset, AssetApp, AssetLoader, AssetPath, AssetServer, Assets, Handle, LoadContext,
};
use bevy_ecs::prelude::*;
use bevy_reflect::TypePath;

use crate::asset::Fetched;

/// A file that a failed load included.
struct Included {
    path: AssetPath<'static>,
    /// What that load found in it, if it could be read.
    bytes: Option<Arc<[u8]>>,
    watched: Option<Handle<Bytes>>,
}

type ByRoot = HashMap<AssetPath<'static>, Vec<Included>>;

/// The content assets whose last load failed. The loader shares it.
#[derive(Resource, Clone, Default)]
pub(crate) struct FailedLoads(Arc<Mutex<ByRoot>>);

impl FailedLoads {
    fn lock(&self) -> MutexGuard<'_, ByRoot> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Takes the includes of a load that failed, or none after one that succeeded.
    pub fn note(&self, root: &AssetPath<'static>, includes: Option<Fetched>) {
        let Some(includes) = includes else {
            self.lock().remove(root);
            return;
        };
        let mut files = Vec::new();
        for (path, bytes) in includes {
            let source = root.source().clone_owned();
            let path = AssetPath::from_path_buf(path.into()).with_source(source);
            if !path.is_unapproved() {
                files.push(Included { path, bytes: bytes.ok(), watched: None });
            }
        }
        self.lock().insert(root.clone(), files);
    }

    pub fn watch(&self, app: &mut App) {
        app.init_asset::<Bytes>()
            .register_asset_loader(BytesLoader)
            .insert_resource(self.clone())
            .add_systems(PreUpdate, reload_mended);
    }
}

#[derive(Asset, TypePath)]
struct Bytes(Vec<u8>);

#[derive(TypePath)]
struct BytesLoader;

impl AssetLoader for BytesLoader {
    type Asset = Bytes;
    type Settings = ();
    type Error = std::io::Error;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        _: &(),
        _: &mut LoadContext<'_>,
    ) -> std::io::Result<Bytes> {
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).await?;
        Ok(Bytes(bytes))
    }
}

/// It compares bytes, so that it also sees an edit that came before the watching began.
fn reload_mended(failed: Res<FailedLoads>, server: Res<AssetServer>, assets: Res<Assets<Bytes>>) {
    let mut mended = Vec::new();
    for (root, files) in failed.lock().iter_mut() {
        let mut has_changed = false;
        for file in files {
            let handle = file.watched.get_or_insert_with(|| server.load(file.path.clone()));
            if let Some(Bytes(now)) = assets.get(&*handle)
                && file.bytes.as_deref() != Some(now)
            {
                file.bytes = Some(now.as_slice().into());
                has_changed = true;
            }
        }
        if has_changed {
            mended.push(root.clone());
        }
    }
    // Without threads the loader may run at once, and it takes the lock.
    for root in mended {
        server.reload(root);
    }
}
