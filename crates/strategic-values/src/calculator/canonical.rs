//! The canonical form of a game with given options: no option is dominated, and none is reversible.

use std::ops::Bound;

use strategic_core::Result;
use strategic_core::partizan::Side;

use super::order::by_stops;
use super::{Calculator, Options};
use crate::{Dyadic, Form};

/// A game that is no number, and is not yet a form.
struct Unsimplified<'o> {
    options: [&'o [Form]; 2],
    coarse: [i32; 2],
}

impl Calculator<'_> {
    /// Adds an option to those of `side`, and drops any that is then dominated.
    #[inline]
    pub fn add_option(&mut self, side: Side, options: &mut Options, new: Form) -> Result<()> {
        if options.contains(&new) {
            return Ok(());
        }
        let mut i = 0;
        while let Some(&old) = options.get(i) {
            if self.prefers(side, old, new)? {
                return Ok(());
            }
            if self.prefers(side, new, old)? {
                options.swap_remove(i);
            } else {
                i += 1;
            }
        }
        options.push(new);
        Ok(())
    }

    /// The value of the game with these options for Left and for Right.
    pub fn form(&mut self, options: [&[Form]; 2]) -> Result<Form> {
        let mut best = [Options::new(), Options::new()];
        for side in Side::BOTH {
            for &option in options[side as usize] {
                self.step(|own| own.add_option(side, &mut best[side as usize], option))?;
            }
        }
        self.form_of_undominated([&best[0], &best[1]])
    }

    /// The same for options that [`add_option`](Self::add_option) has gathered.
    pub fn form_of_undominated(&mut self, options: [&[Form]; 2]) -> Result<Form> {
        let stops = Side::BOTH.map(|side| self.forms.stop(side, options[side as usize]));
        if let Some(number) = self.number_between(options, stops)? {
            return Ok(number);
        }
        if let Some(form) = self.forms.find_options(options) {
            return Ok(form);
        }
        let coarse = stops.map(|stop| self.forms.node(stop.expect("it is no number")).coarse[0]);
        let game = Unsimplified { options, coarse };
        self.rivals.clear();
        let (left, right) = (self.bypassed(Side::Left, &game)?, self.bypassed(Side::Right, &game)?);
        self.forms.canonical([&left, &right])
    }

    /// The simplest number that no left option is at least and no right option at most, if there is one. By
    /// the simplicity theorem, that is the value.
    fn number_between(
        &mut self,
        options: [&[Form]; 2],
        stops: [Option<Form>; 2],
    ) -> Result<Option<Form>> {
        let forms = self.forms;
        if let [Some(low), Some(high)] = stops
            && forms.is_below(high, low)
        {
            return Ok(None);
        }
        let mut bounds = [Bound::Unbounded; 2];
        for side in Side::BOTH {
            let Some(stop) = stops[side as usize] else { continue };
            bounds[side as usize] = Bound::Included(forms.number(stop));
            for &option in options[side as usize] {
                if self.prefers(side, option, stop)? {
                    bounds[side as usize] = Bound::Excluded(forms.number(stop));
                }
            }
        }
        if stops[0].is_some() && stops[0] == stops[1] {
            return Ok(
                stops[0].filter(|_| matches!(bounds, [Bound::Included(_), Bound::Included(_)]))
            );
        }
        self.number(Dyadic::simplest(bounds[0], bounds[1])).map(Some)
    }

    /// `side`'s options once each that is reversible has been replaced by the answers to its reversal.
    fn bypassed(&mut self, side: Side, game: &Unsimplified<'_>) -> Result<Options> {
        let (mut waiting, mut kept) =
            (Options::from_slice(game.options[side as usize]), Options::new());
        let mut is_changed = false;
        'waiting: while let Some(option) = waiting.pop() {
            for &reply in self.forms.options(option, !side)? {
                if self.is_as_good(!side, reply, game)? {
                    for &answer in self.forms.options(reply, side)? {
                        self.step(|own| own.add_option(side, &mut waiting, answer))?;
                    }
                    is_changed = true;
                    continue 'waiting;
                }
            }
            if is_changed { self.add_option(side, &mut kept, option)? } else { kept.push(option) }
        }
        Ok(kept)
    }

    /// Whether `form` is at least as good for `side` as `game` is.
    fn is_as_good(&mut self, side: Side, form: Form, game: &Unsimplified<'_>) -> Result<bool> {
        let own = self.forms.node(form).coarse;
        let known = if side == Side::Left {
            by_stops(game.coarse, own)
        } else {
            by_stops(own, game.coarse)
        };
        if let Some(answer) = known.or_else(|| self.rivals.get(&(form, side)).copied()) {
            return Ok(answer);
        }
        let answer = self.step(|own| {
            for &option in game.options[side as usize] {
                if own.prefers(side, option, form)? {
                    return Ok(false);
                }
            }
            if !own.forms.is_number(form) {
                for &option in own.forms.options(form, !side)? {
                    if own.is_as_good(!side, option, game)? {
                        return Ok(false);
                    }
                }
            }
            Ok(true)
        })?;
        self.rivals.insert((form, side), answer);
        Ok(answer)
    }
}
