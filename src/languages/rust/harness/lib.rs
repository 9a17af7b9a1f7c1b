//! Serves the judge's requests. See protocol.ts.

mod callbacks;
mod json;
mod nodes;
pub mod records;
pub mod results;
mod wire;

use std::any::Any;
use std::collections::HashMap;
use std::fs::File;
use std::io::{stdin, stdout, Write};
use std::panic::{self, AssertUnwindSafe};
use std::sync::Mutex;
use std::time::{Duration, Instant};

pub use callbacks::Callback;
pub use json::Json;
pub use nodes::{Given, Listing};
use results::Raised;
pub use wire::{Decode, Encode};

/// What solutions tend to use without importing it. Their own items and imports take precedence.
pub mod prelude {
    pub use std::cell::RefCell;
    pub use std::cmp::{Ordering, Reverse};
    pub use std::collections::{BTreeMap, BTreeSet, BinaryHeap, HashMap, HashSet, VecDeque};
    pub use std::rc::Rc;
}

/// The payload of a panic that is no fault of the solution.
struct Refusal;

static LAST_PANIC: Mutex<String> = Mutex::new(String::new());

/// What an entry sees of a request.
#[derive(Default)]
pub struct Call {
    args: Vec<Json>,
    given: Given,
    listing: Listing,
    instance: Option<Box<dyn Any>>,
    result: Option<String>,
    watch: Option<usize>,
    watched: Option<String>,
    /// Present if the request observes the arguments.
    left: Option<Vec<String>>,
    overhead: Duration,
}

impl Call {
    pub fn get<T: Decode>(&mut self, index: usize) -> T {
        let began = Instant::now();
        let value = T::decode(&self.args[index], &mut self.given);
        self.overhead += began.elapsed();
        value
    }

    pub fn callback(&mut self, index: usize) -> &'static Callback {
        Box::leak(Box::new(Callback::of(std::mem::replace(&mut self.args[index], Json::Null))))
    }

    pub fn give(&mut self, result: &dyn Encode) {
        self.result = Some(self.snapshot(result));
    }

    /// Offers an argument as the call left it.
    pub fn show(&mut self, index: usize, argument: &dyn Encode) {
        if self.watch == Some(index) {
            self.watched = Some(self.snapshot(argument));
        }
        if let Some(mut left) = self.left.take() {
            left[index] = self.snapshot(argument);
            self.left = Some(left);
        }
    }

    pub fn keep<T: Any>(&mut self, instance: Box<T>) {
        self.instance = Some(instance);
    }

    pub fn take<T: Any>(&mut self) -> Box<T> {
        self.instance.take().and_then(|instance| instance.downcast().ok()).unwrap_or_else(|| refuse())
    }

    fn snapshot(&mut self, value: &dyn Encode) -> String {
        let began = Instant::now();
        let mut json = String::new();
        value.encode(&mut json, &mut self.listing);
        self.overhead += began.elapsed();
        json
    }

    fn answer(&mut self, line: &str, entries: &[fn(&mut Call)]) -> String {
        let mut request: HashMap<String, Json> = Json::parse(line).into_fields().collect();
        let mut part = |name: &str| request.remove(name).map(Json::into_items).unwrap_or_default();
        let (calls, nodes) = (part("calls"), part("nodes"));
        let watch = request.get("watch").map(Json::number);
        *self = Call { given: Given::new(nodes), instance: self.instance.take(), watch, ..Call::default() };

        let began = Instant::now();
        let mut results = Vec::new();
        for step in calls {
            let mut parts = step.into_items();
            self.args = parts.remove(1).into_items();
            self.left = request.contains_key("observes").then(|| vec!["null".into(); self.args.len()]);
            entries[parts[0].number::<usize>()](self);
            results.push(self.result.take().unwrap_or("null".into()));
        }
        let ms = began.elapsed().saturating_sub(self.overhead).as_secs_f64() * 1000.0;
        let watched = self.watched.take().or_else(|| self.given.show(&self.args[watch?], &mut self.listing));
        format!(
            r#"{{"results":[{}],"arguments":[{}],"watched":{},"nodes":[{}],"ms":{ms},"kb":{}}}"#,
            results.join(","),
            self.left.take().unwrap_or_default().join(","),
            watched.as_deref().unwrap_or("null"),
            self.listing.nodes.join(","),
            peak_kb().unwrap_or(0),
        )
    }
}

pub fn serve(entries: &[fn(&mut Call)]) {
    panic::set_hook(Box::new(|info| *LAST_PANIC.lock().unwrap() = info.to_string().replace(":\n", ": ")));
    let mut channel = open_channel();
    let mut call = Call::default();
    let mut reply = String::from("{}");
    loop {
        let mut line = String::new();
        stdout().flush().ok();
        reply.push('\n');
        if channel.write_all(reply.as_bytes()).is_err() || stdin().read_line(&mut line).unwrap_or(0) == 0 {
            return;
        }
        reply = panic::catch_unwind(AssertUnwindSafe(|| call.answer(&line, entries))).unwrap_or_else(failure);
    }
}

fn failure(payload: Box<dyn Any + Send>) -> String {
    if payload.is::<Refusal>() {
        return r#"{"error":"Assay cannot pass the input as the type that the code declares.","kind":"undrivable"}"#.into();
    }
    let report = LAST_PANIC.lock().unwrap().clone();
    let (error, raised) = match payload.downcast::<Raised>() {
        Ok(raised) => (format!("The function returned an error: {}", raised.message), Some(*raised)),
        Err(payload) => (report, own_panic(&*payload)),
    };
    let mut reply = String::from(r#"{"error":"#);
    json::quote(&error, &mut reply);
    if let Some(Raised { types, message }) = raised {
        reply.push_str(r#","raised":{"types":"#);
        types.encode(&mut reply, &mut Listing::default());
        reply.push_str(r#","message":"#);
        json::quote(&message, &mut reply);
        reply.push('}');
    }
    reply + "}"
}

/// A panic that the solution words itself counts as raised. One from the language's own checks is a crash.
fn own_panic(payload: &(dyn Any + Send)) -> Option<Raised> {
    const CHECKS: [&str; 7] = ["index out of bounds", "attempt to", "called `Option", "range start index", "range end index", "byte index", "the nodes of"];
    let message = payload.downcast_ref::<String>().map(String::as_str).or(payload.downcast_ref::<&str>().copied())?;
    let is_own = !CHECKS.iter().any(|check| message.starts_with(check));
    is_own.then(|| Raised { types: vec!["panic".into()], message: message.into() })
}

fn refuse() -> ! {
    panic::panic_any(Refusal)
}

fn peak_kb() -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    status.split("VmHWM:").nth(1)?.split_whitespace().next()?.parse().ok()
}

#[cfg(unix)]
fn open_channel() -> File {
    // SAFETY: the judge opens descriptor 3 for us, and nothing else here owns it.
    unsafe { std::os::fd::FromRawFd::from_raw_fd(3) }
}

#[cfg(windows)]
fn open_channel() -> File {
    extern "C" {
        fn _get_osfhandle(descriptor: i32) -> isize;
    }
    // SAFETY: the judge opens descriptor 3 for us, and nothing else here owns it.
    unsafe { std::os::windows::io::FromRawHandle::from_raw_handle(_get_osfhandle(3) as _) }
}
