//! Which vector instructions this processor has, and may use.

#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
use strategic_core::system::Simd;

#[derive(Clone, Copy, Debug)]
pub(super) enum Cpu {
    Portable,
    #[cfg(target_arch = "aarch64")]
    Neon(Neon),
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(Avx512),
}

/// Proof that the processor has all the features that this crate's AVX2 code enables.
#[cfg(target_arch = "x86_64")]
#[derive(Clone, Copy, Debug)]
pub(super) struct Avx2(());

/// The same for its AVX-512 code.
#[cfg(target_arch = "x86_64")]
#[derive(Clone, Copy, Debug)]
pub(super) struct Avx512(());

/// The same for NEON.
#[cfg(target_arch = "aarch64")]
#[derive(Clone, Copy, Debug)]
pub(super) struct Neon(());

impl Cpu {
    /// Each that can be used, the fastest last.
    pub(super) fn available() -> impl Iterator<Item = Self> {
        #[cfg(target_arch = "x86_64")]
        let vectors = {
            let has_avx2 = Simd::Avx2.is_allowed()
                && is_x86_feature_detected!("avx2")
                && is_x86_feature_detected!("bmi1")
                && is_x86_feature_detected!("bmi2")
                && is_x86_feature_detected!("lzcnt")
                && is_x86_feature_detected!("popcnt");
            let has_avx512 = has_avx2
                && Simd::Avx512.is_allowed()
                && is_x86_feature_detected!("avx512bw")
                && is_x86_feature_detected!("avx512vl")
                && is_x86_feature_detected!("avx512vbmi")
                && is_x86_feature_detected!("avx512vbmi2");
            [
                has_avx2.then_some(Self::Avx2(Avx2(()))),
                has_avx512.then_some(Self::Avx512(Avx512(()))),
            ]
        };
        #[cfg(target_arch = "aarch64")]
        let vectors = {
            let has_neon =
                Simd::Neon.is_allowed() && std::arch::is_aarch64_feature_detected!("neon");
            [has_neon.then_some(Self::Neon(Neon(())))]
        };
        #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
        let vectors = [None];
        std::iter::once(Self::Portable).chain(vectors.into_iter().flatten())
    }

    /// Whether a register holds two words at most.
    pub(super) fn is_narrow(self) -> bool {
        matches!(self, Self::Portable) || cfg!(not(target_arch = "x86_64"))
    }

    pub(super) fn fastest() -> Self {
        Self::available().last().unwrap_or(Self::Portable)
    }
}
