//! The session, driven as a front end would drive it. These tests also run as WebAssembly.

mod clocks;
mod coach;
mod finished;
mod friend;
mod front_end;
mod lessons;
mod library;
mod messages;
mod practice;
mod progress;
mod random_actions;
mod restarts;
mod settings;
mod study;
mod turns;
