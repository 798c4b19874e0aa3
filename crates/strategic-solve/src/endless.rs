//! Shows how the positions grow in a game that seems never to end.

use std::time::Duration;

use hashbrown::HashSet;
use itertools::Itertools;
use strategic_core::{Game, Watchdog};

/// The lengths of play at which a position is shown.
const SHOWN: [usize; 4] = [0, 10, 100, 1000];
/// A play is followed this far, in case it ends.
const FOLLOWED: usize = 100_000;
/// The most characters of each.
const WIDTH: usize = 40;
const MAX_TIME: Duration = Duration::from_millis(200);

/// A sentence about a long play along which the positions' text gets ever longer, if a short walk finds
/// one. The walk takes each time the new position with the longest text.
pub(crate) fn growth<G: Game>(game: &G) -> Option<String> {
    let (watchdog, mut at) = (Watchdog::after(MAX_TIME), game.start());
    let (mut seen, mut texts) = (HashSet::<_>::from_iter([at.clone()]), vec![game.show(&at)?]);
    for length in 1..=FOLLOWED {
        let options = game.moves(&at).take(16).take_while(|_| watchdog.check().is_ok());
        let options = options.map(|mv| game.play(&at, &mv)).filter(|next| !seen.contains(next));
        let open = options.filter(|next| game.moves(next).next().is_some());
        let shown = open.filter_map(|next| Some((game.show(&next)?, next)));
        let Some((text, next)) = shown.min_by_key(|(text, _)| !text.len()) else {
            // The play has ended, unless the walk is out of time or the script has no more to say.
            watchdog.check().err().map(drop).or(game.fault().map(drop))?;
            break;
        };
        texts.extend(SHOWN.contains(&length).then_some(text));
        seen.insert(next.clone());
        at = next;
    }
    let is_long = texts.len() > 2;
    let is_growing = texts.iter().skip(1).tuple_windows().all(|(one, next)| one.len() < next.len());
    (is_long && is_growing).then(|| {
        let cut = |text: &String| match text.char_indices().nth(WIDTH) {
            Some((end, _)) => format!("`{}…` ({} bytes)", &text[..end], text.len()),
            None => format!("`{text}`"),
        };
        let later = texts.iter().zip(SHOWN).skip(1);
        let later = later.map(|(text, length)| format!("{} after {length} moves", cut(text)));
        format!("the game may never end: {} grows to {}", cut(&texts[0]), later.format(", "))
    })
}
