//! Loading content and a starting world.

use std::ffi::{c_char, c_void};
use std::fs::{self, File};
use std::sync::Mutex;

use haulcraft::files::{Diagnostics, Document, Loader, MemoryFiles, OpenFile};
use haulcraft::seams::Registry;
use haulcraft_bridge::{Code, Kind};
use serde_json::json;

use crate::argument::{self, Out, string};
use crate::call::UserData;
use crate::effect::{self, hc_effect_fn};
use crate::handle::Table;
use crate::seam::{self, hc_seam_fn};
use crate::status::{Failure, Result, guard, hc_status};
use crate::text::hc_text;

/// How content is loaded: files held in memory, extra content, and the host's own kinds.
#[derive(Default)]
pub struct hc_loader {
    files: Option<MemoryFiles>,
    extra: Vec<String>,
    registry: Registry,
}

/// Loaded content, with its starting world. It never changes, and many economies can share it.
pub struct hc_content {
    pub(crate) document: Document,
}

static LOADERS: Table<Mutex<hc_loader>> = Table::new("loader");
pub(crate) static CONTENTS: Table<hc_content> = Table::new("content");

impl From<Diagnostics> for Failure {
    fn from(errors: Diagnostics) -> Self {
        hc_status::HC_BAD_CONTENT.with_fields(&errors, json!({ "diagnostics": errors }))
    }
}

impl hc_loader {
    fn load(&self, path: &str) -> Result<Document> {
        let loader = self.files.clone().map_or_else(|| Loader::new(open), Loader::new);
        let loader =
            self.extra.iter().fold(loader, Loader::content).registry(self.registry.clone());
        Ok(loader.load(path)?)
    }
}

fn open(path: &str) -> std::io::Result<OpenFile<'static>> {
    let real = fs::canonicalize(path).unwrap_or_else(|_| path.into());
    File::open(path).map(|file| OpenFile::new(real.to_string_lossy(), file))
}

/// Makes a loader, which reads the disk until it is given a file.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hc_loader_new(loader: *mut *mut hc_loader) -> hc_status {
    guard(|| unsafe { Out::new(loader, "loader") }?.put(LOADERS.add(Mutex::default())))
}

/// Frees a loader. NULL is allowed.
#[unsafe(no_mangle)]
pub extern "C" fn hc_loader_free(loader: *mut hc_loader) -> hc_status {
    guard(|| LOADERS.remove_idle(loader))
}

/// Copies a file in, or replaces the one at that path. From then on the loader reads only the
/// files that it was given, and never the disk.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hc_loader_add_file(
    loader: *mut hc_loader,
    path: *const c_char,
    bytes: *const c_void,
    length: usize,
) -> hc_status {
    guard(|| {
        let path = unsafe { string(path, "path") }?;
        let bytes = unsafe { argument::slice(bytes.cast::<u8>(), length, "bytes") }?;
        LOADERS.with(loader, |loader| {
            loader.files = Some(loader.files.take().unwrap_or_default().with(path, bytes));
            Ok(())
        })
    })
}

/// Names a file of extra content, such as a mod, to be read after the loaded file's `include`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hc_loader_add_content(
    loader: *mut hc_loader,
    path: *const c_char,
) -> hc_status {
    guard(|| {
        let path = unsafe { string(path, "path") }?;
        LOADERS.with(loader, |loader| {
            loader.extra.push(path.into());
            Ok(())
        })
    })
}

/// Adds or replaces an effect kind. `fields` names, with commas between, the keys that an effect
/// of the kind may have. With `needs_health` it runs only on a target that has health.
///
/// `user_data` may be NULL. It stays yours, and must outlive every economy that has this content.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hc_loader_add_effect(
    loader: *mut hc_loader,
    kind: *const c_char,
    fields: *const c_char,
    needs_health: bool,
    callback: hc_effect_fn,
    user_data: *mut c_void,
) -> hc_status {
    guard(|| unsafe {
        let code = effect::code(callback, UserData(user_data))?;
        add_kind(loader, "effect", kind, fields, needs_health, code)
    })
}

/// Adds or replaces a kind that content can name, as a `seam`: "effect", "decorator" or
/// "condition". A condition's name is one of its fields. The rest is as for hc_loader_add_effect(),
/// but only an effect can need health.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hc_loader_add_kind(
    loader: *mut hc_loader,
    seam: *const c_char,
    kind: *const c_char,
    fields: *const c_char,
    needs_health: bool,
    callback: hc_seam_fn,
    user_data: *mut c_void,
) -> hc_status {
    guard(|| unsafe {
        let code = seam::code(callback, UserData(user_data))?;
        add_kind(loader, string(seam, "seam")?, kind, fields, needs_health, code)
    })
}

/// # Safety
/// As for `hc_loader_add_kind`.
unsafe fn add_kind(
    loader: *mut hc_loader,
    seam: &str,
    kind: *const c_char,
    fields: *const c_char,
    needs_health: bool,
    code: Code,
) -> Result {
    let (name, fields) = unsafe { (string(kind, "kind")?, string(fields, "fields")?) };
    let fields = fields.split(',').map(str::trim).filter(|key| !key.is_empty());
    let kind = Kind { code, fields: fields.map(Into::into).collect(), needs_health };
    LOADERS.with(loader, |loader| {
        loader.registry = kind.register(&loader.registry, seam, name)?;
        Ok(())
    })
}

/// Loads a TOML or JSON file with its includes. With NULL for `loader`, it reads the disk.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hc_content_load(
    loader: *const hc_loader,
    path: *const c_char,
    content: *mut *mut hc_content,
) -> hc_status {
    guard(|| {
        let (path, out) = unsafe { (string(path, "path")?, Out::new(content, "content")?) };
        let document = if loader.is_null() {
            hc_loader::default().load(path)
        } else {
            LOADERS.with(loader, |loader| loader.load(path))
        }?;
        out.put(CONTENTS.add(hc_content { document }))
    })
}

/// Frees content. Economies that were made from it live on. NULL is allowed.
#[unsafe(no_mangle)]
pub extern "C" fn hc_content_free(content: *mut hc_content) -> hc_status {
    guard(|| CONTENTS.remove(content))
}

/// Gives JSON with the `files` that were read, to watch for a hot reload, and the `warnings`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hc_content_describe(
    content: *const hc_content,
    json: *mut hc_text,
) -> hc_status {
    guard(|| {
        let out = unsafe { Out::new(json, "json") }?;
        let document = &CONTENTS.get(content)?.document;
        out.lend_json(&json!({
            "files": Vec::from_iter(document.files()),
            "warnings": Vec::from_iter(document.warnings().iter().map(ToString::to_string)),
        }))
    })
}

/// Works out the crafts that yield some goals. `request` is JSON such as {"goals": "3 ingot",
/// "have": ["ore"]}, and may also have `raw`, `prefer` and `work`. `plan` gets what
/// `haulcraft plan --json` prints.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hc_plan(
    content: *const hc_content,
    request: *const c_char,
    plan: *mut hc_text,
) -> hc_status {
    guard(|| {
        let (request, out) = unsafe { (string(request, "request")?, Out::new(plan, "plan")?) };
        out.lend_json(&haulcraft_bridge::plan(CONTENTS.get(content)?.document.content(), request)?)
    })
}
