//! The C functions, called as C calls them.

#![allow(unsafe_code, reason = "these are the C functions")]

mod callbacks;
mod frames;
mod growth;
mod mistakes;
mod seams;

use std::ffi::{CStr, c_char, c_void};
use std::ptr::{null, null_mut};

use haulcraft_ffi::hc_status::*;
use haulcraft_ffi::*;
use serde_json::Value as Json;

const GAME: &str = r#"
items = { ore = {}, ingot = {}, charm = { on_use = "luck" } }
recipes.ingot = { seconds = 1, inputs = "ore", outputs = "ingot" }
effects.luck = { kind = "blessing", power = 2 }
robot_kinds.hauler = { speed = 6 }
containers.chest = { at = [90, 0], slots = 3, role = "storage", holds = "5 ore" }
robots.bot = { kind = "hauler", at = [80, 0] }

[actors.player]
health = 5
max_health = 9
containers.backpack.holds = ["50 ore", "charm"]
"#;

const CRAFT: &CStr = cr#"{"do": "craft", "actor": "player", "recipe": "ingot"}"#;
const USE: &CStr = cr#"{"do": "use", "actor": "player", "item": "charm"}"#;

fn text<'a>(pointer: *const c_char) -> &'a str {
    assert!(!pointer.is_null());
    unsafe { CStr::from_ptr(pointer) }.to_str().unwrap()
}

#[track_caller]
fn ok(status: hc_status) {
    assert_eq!(status, HC_OK, "{}", text(hc_last_error()));
}

#[track_caller]
fn given<T: Default>(call: impl FnOnce(*mut T) -> hc_status) -> T {
    let mut result = T::default();
    ok(call(&raw mut result));
    result
}

#[track_caller]
fn json(call: impl FnOnce(*mut hc_text) -> hc_status) -> Json {
    let mut answer = hc_text { data: null(), length: 0 };
    ok(call(&raw mut answer));
    assert_eq!(text(answer.data).len(), answer.length);
    text(answer.data).parse().unwrap()
}

type Code<'a> = &'a dyn Fn(*mut hc_call);

/// A callback whose `user` points to a `Code`.
unsafe extern "C" fn run<T>(user: *mut c_void, call: *mut hc_call, _: *const T) {
    unsafe { (*user.cast::<Code<'_>>())(call) }
}

fn user(code: &Code<'_>) -> *mut c_void {
    std::ptr::from_ref(code).cast_mut().cast()
}

const NOTHING: &Code<'static> = &(&nothing as Code<'static>);

fn nothing(_: *mut hc_call) {}

fn content(toml: &str, blessing: &Code<'_>) -> *mut hc_content {
    let (loader, path) = (given(|out| unsafe { hc_loader_new(out) }), c"game.toml".as_ptr());
    let (kind, fields) = (c"blessing".as_ptr(), c"power".as_ptr());
    ok(unsafe { hc_loader_add_file(loader, path, toml.as_ptr().cast(), toml.len()) });
    ok(unsafe { hc_loader_add_effect(loader, kind, fields, false, Some(run), user(blessing)) });
    let content = given(|out| unsafe { hc_content_load(loader, path, out) });
    ok(hc_loader_free(loader));
    content
}

fn game(blessing: &Code<'_>) -> *mut hc_economy {
    let content = content(GAME, blessing);
    let economy = given(|out| unsafe { hc_economy_new(content, 1, out) });
    ok(hc_populate(economy, content));
    ok(hc_content_free(content));
    economy
}

fn execute(economy: *mut hc_economy, command: &CStr) -> hc_status {
    unsafe { hc_execute(economy, command.as_ptr(), null_mut()) }
}

fn find(economy: *mut hc_economy, kind: hc_object_kind, name: &CStr) -> u64 {
    given(|out| unsafe { hc_find(economy, kind as u32, name.as_ptr(), out) })
}

fn hash(economy: *mut hc_economy) -> u64 {
    given(|out| unsafe { hc_hash(economy, out) })
}
