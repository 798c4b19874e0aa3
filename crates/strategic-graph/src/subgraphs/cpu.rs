//! Which vector instructions this processor has, and may use.

#[cfg(target_arch = "x86_64")]
use strategic_core::system::Simd;

#[derive(Clone, Copy, Debug)]
pub(super) enum Cpu {
    Portable,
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

impl Cpu {
    /// Each that can be used, the fastest last.
    pub(super) fn available() -> impl Iterator<Item = Self> {
        #[cfg(target_arch = "x86_64")]
        let vectors = {
            let has_avx2 = Simd::Avx2.is_allowed()
                && is_x86_feature_detected!("avx2")
                && is_x86_feature_detected!("bmi1")
                && is_x86_feature_detected!("bmi2")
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
        #[cfg(not(target_arch = "x86_64"))]
        let vectors = [None];
        std::iter::once(Self::Portable).chain(vectors.into_iter().flatten())
    }

    pub(super) fn fastest() -> Self {
        Self::available().last().unwrap_or(Self::Portable)
    }
}
