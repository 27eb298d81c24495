//! One file for each instruction set: a token, and the vectors that it makes.

#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
pub(crate) mod avx2;
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
pub(crate) mod avx512;
#[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
pub(crate) mod neon;
pub(crate) mod portable;

/// Whether all the named x86 features are there: asked of the processor with `std`, and of the
/// compiler's flags without.
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
macro_rules! has_x86_features {
    ($($feature:tt),*) => {{
        #[cfg(feature = "std")]
        let present = $(std::is_x86_feature_detected!($feature))&&*;
        #[cfg(not(feature = "std"))]
        let present = cfg!(all($(target_feature = $feature),*));
        present
    }};
}

#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
use has_x86_features;
