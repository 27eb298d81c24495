//! The session, driven as a front end would drive it. These tests also run as WebAssembly.

mod random_actions;
mod settings;
mod turns;
