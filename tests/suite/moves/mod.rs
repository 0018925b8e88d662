//! `Locomotion`'s moves, and what the body offers them.

mod climbing;
mod copied;
mod dashing;
mod figure;
mod forces;
mod impacts;
mod jumping;
mod ledges;
mod properties;
mod replay;
mod running;
mod swimming;
