// Put at the end of a copy of the code whose coverage is measured. See common/writing/probes.ts.
#[allow(warnings)]
mod assay_probes {
    extern crate std;
    use std::prelude::v1::*;
    use std::{format, io::Write, sync::Mutex};

    const JOURNAL: &str = "JOURNAL";
    static HAS_RUN: Mutex<[bool; STATEMENTS]> = Mutex::new([false; STATEMENTS]);
    static COMPARISONS: Mutex<([usize; SITES], Vec<String>)> = Mutex::new(([0; SITES], Vec::new()));

    pub(super) fn ran(statement: usize) {
        if std::mem::replace(&mut HAS_RUN.lock().unwrap()[statement], true) || JOURNAL.is_empty() {
            return;
        }
        let line = format!("assay-ran {}\n", statement);
        let _ = match JOURNAL {
            "-" => std::io::stderr().write_all(line.as_bytes()),
            _ => std::fs::OpenOptions::new().create(true).append(true).open(JOURNAL).and_then(|mut file| file.write_all(line.as_bytes())),
        };
    }

    #[cfg(WITH_OPERANDS)]
    pub(super) fn compare<L: ?Sized, R: ?Sized>(site: usize, left: &L, right: &R) -> bool {
        let (times, seen) = &mut *COMPARISONS.lock().unwrap();
        times[site] += 1;
        if times[site] <= 16 {
            seen.push(format!("[{},{},{}]", site, operand(left), operand(right)));
        }
        true
    }

    /// Rust cannot choose by a type that may hold a borrow, so its name decides.
    #[cfg(WITH_OPERANDS)]
    #[allow(unsafe_code)]
    fn operand<T: ?Sized>(value: &T) -> String {
        macro_rules! number {
            ($($kind:ty),*) => {$(
                if std::any::type_name::<T>() == std::any::type_name::<$kind>() {
                    // SAFETY: no other type has the name of a primitive one.
                    let number = unsafe { *(value as *const T as *const $kind) } as f64;
                    if number.abs() < 1e15 { return number.to_string(); }
                }
            )*};
        }
        number!(i8, i16, i32, i64, isize, u8, u16, u32, u64, usize, f32, f64);
        "null".to_string()
    }

    pub(super) fn read() -> String {
        let has_run = std::mem::replace(&mut *HAS_RUN.lock().unwrap(), [false; STATEMENTS]);
        let statements: Vec<usize> = (0..STATEMENTS).filter(|&at| has_run[at]).collect();
        let (_, seen) = std::mem::replace(&mut *COMPARISONS.lock().unwrap(), ([0; SITES], Vec::new()));
        format!("{{\"statements\":{:?},\"comparisons\":[{}]}}", statements, seen.join(","))
    }
}

#[allow(dead_code)]
fn assayreadprobes() -> String {
    assay_probes::read()
}
