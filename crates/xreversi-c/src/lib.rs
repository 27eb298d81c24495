//! The C library. Its contract is at the top of `include/xreversi.h`, and the doc comments here are
//! those of that header.
//!
//! A pointer to one value comes in as an `Option` of a reference, which is what the header promises.
//! So only strings and buffers need `unsafe`, and those are in [`pointers`].

#![expect(unsafe_code, reason = "exports and raw pointers are what a C library is made of")]

mod game;
mod moves;
mod pointers;
mod records;
mod status;
mod thinking;
