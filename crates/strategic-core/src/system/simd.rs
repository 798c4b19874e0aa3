//! `STRATEGIC_SIMD`, which caps the vector instructions for tests and benchmarks.

use std::sync::LazyLock;

use crate::text::clipped;
use crate::{Error, ErrorKind, Result};

/// A set of vector instructions, by the width of its registers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[expect(missing_docs)]
pub enum Simd {
    Portable,
    Neon,
    Avx2,
    Avx512,
}

impl Simd {
    /// The widest that may be used.
    pub fn cap() -> Result<Self> {
        static CAP: LazyLock<Result<Simd>> = LazyLock::new(|| {
            match &*std::env::var_os("STRATEGIC_SIMD").unwrap_or_default().to_string_lossy() {
                "portable" => Ok(Simd::Portable),
                "neon" => Ok(Simd::Neon),
                "avx2" => Ok(Simd::Avx2),
                "avx512" | "" => Ok(Simd::Avx512),
                other => {
                    let cause = format!("`STRATEGIC_SIMD` cannot be `{}`", clipped(other));
                    let help = "set it to `portable`, `neon`, `avx2` or `avx512`, or unset it";
                    Err(Error::new(ErrorKind::Input, cause).with_help(help))
                }
            }
        });
        CAP.clone()
    }

    /// Whether it may be used where the processor has it. A bad setting allows only portable code.
    pub fn is_allowed(self) -> bool {
        self <= Self::cap().unwrap_or(Self::Portable)
    }
}
