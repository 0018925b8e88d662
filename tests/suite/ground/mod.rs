//! The rules for the ground: flags, steps, slopes, seams, recovery and one-ways.

mod defaults;
mod dropping;
mod flags;
mod one_ways;
mod other_movers;
mod recovery;
mod seams;
mod slopes;
mod steps;
mod twins;
