//! How values cross between JavaScript and Rust. `src/wasm.ts` is the other end.

use crate::fault::Result;
use crate::shadow::{Key, Shadow};
use crate::space::*;
use std::cell::RefCell;

#[derive(Default)]
struct Module {
    input: Vec<f64>,
    output: Vec<f64>,
    shadows: Vec<Option<Shadow>>,
}

thread_local! {
    static MODULE: RefCell<Module> = RefCell::default();
}

/// Makes room for `count` numbers of input, and returns where they go. What is there stays.
#[unsafe(no_mangle)]
extern "C" fn reserve(count: usize) -> *const f64 {
    MODULE.with_borrow_mut(|module| {
        module.input.resize(count, 0.0);
        module.input.as_ptr()
    })
}

#[unsafe(no_mangle)]
extern "C" fn free_shadow(world: usize) {
    MODULE.with_borrow_mut(|module| module.shadows.get_mut(world).map(Option::take));
}

type Function = fn(&mut Shadow, &mut Reader, &mut Vec<f64>);

/// Runs `function` in the shadow of `world`, which is made on first use. Returns where its output is.
pub fn run(world: usize, function: Function) -> *const f64 {
    MODULE.with_borrow_mut(|Module { input, output, shadows }| {
        output.clear();
        let shadow = crate::shadow::slot(shadows, world).get_or_insert_with(Shadow::new);
        function(shadow, &mut Reader::new(input), output);
        output.as_ptr()
    })
}

/// Writes whether a call succeeded, and then its result or its fault.
pub fn answer(result: Result<impl Write>, shadow: &Shadow, numbers: &mut Vec<f64>) {
    let to = &mut Writer { shadow, numbers };
    match result {
        Ok(value) => (true, value).write(to),
        Err(fault) => (false, fault).write(to),
    }
}

/// Exports functions whose first parameter is the shadow. The others are read from the input, in order.
macro_rules! exports {
    ($($(#[$doc:meta])* fn $name:ident($shadow:ident $(, $arg:ident: $type:ty)*) -> $result:ty $body:block)+) => {$(
        $(#[$doc])*
        #[unsafe(no_mangle)]
        extern "C" fn $name(world: usize) -> *const f64 {
            fn call($shadow: &mut crate::shadow::Shadow, _from: &mut crate::wire::Reader) -> $result {
                $(let $arg: $type = _from.read();)*
                $body
            }
            crate::wire::run(world, |shadow, from, numbers| {
                let result = call(shadow, from);
                crate::wire::answer(result, shadow, numbers);
            })
        }
    )+};
}

pub struct Reader<'a>(std::slice::Iter<'a, f64>);

impl<'a> Reader<'a> {
    pub fn new(numbers: &'a [f64]) -> Self {
        Self(numbers.iter())
    }

    pub fn read<T: Read>(&mut self) -> T {
        T::read(self)
    }
}

pub struct Writer<'a> {
    shadow: &'a Shadow,
    numbers: &'a mut Vec<f64>,
}

pub trait Read {
    fn read(from: &mut Reader) -> Self;
}

pub trait Write {
    fn write(&self, to: &mut Writer);
}

impl Read for f64 {
    fn read(from: &mut Reader) -> Self {
        from.0.next().copied().unwrap_or_default()
    }
}

impl Write for f64 {
    fn write(&self, to: &mut Writer) {
        to.numbers.push(*self);
    }
}

macro_rules! numbers {
    ($($type:ty)+) => {$(
        impl Read for $type {
            fn read(from: &mut Reader) -> Self {
                from.read::<f64>() as Self
            }
        }

        impl Write for $type {
            fn write(&self, to: &mut Writer) {
                (*self as f64).write(to);
            }
        }
    )+};
}
numbers!(f32 i8 i32 u8 u16 u32 usize);

/// Reads a struct's fields in the order in which they are declared.
macro_rules! record {
    ($(#[$doc:meta])* $vis:vis struct $name:ident { $($(#[$note:meta])* $field:ident: $type:ty,)+ }) => {
        $(#[$doc])*
        $vis struct $name { $($(#[$note])* pub $field: $type,)+ }

        impl crate::wire::Read for $name {
            fn read(from: &mut crate::wire::Reader) -> Self {
                Self { $($field: from.read(),)+ }
            }
        }
    };
}

macro_rules! tuples {
    ($(($($part:ident $index:tt),+))+) => {$(
        impl<$($part: Read),+> Read for ($($part,)+) {
            fn read(from: &mut Reader) -> Self {
                ($(from.read::<$part>(),)+)
            }
        }

        impl<$($part: Write),+> Write for ($($part,)+) {
            fn write(&self, to: &mut Writer) {
                $(self.$index.write(to);)+
            }
        }
    )+};
}
tuples!((A 0, B 1) (A 0, B 1, C 2) (A 0, B 1, C 2, D 3));

impl Write for () {
    fn write(&self, _: &mut Writer) {}
}

impl Read for bool {
    fn read(from: &mut Reader) -> Self {
        from.read::<f64>() != 0.0
    }
}

impl Write for bool {
    fn write(&self, to: &mut Writer) {
        u8::from(*self).write(to);
    }
}

impl<T: Read, const N: usize> Read for [T; N] {
    fn read(from: &mut Reader) -> Self {
        [(); N].map(|()| from.read())
    }
}

impl<T: Write, const N: usize> Write for [T; N] {
    fn write(&self, to: &mut Writer) {
        self.iter().for_each(|item| item.write(to));
    }
}

impl<T: Read> Read for Vec<T> {
    fn read(from: &mut Reader) -> Self {
        (0..from.read::<usize>()).map(|_| from.read()).collect()
    }
}

impl<T: Write> Write for Vec<T> {
    fn write(&self, to: &mut Writer) {
        self.len().write(to);
        self.iter().for_each(|item| item.write(to));
    }
}

impl<T: Read> Read for Option<T> {
    fn read(from: &mut Reader) -> Self {
        from.read::<bool>().then(|| from.read())
    }
}

impl<T: Write> Write for Option<T> {
    fn write(&self, to: &mut Writer) {
        self.is_some().write(to);
        self.iter().for_each(|value| value.write(to));
    }
}

impl Write for &str {
    fn write(&self, to: &mut Writer) {
        self.chars().map(u32::from).collect::<Vec<_>>().write(to);
    }
}

impl Read for Vector {
    fn read(from: &mut Reader) -> Self {
        let mut vector = Self::ZERO;
        (0..DIM).for_each(|axis| vector[axis] = from.read());
        vector
    }
}

impl Write for Vector {
    fn write(&self, to: &mut Writer) {
        self.to_array().write(to);
    }
}

impl Read for Pose {
    fn read(from: &mut Reader) -> Self {
        Self::from_parts(from.read(), from.read())
    }
}

impl Write for Pose {
    fn write(&self, to: &mut Writer) {
        (self.translation, self.rotation).write(to);
    }
}

/// JavaScript has 16 groups. To be in all of those is to be in all 32.
fn widened(groups: u16) -> Group {
    if groups == u16::MAX { Group::ALL } else { Group::from_bits_retain(groups.into()) }
}

impl Read for Group {
    fn read(from: &mut Reader) -> Self {
        widened(from.read())
    }
}

impl Write for Group {
    fn write(&self, to: &mut Writer) {
        (self.bits() as u16).write(to);
    }
}

impl Read for InteractionGroups {
    fn read(from: &mut Reader) -> Self {
        let packed: u32 = from.read();
        Self::all()
            .with_memberships(widened((packed >> 16) as u16))
            .with_filter(widened(packed as u16))
    }
}

impl Read for Key {
    fn read(from: &mut Reader) -> Self {
        Self(from.read::<f64>().to_bits())
    }
}

impl Write for Key {
    fn write(&self, to: &mut Writer) {
        f64::from_bits(self.0).write(to);
    }
}

/// As the game's handle, or NaN for one that is gone.
impl Write for ColliderHandle {
    fn write(&self, to: &mut Writer) {
        to.shadow.key_of_collider(*self).unwrap_or(Key::NONE).write(to);
    }
}

/// As the game's handle, or NaN for one that is gone.
impl Write for RigidBodyHandle {
    fn write(&self, to: &mut Writer) {
        to.shadow.key_of_body(*self).unwrap_or(Key::NONE).write(to);
    }
}
