//! What comes in and goes out through pointers.

use std::ffi::{CStr, c_char};
use std::mem::MaybeUninit;

use crate::status::{Failure, XrStatus, guard, invalid};

pub(crate) fn given<T>(name: &str, pointer: Option<T>) -> Result<T, Failure> {
    pointer.ok_or_else(|| XrStatus::XrNullPointer.because(format_args!("`{name}` is null")))
}

/// The body of a call that gives one value. It runs only if there is somewhere to put that.
pub(crate) fn give<T>(
    out: Option<&mut MaybeUninit<T>>,
    value: impl FnOnce() -> Result<T, Failure>,
) -> XrStatus {
    guard(|| {
        given("out", out)?.write(value()?);
        Ok(())
    })
}

/// The body of a call that makes a handle.
pub(crate) fn make<T>(
    out: Option<&mut MaybeUninit<Option<Box<T>>>>,
    value: impl FnOnce() -> Result<T, Failure>,
) -> XrStatus {
    guard(|| {
        let out = given("out", out)?.write(None);
        *out = Some(Box::new(value()?));
        Ok(())
    })
}

/// The body of a call that frees a handle.
pub(crate) fn free<T>(name: &str, handle: Option<Box<T>>) -> XrStatus {
    guard(|| given(name, handle).map(drop))
}

/// The one of `values` that a constant of the header stands for. C may pass any number for one.
pub(crate) fn constant<T: Copy>(kind: &str, number: i32, values: &[T]) -> Result<T, Failure> {
    let value = usize::try_from(number).ok().and_then(|at| values.get(at));
    value.copied().ok_or_else(|| invalid(format_args!("{number} is not an {kind}")))
}

/// # Safety
///
/// `text` is null, or a string that ends in a NUL and outlives the result.
pub(crate) unsafe fn text<'a>(name: &str, text: *const c_char) -> Result<&'a str, Failure> {
    given(name, (!text.is_null()).then_some(()))?;
    // SAFETY: it is not null, and the caller promises the rest.
    let text = unsafe { CStr::from_ptr(text) };
    text.to_str().map_err(|_| invalid(format_args!("`{name}` is not UTF-8")))
}

/// # Safety
///
/// `start` is null, or has `length` bytes that outlive the result.
pub(crate) unsafe fn bytes<'a>(
    name: &str,
    start: *const u8,
    length: usize,
) -> Result<&'a [u8], Failure> {
    given(name, (!start.is_null()).then_some(()))?;
    isize::try_from(length)
        .map_err(|_| invalid(format_args!("no memory is {length} bytes long")))?;
    // SAFETY: it is not null, nor too long for a slice, and the caller promises the rest.
    Ok(unsafe { std::slice::from_raw_parts(start, length) })
}

/// A caller's array, and where to say how much there is to put in it.
pub(crate) struct Buffer<'a, T> {
    start: *mut T,
    capacity: usize,
    length: Option<&'a mut MaybeUninit<usize>>,
}

impl<'a, T: Copy> Buffer<'a, T> {
    /// # Safety
    ///
    /// `start` is null, or may be written for `capacity` elements.
    pub(crate) unsafe fn new(
        start: *mut T,
        capacity: usize,
        length: Option<&'a mut MaybeUninit<usize>>,
    ) -> Self {
        Self { start, capacity, length }
    }

    /// The body of a call that fills it.
    pub(crate) fn fill(self, items: impl FnOnce() -> Result<Vec<T>, Failure>) -> XrStatus {
        guard(|| self.write(&items()?, 0))
    }

    /// The length leaves out the `uncounted` last items.
    fn write(self, items: &[T], uncounted: usize) -> Result<(), Failure> {
        let Self { start, capacity, length } = self;
        given("length", length)?.write(items.len() - uncounted);
        given("buffer", (!start.is_null() || capacity == 0).then_some(()))?;
        if items.len() > capacity {
            let cause = format_args!(
                "the buffer has room for {capacity}, and needs it for {}",
                items.len()
            );
            return Err(XrStatus::XrBufferTooSmall.because(cause));
        } else if !items.is_empty() {
            // SAFETY: it is not null, and `new` was promised room for this many.
            unsafe { start.copy_from_nonoverlapping(items.as_ptr(), items.len()) };
        }
        Ok(())
    }
}

impl Buffer<'_, c_char> {
    /// The body of a call that fills it with a string.
    pub(crate) fn fill_with_text(self, text: impl FnOnce() -> Result<String, Failure>) -> XrStatus {
        guard(|| {
            // A record may hold a NUL, at which C would stop reading.
            let text = text()?.replace('\0', "\u{fffd}");
            let bytes: Vec<_> = text.bytes().chain([0]).map(|byte| byte as c_char).collect();
            self.write(&bytes, 1)
        })
    }
}
