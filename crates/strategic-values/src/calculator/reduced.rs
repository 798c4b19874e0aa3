//! The reduced canonical form: the simplest value that differs from a game by an infinitesimal (after
//! Calistrate, and Grossman and Siegel).

use hashbrown::HashMap;
use strategic_core::Result;
use strategic_core::partizan::Side;

use super::{Calculator, Options};
use crate::Form;

impl Calculator<'_> {
    /// The reduced canonical form.
    pub fn reduced(&mut self, form: Form) -> Result<Form> {
        self.reduce(form, &mut HashMap::new())
    }

    fn reduce(&mut self, form: Form, known: &mut HashMap<Form, Form>) -> Result<Form> {
        let [left_stop, right_stop] = self.forms.node(form).stops;
        if left_stop == right_stop || known.contains_key(&form) {
            return Ok(known.get(&form).copied().unwrap_or(left_stop));
        }
        let [left, right] =
            self.step(|own| own.map_options(form, |own, _, option| own.reduce(option, known)))?;
        let game = self.form([&left, &right])?;
        let (left, right) =
            (self.pruned(Side::Left, left, game)?, self.pruned(Side::Right, right, game)?);
        Ok(*known.entry(form).or_insert(self.form([&left, &right])?))
    }

    /// `side`'s options of a hot `game`, without those that are dominated or reversible up to an
    /// infinitesimal.
    fn pruned(&mut self, side: Side, mut waiting: Options, game: Form) -> Result<Options> {
        let (mut kept, mut seen) = (Options::new(), hashbrown::HashSet::new());
        'waiting: while let Some(option) = waiting.pop() {
            if !seen.insert(option) {
                continue;
            }
            for &reply in self.forms.options(option, !side)? {
                if self.nearly_prefers(!side, reply, game)? {
                    waiting.extend_from_slice(self.forms.options(reply, side)?);
                    continue 'waiting;
                }
            }
            let mut others = Options::new();
            for &other in &kept {
                if self.nearly_prefers(side, other, option)? {
                    continue 'waiting;
                }
                others.extend((!self.nearly_prefers(side, option, other)?).then_some(other));
            }
            kept = others;
            kept.push(option);
        }
        Ok(kept)
    }

    /// Whether `better` is at least as good for `side` as `worse`, up to an infinitesimal.
    fn nearly_prefers(&mut self, side: Side, better: Form, worse: Form) -> Result<bool> {
        let negative = self.negative(worse)?;
        let difference = self.sum(better, negative)?;
        self.prefers(side, self.forms.node(difference).stops[!side as usize], Form::ZERO)
    }
}
