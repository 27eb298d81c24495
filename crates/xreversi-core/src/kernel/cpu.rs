//! Choosing an instruction set.

use core::fmt;
use core::str::FromStr;

use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::arch;
use crate::text::Quoted;

/// An instruction set that this processor has: `avx512`, `avx2`, `neon` or `portable`.
///
/// Everything in this crate uses the best one unless told otherwise, and all of them give the
/// same results. Without the `std` feature, only what the compiler's flags enable is available.
///
/// ```
/// use xreversi_core::{Cpu, Perft, Position, S8};
///
/// for cpu in Cpu::available() {
///     assert_eq!(Perft::new(6).cpu(cpu).count(&[Position::new(S8)]), 8200);
/// }
/// assert_eq!("portable".parse(), Ok(Cpu::PORTABLE));
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Cpu(pub(crate) Token);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Token {
    Portable(arch::portable::Portable),
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    Avx2(arch::avx2::Avx2),
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    Avx512(arch::avx512::Avx512),
    #[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
    Neon(arch::neon::Neon),
}

/// Evaluates the body with the token of `cpu`, compiling it once for each instruction set.
macro_rules! with_kernel {
    ($cpu:expr, |$kernel:ident| $body:expr) => {
        match $cpu.0 {
            $crate::kernel::cpu::Token::Portable($kernel) => $body,
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            $crate::kernel::cpu::Token::Avx2($kernel) => $body,
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            $crate::kernel::cpu::Token::Avx512($kernel) => $body,
            #[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
            $crate::kernel::cpu::Token::Neon($kernel) => $body,
        }
    };
}

pub(crate) use with_kernel;

impl Cpu {
    /// Plain integer code, which runs everywhere.
    pub const PORTABLE: Self = Self(Token::Portable(arch::portable::Portable));

    /// The best instruction set present.
    #[inline(always)]
    pub fn detect() -> Self {
        let best = || Self::available().next().unwrap_or(Self::PORTABLE);
        // Only x86 has anything to ask at run time. The answer never changes, so ask once.
        #[cfg(all(feature = "std", target_arch = "x86_64"))]
        let best = || {
            static BEST: std::sync::OnceLock<Cpu> = std::sync::OnceLock::new();
            *BEST.get_or_init(best)
        };
        best()
    }

    /// Every instruction set present, the best first. The last is [`PORTABLE`](Self::PORTABLE).
    #[inline]
    pub fn available() -> impl Iterator<Item = Self> + Clone {
        let tokens = [
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            arch::avx512::Avx512::detect().map(Token::Avx512),
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            arch::avx2::Avx2::detect().map(Token::Avx2),
            #[cfg(all(
                target_arch = "aarch64",
                target_feature = "neon",
                target_endian = "little"
            ))]
            Some(Token::Neon(arch::neon::Neon)),
            Some(Self::PORTABLE.0),
        ];
        tokens.into_iter().flatten().map(Self)
    }

    /// `avx512`, `avx2`, `neon` or `portable`.
    pub fn name(self) -> &'static str {
        match self.0 {
            Token::Portable(_) => "portable",
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            Token::Avx2(_) => "avx2",
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            Token::Avx512(_) => "avx512",
            #[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
            Token::Neon(_) => "neon",
        }
    }
}

/// The same as [`Cpu::detect`].
impl Default for Cpu {
    fn default() -> Self {
        Self::detect()
    }
}

impl fmt::Display for Cpu {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Debug for Cpu {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Cpu({self})")
    }
}

/// Reads a [`name`](Cpu::name), in any case. An instruction set that is absent is an error.
impl FromStr for Cpu {
    type Err = CpuError;

    fn from_str(name: &str) -> Result<Self, CpuError> {
        Self::available()
            .find(|cpu| cpu.name().eq_ignore_ascii_case(name))
            .ok_or_else(|| CpuError(Quoted(name).to_string()))
    }
}

/// The name of an instruction set that this processor does not have.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("this processor has no instruction set {0}; it has {names}", names = available_names())]
pub struct CpuError(String);

fn available_names() -> String {
    Cpu::available().map(Cpu::name).collect::<Vec<_>>().join(", ")
}
