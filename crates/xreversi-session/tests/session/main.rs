//! The session, driven as a front end would drive it. These tests also run as WebAssembly.

mod front_end;
mod practice;
mod random_actions;
mod settings;
mod study;
mod turns;
