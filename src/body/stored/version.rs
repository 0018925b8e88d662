//! The format version in stored settings and state.
//!
//! A record begins with its version, and each version adds one field at its end. A format with names,
//! such as JSON, simply lacks the later fields. One without, such as postcard, must be told where an
//! earlier record ends, and that is all that [`deserialize`] does.

use serde::de::{self, DeserializeSeed, IntoDeserializer, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

/// A version that this release can read.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(into = "u32", try_from = "u32")]
pub(crate) struct Version(u32);

impl Version {
    pub const CURRENT: Self = Self(3);

    /// The `field` that version `since` added, which a record from before that must lack.
    pub fn added_in<T, E: de::Error>(self, since: u32, field: Option<T>) -> Result<Option<T>, E> {
        match (self.0 >= since, field) {
            (true, field @ Some(_)) | (false, field @ None) => Ok(field),
            _ => Err(E::custom(format!(
                "the record's fields are not those of format version {}",
                self.0
            ))),
        }
    }
}

impl From<Version> for u32 {
    fn from(version: Version) -> Self {
        version.0
    }
}

impl TryFrom<u32> for Version {
    type Error = String;

    fn try_from(found: u32) -> Result<Self, String> {
        let latest = Self::CURRENT.0;
        if (1..=latest).contains(&found) {
            Ok(Self(found))
        } else {
            Err(format!(
                "format version {found} is unknown; this release of rapier-slide reads 1 to {latest}"
            ))
        }
    }
}

/// Reads a record of any version. The fields that versions after the first added must have defaults.
pub(crate) fn deserialize<'de, T: Deserialize<'de>, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<T, D::Error> {
    T::deserialize(Versioned(deserializer))
}

struct Versioned<D>(D);

impl<'de, D: Deserializer<'de>> Deserializer<'de> for Versioned<D> {
    type Error = D::Error;

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, D::Error> {
        self.0.deserialize_struct(name, fields, Record { visitor, fields: fields.len() })
    }

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, D::Error> {
        self.0.deserialize_any(visitor)
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit
        unit_struct newtype_struct seq tuple tuple_struct map enum identifier ignored_any
    }
}

struct Record<V> {
    visitor: V,
    /// How many fields the current version has.
    fields: usize,
}

impl<'de, V: Visitor<'de>> Visitor<'de> for Record<V> {
    type Value = V::Value;

    fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.visitor.expecting(f)
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<V::Value, A::Error> {
        self.visitor.visit_map(map)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut rest: A) -> Result<V::Value, A::Error> {
        let version: Version =
            rest.next_element()?.ok_or_else(|| de::Error::missing_field("version"))?;
        let left = self.fields - 1 - (Version::CURRENT.0 - version.0) as usize;
        self.visitor.visit_seq(Fields { version: Some(version.0), rest, left })
    }
}

/// The version, which was read already, and then the fields that it has.
struct Fields<A> {
    version: Option<u32>,
    rest: A,
    left: usize,
}

impl<'de, A: SeqAccess<'de>> SeqAccess<'de> for Fields<A> {
    type Error = A::Error;

    fn next_element_seed<T: DeserializeSeed<'de>>(
        &mut self,
        seed: T,
    ) -> Result<Option<T::Value>, A::Error> {
        if let Some(version) = self.version.take() {
            return seed.deserialize(version.into_deserializer()).map(Some);
        }
        if self.left == 0 {
            return Ok(None);
        }
        self.left -= 1;
        self.rest.next_element_seed(seed)
    }
}
