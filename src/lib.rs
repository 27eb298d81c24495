//! Compiles the code in the manual as doc tests.
#![cfg_attr(doctest, doc = include_str!("../README.md"))]
