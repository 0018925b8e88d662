//! The format version in stored settings and state.

use serde::{Deserialize, Serialize};

const CURRENT: u32 = 1;

/// Stored as the current version's number. Refuses to load any other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(into = "u32", try_from = "u32")]
pub(crate) struct Version;

impl From<Version> for u32 {
    fn from(_: Version) -> Self {
        CURRENT
    }
}

impl TryFrom<u32> for Version {
    type Error = String;

    fn try_from(found: u32) -> Result<Self, String> {
        if found == CURRENT {
            Ok(Self)
        } else {
            Err(format!(
                "format version {found} is unknown; this release of rapier-slide reads {CURRENT}"
            ))
        }
    }
}
