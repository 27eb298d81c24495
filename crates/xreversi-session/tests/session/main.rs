//! The session, driven as a front end would drive it. These tests also run as WebAssembly.

mod clocks;
mod finished;
mod front_end;
mod library;
mod practice;
mod random_actions;
mod restarts;
mod settings;
mod study;
mod turns;
