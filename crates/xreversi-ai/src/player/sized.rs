//! Fixing the size of a position at compile time, where that is worth its code.

/// As [`with_size`](xreversi_core::with_size), but WebAssembly, which is downloaded, gets one copy
/// of the body instead of twelve.
macro_rules! with_fastest_size {
    ($position:expr, |$sized:ident| $body:expr) => {{
        #[cfg(not(target_family = "wasm"))]
        let result = xreversi_core::with_size!($position, |$sized| $body);
        #[cfg(target_family = "wasm")]
        let result = {
            let $sized = $position;
            $body
        };
        result
    }};
}

pub(crate) use with_fastest_size;
