//! The best of some items.

/// The item of the greatest value, with that value. On a tie the later item wins.
pub fn argmax<T, V: Ord>(
    items: impl IntoIterator<Item = T>,
    mut value: impl FnMut(&T) -> V,
) -> Option<(T, V)> {
    argmax_mem(items, (), |item, ()| (value(item), ())).0
}

/// [`argmax`] for a `value` that takes a memory and returns a new one. Each item is valued once,
/// in order, with the memory that the one before it returned.
pub fn argmax_mem<T, V: Ord, M>(
    items: impl IntoIterator<Item = T>,
    memory: M,
    mut value: impl FnMut(&T, M) -> (V, M),
) -> (Option<(T, V)>, M) {
    items.into_iter().fold((None, memory), |(best, memory), item| {
        let (worth, memory) = value(&item, memory);
        match best {
            Some((_, ref most)) if *most > worth => (best, memory),
            _ => (Some((item, worth)), memory),
        }
    })
}
