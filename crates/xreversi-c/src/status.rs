//! Statuses and their messages, and the guard that keeps a panic from C.

use std::cell::RefCell;
use std::ffi::{CStr, CString, c_char};
use std::fmt::Display;
use std::panic::{AssertUnwindSafe, catch_unwind};

/// How a call went.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(i32)]
#[expect(clippy::enum_variant_names, reason = "C has no namespaces")]
pub enum XrStatus {
    XrOk = 0,
    XrNullPointer = 1,
    XrInvalidArgument = 2,
    XrBufferTooSmall = 3,
    XrIllegalMove = 4,
    /// The game is over, and so has no move to choose.
    XrGameOver = 5,
    /// There is no move to take back or to play again, or no more games to read.
    XrNoMore = 6,
    XrBadRecord = 7,
    XrBusy = 8,
    /// A fault in the library. The handles may still be used and freed.
    XrInternalError = 9,
}

/// The message of each status, by its number.
const MESSAGES: [&CStr; 10] = [
    c"no error",
    c"a pointer is null",
    c"an argument is not valid",
    c"the buffer is too small",
    c"the move is not legal",
    c"the game is over",
    c"there is no more",
    c"the record cannot be read or written",
    c"the player is busy on another thread",
    c"the library has failed",
];

/// A status, and its cause.
pub(crate) type Failure = (XrStatus, String);

thread_local! {
    static LAST_ERROR: RefCell<CString> = RefCell::default();
}

impl XrStatus {
    pub(crate) fn because(self, cause: impl Display) -> Failure {
        (self, cause.to_string())
    }
}

pub(crate) fn invalid(cause: impl Display) -> Failure {
    XrStatus::XrInvalidArgument.because(cause)
}

/// Runs the body of a call.
pub(crate) fn guard(body: impl FnOnce() -> Result<(), Failure>) -> XrStatus {
    let (status, cause) = match catch_unwind(AssertUnwindSafe(body)) {
        Ok(Ok(())) => return XrStatus::XrOk,
        Ok(Err(failure)) => failure,
        Err(panic) => {
            let text = panic.downcast_ref::<String>().map(String::as_str);
            let text = text.or(panic.downcast_ref::<&str>().copied()).unwrap_or_default();
            XrStatus::XrInternalError.because(format_args!("the library has failed: {text}"))
        }
    };
    let cause = CString::new(cause.replace('\0', " ")).unwrap_or_default();
    // A thread that is ending has nowhere to keep it.
    _ = LAST_ERROR.try_with(|last| last.replace(cause));
    status
}

/// What an XrStatus means. The string lasts for good.
#[unsafe(no_mangle)]
pub extern "C" fn xr_status_message(status: i32) -> *const c_char {
    let message = usize::try_from(status).ok().and_then(|at| MESSAGES.get(at));
    message.unwrap_or(&c"there is no such status").as_ptr()
}

/// The cause of this thread's last failure, or "". The string lasts until its next failure.
#[unsafe(no_mangle)]
pub extern "C" fn xr_last_error() -> *const c_char {
    LAST_ERROR.try_with(|last| last.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}

/// The release, such as "0.2.0". The string lasts for good.
#[unsafe(no_mangle)]
pub extern "C" fn xr_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

#[cfg(test)]
#[test]
fn a_panic_becomes_a_status_with_its_message() {
    assert_eq!(guard(|| panic!("at {}", String::from("a1"))), XrStatus::XrInternalError);
    LAST_ERROR.with_borrow(|last| assert_eq!(**last, *c"the library has failed: at a1"));
    assert_eq!(guard(|| Ok(())), XrStatus::XrOk);
}
