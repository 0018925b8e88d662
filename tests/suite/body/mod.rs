//! What the character bodies do on fixed ground, and how they are set up.

mod bad_input;
mod ground;
mod presence;
mod properties;
mod queries;
mod rapier_facts;
mod reports;
mod settings;
mod stairs;
