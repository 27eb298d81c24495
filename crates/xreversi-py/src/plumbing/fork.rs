//! Values that own threads or other programs, which a forked child does not inherit.

use std::{mem, process};

pub struct ProcessBound<T> {
    /// `None` only while it is dropped.
    value: Option<T>,
    owner: u32,
}

impl<T> ProcessBound<T> {
    pub fn new(value: T) -> Self {
        Self { value: Some(value), owner: process::id() }
    }

    /// The value as it is, for uses that need no thread.
    pub fn peek(&self) -> &T {
        self.value.as_ref().expect("it is not being dropped")
    }

    /// In a forked child, `renew` first makes a value of the child's own.
    pub fn get(&mut self, renew: impl FnOnce(&T) -> T) -> &mut T {
        if self.owner != process::id() {
            *self = Self::new(renew(self.peek()));
        }
        self.value.as_mut().expect("it is not being dropped")
    }
}

/// A child would wait for threads that it does not have, or end its parent's engine.
impl<T> Drop for ProcessBound<T> {
    fn drop(&mut self) {
        if self.owner != process::id() {
            mem::forget(self.value.take());
        }
    }
}
