//! Compiles plain code once more for each set of vector instructions.

use super::cpu::Cpu;

impl Cpu {
    /// Does `work` with all the instructions that may be used. That holds only for what is inlined into
    /// it, so the closure must be `#[inline(always)]`.
    #[inline]
    #[cfg_attr(
        target_arch = "x86_64",
        expect(unsafe_code, reason = "it splits options at least twice as fast")
    )]
    pub(super) fn run<T>(self, work: impl FnOnce() -> T) -> T {
        match self {
            Self::Portable => work(),
            // All code for AArch64 is compiled with NEON.
            #[cfg(target_arch = "aarch64")]
            Self::Neon(_) => work(),
            // SAFETY: an `Avx2` comes only from `available`, which found the callee's features.
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(_) => unsafe { with_avx2(work) },
            // SAFETY: so does an `Avx512`.
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(_) => unsafe { with_avx512(work) },
        }
    }
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
    work()
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx512bw,avx512vl,avx512vbmi2,bmi1,bmi2,lzcnt,popcnt")]
fn with_avx512<T>(work: impl FnOnce() -> T) -> T {
    work()
}
