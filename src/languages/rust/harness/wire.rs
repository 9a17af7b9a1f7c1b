//! Turns the judge's values into those of the types that a function declares, and back.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet, VecDeque};
use std::fmt::{Debug, Write};
use std::hash::Hash;

use crate::json::{quote, Json};
use crate::{refuse, Given, Listing};

pub trait Decode {
    fn decode(json: &Json, given: &mut Given) -> Self;
}

pub trait Encode {
    fn encode(&self, out: &mut String, listing: &mut Listing);
}

macro_rules! scalars {
    ($($type:ty),* => |$value:ident, $out:ident| $write:expr) => {$(
        impl Decode for $type {
            fn decode(json: &Json, _: &mut Given) -> Self {
                json.number()
            }
        }

        impl Encode for $type {
            fn encode(&self, $out: &mut String, _: &mut Listing) {
                let $value = self;
                $write
            }
        }
    )*};
}

scalars!(bool, i8, i16, i32, i64, i128, isize, u8, u16, u32, u64, u128, usize => |value, out| write!(out, "{value}").unwrap());
scalars!(char, String => |value, out| quote(&value.to_string(), out));
scalars!(f32, f64 => |value, out| match value.is_finite() {
    true => write!(out, "{value:?}").unwrap(),
    false => write!(out, r#"{{"$float":"{}"}}"#, value.to_string().replace("inf", "Infinity")).unwrap(),
});

macro_rules! collections {
    ($($name:ident<$($param:ident),*> [$($bound:tt)*] $open:literal $close:literal;)*) => {$(
        impl<$($param: Decode),*> Decode for $name<$($param),*> where $($bound)* {
            fn decode(json: &Json, given: &mut Given) -> Self {
                json.elements().iter().map(|item| <($($param),*)>::decode(item, given)).collect()
            }
        }

        impl<$($param: Encode),*> Encode for $name<$($param),*> {
            fn encode(&self, out: &mut String, listing: &mut Listing) {
                encode_all($open, self, $close, out, listing)
            }
        }
    )*};
}

collections! {
    Vec<T> [] "[" "]";
    VecDeque<T> [] "[" "]";
    HashSet<T> [T: Eq + Hash] r#"{"$set":["# "]}";
    BTreeSet<T> [T: Ord] r#"{"$set":["# "]}";
    HashMap<K, V> [K: Eq + Hash] r#"{"$map":["# "]}";
    BTreeMap<K, V> [K: Ord] r#"{"$map":["# "]}";
}

macro_rules! tuples {
    ($(($($param:ident $index:tt),*))*) => {$(
        impl<$($param: Decode),*> Decode for ($($param),*) {
            fn decode(json: &Json, given: &mut Given) -> Self {
                ($($param::decode(json.elements().get($index).unwrap_or_else(|| refuse()), given)),*)
            }
        }

        impl<$($param: Encode),*> Encode for ($($param),*) {
            fn encode(&self, out: &mut String, listing: &mut Listing) {
                encode_all("[", [$(&self.$index as &dyn Encode),*], "]", out, listing)
            }
        }
    )*};
}

tuples!((A 0, B 1) (A 0, B 1, C 2) (A 0, B 1, C 2, D 3) (A 0, B 1, C 2, D 3, E 4) (A 0, B 1, C 2, D 3, E 4, F 5));

impl<T: Decode> Decode for Option<T> {
    fn decode(json: &Json, given: &mut Given) -> Self {
        let is_omitted = matches!(json, Json::Object(tagged) if tagged[0].0 == "$omitted");
        (!is_omitted && !matches!(json, Json::Null)).then(|| T::decode(json, given))
    }
}

impl<T: Encode> Encode for Option<T> {
    fn encode(&self, out: &mut String, listing: &mut Listing) {
        match self {
            Some(value) => value.encode(out, listing),
            None => out.push_str("null"),
        }
    }
}

/// An `Err` is what other languages would throw.
impl<T: Encode, E: Debug> Encode for Result<T, E> {
    fn encode(&self, out: &mut String, listing: &mut Listing) {
        self.as_ref().unwrap_or_else(|error| crate::raise!(error)).encode(out, listing)
    }
}

/// A borrowed string lives as long as the process, which is short.
impl Decode for &str {
    fn decode(json: &Json, given: &mut Given) -> Self {
        Box::leak(String::decode(json, given).into_boxed_str())
    }
}

impl<T: Decode> Decode for &T {
    fn decode(json: &Json, given: &mut Given) -> Self {
        Box::leak(Box::new(T::decode(json, given)))
    }
}

impl<T: Decode> Decode for &[T] {
    fn decode(json: &Json, given: &mut Given) -> Self {
        Vec::decode(json, given).leak()
    }
}

impl Encode for str {
    fn encode(&self, out: &mut String, _: &mut Listing) {
        quote(self, out)
    }
}

impl Encode for () {
    fn encode(&self, out: &mut String, _: &mut Listing) {
        out.push_str("null")
    }
}

impl<T: Encode> Encode for [T] {
    fn encode(&self, out: &mut String, listing: &mut Listing) {
        encode_all("[", self, "]", out, listing)
    }
}

impl<T: Encode, const N: usize> Encode for [T; N] {
    fn encode(&self, out: &mut String, listing: &mut Listing) {
        self[..].encode(out, listing)
    }
}

impl<T: Encode + ?Sized> Encode for &T {
    fn encode(&self, out: &mut String, listing: &mut Listing) {
        (**self).encode(out, listing)
    }
}

pub(crate) fn encode_all(open: &str, items: impl IntoIterator<Item = impl Encode>, close: &str, out: &mut String, listing: &mut Listing) {
    out.push_str(open);
    for (index, item) in items.into_iter().enumerate() {
        out.push_str(if index == 0 { "" } else { "," });
        item.encode(out, listing);
    }
    out.push_str(close);
}
