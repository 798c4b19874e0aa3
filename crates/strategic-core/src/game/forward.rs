//! The one place where a hook is forwarded from a wrapper to the game inside it.
//!
//! A new hook of [`Game`](super::Game) gets a method here: under `moving` if misère play leaves it
//! as it is, and otherwise under `ending`. Until it has one, clippy rejects the `impl` for `&G`.

/// Implements groups of methods by calling those of an inner game.
///
/// `self => INNER; GROUPS` is for a wrapper with the inner game's own positions and moves. Any other
/// gives its two types, and for each case the inner game with a [`Coding`](crate::game::Coding) of
/// its positions and one of its moves: `self, P, M => match (VALUE) { CASE => (INNER, P, M), }`.
#[macro_export]
macro_rules! forward {
    ($self:ident => $inner:expr; $($group:ident)*) => {
        $crate::forward!($self, Self::Position, Self::Move => match (()) {
            () => (&$inner, $crate::game::Same, $crate::game::Same),
        }; $($group)*);
    };
    ($self:ident, $P:ty, $M:ty => match $value:tt $cases:tt; $($group:ident)*) => {
        $($crate::forward!(@$group $self, $P, $M, [$value $cases]);)*
    };

    // Evaluates `body` with the inner game, and with the inner position if one is named.
    (@in [($value:expr) { $($case:pat => $inner:expr,)* }] |$game:ident, $p:pat_param, $m:pat_param| $body:expr) => {{
        #[allow(unused_imports)]
        use $crate::game::Coding as _;
        match $value {
            $($case => {
                let ($game, $p, $m) = $inner;
                $body
            })*
        }
    }};
    (@at $inner:tt |$game:ident, $at:ident| $body:expr) => {
        $crate::forward!(@in $inner |$game, p, _| p.decode($at, |$at| $body))
    };

    (@start $self:ident, $P:ty, $M:ty, $inner:tt) => {
        fn start(&$self) -> $P {
            $crate::forward!(@in $inner |game, p, _| p.encode(game.start()))
        }
    };
    (@name $self:ident, $P:ty, $M:ty, $inner:tt) => {
        fn name(&$self) -> String {
            $crate::forward!(@in $inner |game, _, _| game.name())
        }
    };

    (@moving $self:ident, $P:ty, $M:ty, $inner:tt) => {
        fn canonical(&$self, at: &$P, key: &mut $crate::Key) -> bool {
            $crate::forward!(@at $inner |game, at| game.canonical(at, key))
        }
        $crate::forward!(@moving_but_keys $self, $P, $M, $inner);
    };
    (@moving_but_keys $self:ident, $P:ty, $M:ty, $inner:tt) => {
        fn play(&$self, at: &$P, mv: &$M) -> $P {
            $crate::forward!(@in $inner |game, p, m| {
                p.encode(p.decode(at, |at| m.decode(mv, |mv| game.play(at, mv))))
            })
        }
        fn show(&$self, at: &$P) -> Option<String> {
            $crate::forward!(@at $inner |game, at| game.show(at))
        }
        fn declares_points(&$self) -> bool {
            $crate::forward!(@in $inner |game, _, _| game.declares_points())
        }
        fn heap_move(&$self, at: &$P, heap: usize, leaves: [u64; 2]) -> Option<$M> {
            $crate::forward!(@in $inner |game, p, m| {
                Some(m.encode(p.decode(at, |at| game.heap_move(at, heap, leaves))?))
            })
        }
        fn weight(&$self, at: &$P) -> u32 {
            $crate::forward!(@at $inner |game, at| game.weight(at))
        }
        fn max_score(&$self) -> Option<$crate::Score> {
            $crate::forward!(@in $inner |game, _, _| game.max_score())
        }
        fn fault(&$self) -> Option<String> {
            $crate::forward!(@in $inner |game, _, _| game.fault())
        }
    };

    (@ending $self:ident, $P:ty, $M:ty, $inner:tt) => {
        fn score(&$self, at: &$P) -> $crate::Score {
            $crate::forward!(@at $inner |game, at| game.score(at))
        }
        fn points(&$self, at: &$P, mv: &$M) -> $crate::Score {
            $crate::forward!(@in $inner |game, p, m| {
                p.decode(at, |at| m.decode(mv, |mv| game.points(at, mv)))
            })
        }
        fn impartial(&$self) -> bool {
            $crate::forward!(@in $inner |game, _, _| game.impartial())
        }
        fn parts(&$self, at: &$P, parts: &mut Vec<$P>) {
            $crate::forward!(@in $inner |game, p, _| {
                p.decode(at, |at| p.append(parts, |parts| game.parts(at, parts)))
            })
        }
        fn parts_revision(&$self) -> u32 {
            $crate::forward!(@in $inner |game, _, _| game.parts_revision())
        }
        fn revised_parts(&$self, revision: u32, at: &$P, parts: &mut Vec<$P>) {
            $crate::forward!(@in $inner |game, p, _| {
                p.decode(at, |at| p.append(parts, |parts| game.revised_parts(revision, at, parts)))
            })
        }
        fn option_parts(&$self, at: &$P, parts: &mut Vec<(u32, $P)>) -> Option<usize> {
            $crate::forward!(@in $inner |game, p, _| {
                p.decode(at, |at| p.append_numbered(parts, |parts| game.option_parts(at, parts)))
            })
        }
        fn heaps(&$self, at: &$P) -> Option<$crate::Heaps<'_>> {
            $crate::forward!(@at $inner |game, at| game.heaps(at))
        }
        fn bounds(&$self, at: &$P) -> Option<std::ops::RangeInclusive<$crate::Score>> {
            $crate::forward!(@at $inner |game, at| game.bounds(at))
        }
        fn partizan(&$self, at: &$P) -> Option<$crate::partizan::Turn> {
            $crate::forward!(@at $inner |game, at| game.partizan(at))
        }
        fn hidden(&$self, at: &$P) -> Option<$crate::hidden::Situation> {
            $crate::forward!(@at $inner |game, at| game.hidden(at))
        }
        fn dense_size(&$self) -> Option<usize> {
            $crate::forward!(@in $inner |game, _, _| game.dense_size())
        }
        fn dense_index(&$self, at: &$P) -> usize {
            $crate::forward!(@at $inner |game, at| game.dense_index(at))
        }
    };

    // The methods that return a type of the inner game's own. A wrapper that changes the types of
    // positions or moves writes these itself.
    (@unchanged $self:ident, $P:ty, $M:ty, $inner:tt) => {
        fn moves(&$self, at: &$P) -> impl Iterator<Item = $M> {
            $crate::forward!(@in $inner |game, _, _| game.moves(at))
        }
        fn candidates(&$self, at: &$P) -> impl Iterator<Item = $M> {
            $crate::forward!(@in $inner |game, _, _| game.candidates(at))
        }
        fn plan<'g, S: $crate::game::Planner<'g>>(&'g $self, planner: &S) -> S::Search<$P, $M> {
            $crate::forward!(@in $inner |game, _, _| game.plan(planner))
        }
        fn erased(&$self) -> Option<&$crate::game::Erased> {
            $crate::forward!(@in $inner |game, _, _| game.erased())
        }
    };

    // These are no hooks, but `clippy::missing_trait_methods` asks for every method.
    (@combinators $self:ident, $P:ty, $M:ty, $inner:tt) => {
        fn then<N: $crate::Game>($self, next: N) -> $crate::game::Sequence<$crate::game::Either<Self, N>> {
            $crate::game::Sequence::new($crate::game::Either::Left($self), [$crate::game::Either::Right(next)])
        }
        fn plus<N: $crate::Game>($self, other: N) -> $crate::game::Sum<$crate::game::Either<Self, N>> {
            $crate::game::Sum::new($crate::game::Either::Left($self), [$crate::game::Either::Right(other)])
        }
        fn misere($self) -> $crate::game::Misere<Self> {
            $crate::game::Misere::new($self)
        }
        fn after<S: AsRef<str>>($self, moves: impl IntoIterator<Item = S>) -> $crate::Result<$crate::game::After<Self>> {
            $crate::game::After::new($self, moves)
        }
    };
}
