//! Fields of the library's structs, as fields of components. The library's cannot be reflected, and
//! their defaults need a `length_unit`, which a component does not know.

/// A field that stands for one of the library's, of type `Theirs`.
pub trait Mirror<Theirs>: Copy {
    /// The value that stands for the library's `default`.
    fn default_for(default: Theirs) -> Self;

    /// What it stands for, in a world where the library's default is `default`.
    fn resolve(self, default: Theirs) -> Theirs;
}

impl<T: Copy> Mirror<T> for T {
    fn default_for(default: T) -> T {
        default
    }

    fn resolve(self, _: T) -> T {
        self
    }
}

/// `None` stands for a default that is scaled by `length_unit`.
impl Mirror<f32> for Option<f32> {
    fn default_for(_: f32) -> Self {
        None
    }

    fn resolve(self, default: f32) -> f32 {
        self.unwrap_or(default)
    }
}

/// Declares a struct that mirrors `$theirs`, and a builder method on `$owner` for each field. A field
/// with an `unset` value has that for its default, and then stands for the library's.
macro_rules! mirror {
    (
        $(#[$meta:meta])+ $ours:ident mirrors $theirs:ty, built by $owner:ident $via:tt;
        $($(#[$doc:meta])+ $name:ident: $type:ty $(as $given:ty)? $(, unset $unset:literal)?;)+
        $(and { $($(#[$own_meta:meta])+ $vis:vis $own:ident: $own_type:ty,)+ })?
    ) => {
        $(#[$meta])+
        #[non_exhaustive]
        pub struct $ours {
            $($($(#[$own_meta])+ $vis $own: $own_type,)+)?
            $($(#[$doc])+ pub $name: $type,)+
        }

        impl Default for $ours {
            fn default() -> Self {
                let theirs = <$theirs>::default();
                Self {
                    $($($own: Default::default(),)+)?
                    $($name: $crate::mirror::mirror!(@default theirs.$name $(, $unset)?),)+
                }
            }
        }

        impl $ours {
            /// The library's form of it, for a world with `length_unit` units to the metre.
            pub fn resolve(&self, length_unit: f32) -> $theirs {
                let mut theirs = <$theirs>::scaled(length_unit);
                $($(if self.$name != $unset)? {
                    theirs.$name = $crate::mirror::Mirror::resolve(self.$name, theirs.$name);
                })+
                theirs
            }
        }

        impl $owner {$(
            $(#[$doc])+
            #[must_use]
            pub fn $name(mut self, value: $crate::mirror::mirror!(@given $type $(, $given)?)) -> Self {
                $crate::mirror::mirror!(@field self $via $name) = value.into();
                self
            }
        )+}
    };
    (@default $theirs:expr) => { $crate::mirror::Mirror::default_for($theirs) };
    (@default $theirs:expr, $unset:literal) => { $unset };
    (@given $type:ty) => { $type };
    (@given $type:ty, $given:ty) => { $given };
    (@field $owner:ident [$($via:ident)?] $name:ident) => { $owner$(.$via)?.$name };
}

pub(crate) use mirror;
