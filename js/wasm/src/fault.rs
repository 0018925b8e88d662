//! Why a call failed.

use crate::wire::{Write, Writer};

/// A code that names the kind of fault, and a message that names its cause.
pub struct Fault(String, String);

pub type Result<T> = std::result::Result<T, Fault>;

impl Fault {
    pub fn new(code: &str, message: &str) -> Self {
        Self(code.into(), message.into())
    }
}

impl From<rapier_slide::Error> for Fault {
    fn from(error: rapier_slide::Error) -> Self {
        let variant = format!("{error:?}").chars().take_while(char::is_ascii_alphabetic).collect();
        Self(variant, error.to_string())
    }
}

impl Write for Fault {
    fn write(&self, to: &mut Writer) {
        (&*self.0, &*self.1).write(to);
    }
}
